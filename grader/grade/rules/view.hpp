/// @file
/// What one call of a rule sees of a case or a run; docs/rules.md describes it from the other side.
///
/// A script holds grids, accesses and the rest as handles, which are a type and an index in a light
/// userdata. So a list of a million accesses makes no object for any of them.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "grade/check.hpp"
#include "grade/rules/footprint.hpp"
#include "grade/rules/rule_settings.hpp"
#include "script/stack.hpp"

namespace cdplab::grade {

/// All that a rule has said of one run.
struct RuleVerdict {
  Findings findings;
  std::optional<double> work_done;
  bool is_left_to_one_grid = false;
  std::map<std::size_t, std::vector<std::uint32_t>> wrong_elements;  ///< By array.
};

enum class HandleType : std::uint32_t {
  kRun = 1,
  kResult,    ///< An array as the run left it. Its index is into Lab::parameters.
  kInput,     ///< The same array before the run.
  kExpected,  ///< And as the reference left it.
  kGrid,
  kLaunch,  ///< Its index is the launched grid's.
  kLine,
  kAccess,  ///< Into Run::accesses, and past its end into View::made_accesses.
  kFootprint,
};

struct Handle {
  HandleType type = HandleType::kRun;
  std::uint32_t index = 0;
};

/// What does not change from one run to the next.
struct RuleSetup {
  course::Settings given;
  RuleSetting settings;
  Kind usual_kind = Kind::kLaunchRule;
  std::vector<Trace> watched;  ///< By array.
};

/// Its functions report a script's mistake by throwing, as script::guarded expects.
struct View {
  const course::Lab& lab;
  const course::Case& of;
  const RuleSetup& setup;
  std::vector<Trace>* to_watch = nullptr;  ///< Only while the rule is in `prepare`.
  const Evidence* evidence = nullptr;      ///< Only while it is in `judge`.
  bool is_on_card = false;

  lua_State* lua = nullptr;
  RuleVerdict verdict;
  std::map<std::string, std::size_t> reported_at;  ///< By the script's line: which finding.
  bool has_stopped = false;                        ///< The script's error is then no fault.
  std::exception_ptr refusal;                      ///< Of the settings.

  std::deque<Footprint> footprints;
  std::deque<ArrayAccess> made_accesses;
  std::unordered_map<std::size_t, std::uint64_t>
      overwritten;  ///< By access, for the writes that changes() has listed.
  std::map<std::size_t, std::vector<std::uint32_t>> last_writes;  ///< By array and element.
  std::vector<std::vector<GridIndex>> children;

  [[nodiscard]] static View& behind(lua_State* state);
  /// Gives a script its functions and handles.
  void open(lua_State* state);

  /// Ends the rule, with what it has reported so far.
  [[noreturn]] void stop();
  [[nodiscard]] const Evidence& outcome() const;
  /// For what only the simulator knows. On a card it stops the rule.
  [[nodiscard]] const Run& record();
  [[nodiscard]] const ArrayAccess& access(std::uint32_t index) const;

  /// Each returns 1, the number of results of a function that ends with it.
  int push(HandleType type, std::size_t index) const;
  int push_integer(std::int64_t number) const;
  int push_flag(bool flag) const;
  int push_text(std::string_view text) const;
  int push_nil() const;
  int push_list(HandleType type, std::span<const std::uint32_t> indices) const;
  int push_range(HandleType type, std::size_t first, std::size_t end) const;
  /// Moves the value on top of the stack into the table below it.
  void set_field(std::string_view key) const;

  [[nodiscard]] std::optional<Handle> handle_at(int place) const;
  [[nodiscard]] std::uint32_t index_at(int place, HandleType type, std::string_view what) const;
  [[nodiscard]] std::int64_t integer_at(int place, std::string_view what) const;
  [[nodiscard]] double number_at(int place, std::string_view what) const;
  [[nodiscard]] std::string_view text_at(int place, std::string_view what) const;
};

/// A field or method of a handle, or a global function.
struct ViewMember {
  enum class Form {
    kField,
    kKeptField,  ///< A table, which is made only once.
    kMethod,     ///< Its arguments start at place 2 of the stack.
  };

  std::string_view name;
  Form form;
  int (*push)(View& view, Handle self);
};

using ViewMembers = std::span<const ViewMember>;

[[nodiscard]] ViewMembers run_members();
[[nodiscard]] ViewMembers array_members();
[[nodiscard]] ViewMembers grid_members();
[[nodiscard]] ViewMembers launch_members();
[[nodiscard]] ViewMembers line_members();
[[nodiscard]] ViewMembers access_members();
[[nodiscard]] ViewMembers footprint_members();
[[nodiscard]] ViewMembers global_functions();

[[nodiscard]] inline bool is_array(Handle handle) {
  return handle.type >= HandleType::kResult && handle.type <= HandleType::kExpected;
}
[[nodiscard]] std::size_t length_of(const View& view, Handle array);
/// `array[index]`, with the index at @p place of the stack.
int push_element(View& view, Handle array, int place);
/// A scalar's value, or an array's handle.
int push_parameter(View& view, std::size_t parameter);
int push_number(const View& view, const course::NumberType& type, std::uint64_t bits);
/// The members of arrays that tell who accessed them.
int watch_array(View& view, Handle array);
int push_reads(View& view, Handle array);
int push_writes(View& view, Handle array);
int push_changes(View& view, Handle array);
int push_last_write(View& view, Handle array);
int push_readers(View& view, Handle array);
int push_writers(View& view, Handle array);
int push_changers(View& view, Handle array);
/// Merges the lists of accesses on the stack.
int push_in_order(View& view, Handle none);
/// The index into an array at @p place of the stack, which must be within it.
[[nodiscard]] std::uint32_t element_at(const View& view, Handle array, int place);
/// The number of an access in Run::accesses.
[[nodiscard]] std::optional<std::uint32_t> last_write_of(View& view, Handle array,
                                                         std::uint32_t element);

}  // namespace cdplab::grade
