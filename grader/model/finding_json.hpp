/// @file
/// A finding as cdplab passes it to itself. Write it as CBOR, since its texts need not be UTF-8.
/// The form that users read is in `report`.
#pragma once

#include <nlohmann/json.hpp>

#include "model/finding.hpp"

namespace cdplab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLocation, file, line, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Label, where, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Element, array, index, member)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Clues, shared, upsets, follows, is_exhaustion)

/// Leaves out the grids, which belong to one run, and the replay and effects, which come later.
inline void to_json(nlohmann::json& json, const Finding& finding) {
  json = {{"kind", finding.kind},     {"severity", finding.severity}, {"message", finding.message},
          {"labels", finding.labels}, {"why", finding.why},           {"fix", finding.fix},
          {"notes", finding.notes},   {"repeats", finding.repeats},   {"clues", finding.clues}};
  if (finding.element) json["element"] = *finding.element;
  if (finding.cause) json["cause"] = *finding.cause;
}

inline void from_json(const nlohmann::json& json, Finding& finding) {
  finding = {.kind = json.at("kind"),
             .severity = json.at("severity"),
             .message = json.at("message"),
             .labels = json.at("labels"),
             .why = json.at("why"),
             .fix = json.at("fix"),
             .notes = json.at("notes"),
             .repeats = json.at("repeats"),
             .clues = json.at("clues")};
  if (json.contains("element")) finding.element = json.at("element").get<Element>();
  if (json.contains("cause")) finding.cause = json.at("cause").get<Label>();
}

}  // namespace cdplab
