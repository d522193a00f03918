/// @file
/// What is being debugged: something that runs the same way each time.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "execute/witness.hpp"
#include "model/finding.hpp"

namespace cdplab::debug {

struct SourceFile {
  std::string name;  ///< As findings call it.
  std::filesystem::path path;
  std::string text;
};

class DoesNotCompile : public InputError {
 public:
  DoesNotCompile(std::vector<Finding> errors, std::vector<SourceFile> sources)
      : InputError("it does not compile: " + errors.at(0).message),
        findings(std::move(errors)),
        files(std::move(sources)) {}

  std::vector<Finding> findings;
  std::vector<SourceFile> files;
};

struct Element {
  std::string array;
  std::size_t index = 0;
};

struct Outcome {
  std::vector<Finding> findings;
  /// Each `cudaDeviceReset` starts another device. The run ends with the last that launches a grid.
  std::size_t last_device = 0;
};

struct Target {
  std::string title;  ///< `parent_child, case one, schedule children-last`.
  std::vector<SourceFile> files;
  /// Makes one whole run, and gives its findings. It is called on a thread of its own, and must let
  /// exceptions through.
  std::function<std::vector<Finding>(execute::Witness&, int output)> run;
  bool has_own_output = false;  ///< It writes to that descriptor, the device's output included.

  std::shared_ptr<const ptx::DebugSource> statics;  ///< See describe_statics().
  std::vector<Kind> allowed;                        ///< Findings that are no mistake here.
  /// What the run comes to. A lab knows it beforehand; otherwise the first whole run tells.
  std::optional<Outcome> outcome;
  std::vector<Element> wrong;  ///< The first wrong element of each array that has one.
};

}  // namespace cdplab::debug
