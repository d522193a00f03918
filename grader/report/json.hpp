/// @file
/// Findings and results as JSON, and back.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "grade/result.hpp"
#include "model/finding.hpp"

namespace cdplab::report {

using Json = nlohmann::ordered_json;

inline constexpr int kJsonFormat = 1;

[[nodiscard]] Json finding_to_json(const Finding& finding);
[[nodiscard]] Json result_to_json(const grade::Result& result);

/// @throws InputError if it is not what finding_to_json() writes.
[[nodiscard]] Finding finding_from_json(const Json& json);
/// @throws InputError if it is not what result_to_json() writes.
[[nodiscard]] grade::Result result_from_json(const Json& json);

/// Indented, with a final line end. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string dump(const Json& json);

/// `{"format": 1, "labs": [...]}`
[[nodiscard]] std::string results_document(std::span<const grade::Result> results);
/// `{"format": 1, "findings": [...]}`
[[nodiscard]] std::string findings_document(std::span<const Finding> findings);

}  // namespace cdplab::report
