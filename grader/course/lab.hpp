/// @file
/// One lab as plain data: its contract, cases and files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compile/compiler.hpp"
#include "course/element_type.hpp"
#include "course/settings.hpp"
#include "model/finding.hpp"
#include "model/job.hpp"
#include "script/source.hpp"

namespace cdplab::course {

/// The criteria that every lab has. Findings of the simulator count against the last.
inline constexpr const char* kResultCriterion = "result";
inline constexpr const char* kLaunchesCriterion = "launches";
inline constexpr const char* kSafetyCriterion = "safety";
/// That of the checks on counters. A lab has it only if its `weights` name it.
inline constexpr const char* kSpeedCriterion = "speed";

/// A parameter of the entry, or a `__constant__` variable that a case fills.
struct Parameter {
  std::string name;
  std::string spelling;  ///< Its C++ type: `const int*`.
  ElementType element;   ///< Of the scalar, or of the array's elements.
  NumberType type;       ///< Of the element's first field, which is all of a plain number.
  bool is_array = false;
  bool is_read_only = false;        ///< A pointer to const.
  std::size_t array = 0;            ///< If it is an array, its index in Job::arrays.
  std::vector<std::string> shape;   ///< Each extent is a number or a scalar's name. May be empty.
  std::size_t constant_length = 0;  ///< In elements, if it is a constant.

  /// Constants come last, are arrays, and have no place in Job::arguments.
  [[nodiscard]] bool is_constant() const { return constant_length > 0; }
};

/// How far a float may be from the reference's. The two add up.
struct Tolerance {
  std::optional<double> absolute;
  std::optional<double> relative;
};

/// A file that cases are made from.
struct InputFile {
  std::filesystem::path path;  ///< Relative to a course's root.
  std::string content;
  bool is_hidden = false;  ///< Only hidden cases use it.
};

struct Case {
  std::string name;
  std::string about;  ///< What is special about it, in a few words.
  bool hidden = false;
  Job job;  ///< Job::arguments are as Lab::parameters. Job::kernel is left to the grader.
  std::vector<Kind> allowed;  ///< Failures that the case provokes, to see how they are handled.
  Tolerance tolerance;        ///< In place of the checks' own.
};

/// A `[[check]]` of lab.toml.
struct CheckUse {
  std::string name;
  std::string criterion;  ///< Empty for the check's usual one.
  Settings settings;
};

/// A rule in Lua, or a file that one requires.
struct LabScript {
  enum class Home {
    kLab,
    kCourse,
    kProgram,  ///< It came with cdplab, from outside the course, so it is no part of Lab::hash.
  };

  script::Source source;
  Home home = Home::kLab;
};

struct Hint {
  std::vector<std::string> when;  ///< Finding kinds and check names; empty for any failure.
  std::string text;
  std::vector<std::string> cases;  ///< It is given only if one of these fails; empty for any.
};

struct Weight {
  std::string criterion;
  double share = 0;  ///< Relative to the sum over the lab's criteria.
};

/// Each path is that of the private course folder, if it has the file. Empty if there is none.
struct LabFiles {
  std::filesystem::path manifest;      ///< `labs/NN_name/lab.toml`
  std::filesystem::path lesson;        ///< `labs/NN_name/README.md`
  std::filesystem::path work;          ///< `labs/NN_name/name.cu`, which may have been deleted.
  std::filesystem::path skeleton;      ///< `labs/NN_name/name.skeleton`: `work` as handed out.
  std::filesystem::path recording;     ///< `labs/NN_name/expected.json`, in place of a solution.
  std::filesystem::path solution;      ///< `solutions/NN_name/name.cu`
  std::filesystem::path hidden_cases;  ///< `solutions/NN_name/cases.toml`
  std::vector<std::filesystem::path> folders;  ///< Each `labs/NN_name`, the private one first.
  std::vector<std::filesystem::path> layers;   ///< The private folder, if any, and the root.
  std::vector<std::filesystem::path> right_answers;  ///< `solutions/NN_name/right/`
  std::vector<std::filesystem::path> slow_answers;   ///< `solutions/NN_name/slow/`
  std::vector<std::filesystem::path> wrong_answers;  ///< `solutions/NN_name/wrong/`
  std::filesystem::path equivalent_mutants;          ///< `solutions/NN_name/mutants.toml`
};

/// `[profile]`. None of it changes a mark.
struct ProfileSettings {
  std::string usual_case;
  std::vector<Settings> cases;  ///< They may be large, so each is made only when it is wanted.
  Job pattern;                  ///< What they start from.
  std::string flat_file;        ///< Empty if the lab has no flat version.
  std::string flat_source;
  std::optional<Dim3> flat_grid;  ///< If it is not the case's.
  std::optional<Dim3> flat_block;
};

struct Lab {
  std::string name;    ///< `parent_child`
  std::string folder;  ///< `03_parent_child`
  int number = 0;      ///< 0 if its folder starts with a letter.
  std::string title;
  std::string track;  ///< The heading that it is listed under; may be empty.
  LabFiles files;
  std::string skeleton;  ///< The text of LabFiles::skeleton.
  std::string solution;  ///< The text of LabFiles::solution.

  std::string kernel;  ///< The entry's name.
  bool has_host_entry = false;
  std::vector<Parameter> parameters;
  std::vector<compile::Header> headers;
  std::vector<compile::Demand> demands;
  std::vector<InputFile> input_files;
  std::vector<Case> cases;  ///< The public ones first.
  std::vector<CheckUse> checks;
  std::map<std::string, LabScript> scripts;  ///< By name, without `.lua`.
  std::vector<Kind> errors;                  ///< Warnings that fail this lab, such as `heap-leak`.
  std::vector<Hint> hints;
  ProfileSettings profile;
  std::map<std::string, std::string> view;  ///< `[view]`: how a report draws the data.

  double points = 0;
  std::vector<Weight> weights;

  std::string contract_hash;  ///< Of lab.toml and the headers, which a recording must match.
  std::string hash;           ///< Of all that decides a mark, the solution and weights included.
  std::string seed_hash;      ///< Tells one secret seed from another without giving it away.

  /// `03` or `f1`
  [[nodiscard]] std::string label() const { return folder.substr(0, 2); }
  /// @return Null if there is none.
  [[nodiscard]] const Parameter* parameter(std::string_view parameter_name) const;
  /// The parameter that points to Job::arrays[@p array].
  [[nodiscard]] const Parameter& array_parameter(std::size_t array) const;
  /// The value that a case gives to a scalar parameter.
  [[nodiscard]] double scalar(const Case& of, std::string_view parameter_name) const;
};

}  // namespace cdplab::course
