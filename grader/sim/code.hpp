/// @file
/// A program in the form that runs: no text, no names, and a handler for each operation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/run.hpp"
#include "ptx/module.hpp"
#include "ptx/volatile_use.hpp"
#include "sim/address.hpp"
#include "sim/alu/atomic.hpp"
#include "sim/alu/operation.hpp"
#include "sim/lane_words.hpp"
#include "sim/program.hpp"
#include "sim/work.hpp"

namespace cdplab::sim {

struct Cursor;
struct Op;
struct RuntimeFunction;
struct Shortcut;

/// What the warp does after an operation.
enum class Flow : std::uint8_t {
  kNext,      ///< The same lanes go on.
  kReselect,  ///< Lanes have split, waited or ended: choose again among them.
  kRequeued,  ///< The scheduler holds the warp again already.
  kPause,     ///< Let what was just launched run first.
  kSwitch,    ///< The schedule wants something else to run.
  kYield,     ///< It spins, or has had its share: let everything else run first.
};

using Handler = Flow (*)(Cursor&, const Op&);

/// A register if positive; else its negation is an offset into Code::literals.
using Slot = std::int32_t;

inline constexpr Slot kLiteralState = 0;  ///< Stands in for every literal; always initialised.
inline constexpr Slot kSinkSlot = 1;
inline constexpr Slot kCarrySlot = 2;
inline constexpr Slot kFirstFreeSlot = 3;

/// Which threads a strong access or a fence concerns. A plain access has none.
enum class Scope : std::uint8_t { kNone, kBlock, kDevice };

struct Strength {
  Scope scope = Scope::kNone;
  bool acquires = false;
  bool releases = false;
  ptx::VolatileUse use = ptx::VolatileUse::kNone;
};

/// What a register operation does with undefined bits.
enum class UnsetRule : std::uint8_t {
  kSpread,   ///< No bit of the result is defined.
  kProduct,  ///< The same, unless one of the integer factors is 0.
  kMove,     ///< The bits of the first source move, as in `mov`.
  kShift,    ///< The same, as in `shl`.
  kMerge,    ///< The bits of the first two sources move, as in `prmt`.
  kSelect,
  kAnd,
  kOr,
  kFlip,  ///< As in `xor` and `not`.
};

/// What a register means to the loops that write it.
enum class RegisterRole : std::uint8_t {
  kScratch,  ///< Its value never leaves a stretch that has a Shortcut, which need not write it.
  kInert,    ///< Nothing but other such registers depends on it, as with a sum or a count of tries.
  kOrdinary,
  kDeciding,  ///< The course of a closed loop depends on it.
};

struct Op {
  static constexpr unsigned kMaxVector = 4;

  Handler run = nullptr;
  const Shortcut* shortcut = nullptr;  ///< For the stretch that starts here.
  void (*compute)(const alu::Lanes&) = nullptr;
  std::array<Slot, kMaxVector> results{kSinkSlot, kSinkSlot, kSinkSlot, kSinkSlot};
  std::array<Slot, kMaxVector> sources{};
  std::uint32_t detail = 0;  ///< Modifiers, a target, or an index into a table: see the handler.
  Site site = 0;             ///< 0 in a library's function, which takes its caller's.
  Slot base = 0;             ///< An address is `base + offset`.
  std::uint8_t count = 0;    ///< Sources, or elements of a vector.
  std::uint8_t bytes = 0;    ///< Of one element.
  bool is_signed = false;
  bool negated = false;         ///< Of a branch's condition.
  bool compares = false;        ///< An atomic that writes only if it finds its first source.
  bool in_closed_loop = false;  ///< In a loop whose course depends on nothing but registers.
  UnsetRule unset_rule = UnsetRule::kSpread;
  Strength strength;
  std::array<std::uint8_t, kMaxVector> source_bits{};
  ptx::Space space = ptx::Space::kGeneric;
  std::int64_t offset = 0;
  alu::AtomicUpdate update = nullptr;
  std::uint32_t instruction = 0;  ///< The one in the PTX that it came from, from 1; 0 if none.

  [[nodiscard]] unsigned address_bits() const {
    return space == ptx::Space::kShared || space == ptx::Space::kLocal ? 32 : 64;
  }
};

/// Does the work of a stretch of operations that touch only registers, in fewer steps and with one
/// check for unset values. It serves when all its inputs are set and no debugger watches.
struct Shortcut {
  std::uint32_t length = 0;  ///< Of the stretch.
  std::vector<Slot> inputs;
  std::vector<Slot> outputs;
  std::vector<Op> steps;
};

/// Bytes in a thread's part of a frame.
struct FrameSpan {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// Cuts a frame's slot of addresses into windows, so that a pointer tells which variable it came
/// from. Window 0 holds the frame as a whole, and each later one a variable, between two margins.
struct LocalWindows {
  std::uint32_t margin = kMaxSlotBytes;
  std::vector<std::uint32_t> edges{0};  ///< Where in the slot each window begins.
  std::vector<FrameSpan> variables;     ///< By offset.

  [[nodiscard]] std::uint32_t window_at(Address address) const {
    const std::uint32_t in_slot = std::uint32_t(address) % (1U << kSlotShift);
    return std::uint32_t(std::ranges::upper_bound(edges, in_slot) - edges.begin()) - 1;
  }
  /// Of what it holds, as offset_in_slot() counts.
  [[nodiscard]] std::int64_t start_of(std::size_t window) const {
    return std::int64_t{edges[window]} + margin - kMaxSlotBytes;
  }
};

/// The local arrays of a function that are too large for the optimiser to keep in registers.
struct LargeArrays {
  std::uint32_t bytes = 0;
  std::uint32_t last_use = 0;  ///< As Op::instruction.
};

/// What `alloca` can give in one call of a function, in the last of its windows.
inline constexpr std::uint32_t kAllocaBytes = 8192;

using FunctionId = std::uint32_t;

struct CallSite {
  std::optional<FunctionId> callee;  ///< Nothing if the call is indirect.
  std::vector<FrameSpan> arguments;
  FrameSpan result;
  bool result_is_read = false;
  bool waits_for_nobody = false;  ///< It is `__syncwarp(__activemask())`.
};

struct Function {
  FunctionId id = 0;
  std::string name;  ///< As in the source.
  bool is_kernel = false;
  const RuntimeFunction* runtime = nullptr;  ///< Set if the simulator supplies it.
  std::vector<Op> ops;                       ///< Empty if it is only declared.
  std::vector<std::unique_ptr<const Shortcut>> shortcuts;
  std::vector<CallSite> calls;
  std::vector<std::vector<std::uint32_t>> branch_tables;
  std::vector<std::string> unsupported;  ///< What each such operation is called.
  std::vector<FrameSpan> parameters;
  FrameSpan result;
  std::uint32_t registers = kFirstFreeSlot;
  std::vector<RegisterRole> roles;  ///< By register.
  std::uint32_t frame_bytes = 0;
  std::uint32_t addressable_bytes = 0;      ///< The start of the frame, which pointers may reach.
  std::vector<std::uint32_t> shared_slots;  ///< The shared variables that it names.
  KernelInfo kernel;
  LocalWindows windows;
  LargeArrays large_arrays;
  bool uses_alloca = false;
  std::string symbol;      ///< Its name in the PTX.
  std::size_t module = 0;  ///< Where it is defined.
  /// For each of ptx::Function::variables: its offset in the frame or arguments, or its shared
  /// slot.
  std::vector<std::uint32_t> variable_offsets;
};

/// A `__device__`, `__constant__` or `__managed__` variable, or a string literal.
struct GlobalVariable {
  struct Pointer {
    ptx::Relocation where;
    bool to_function = false;
    std::uint32_t target = 0;
  };

  std::string name;
  std::uint64_t size = 0;
  Bytes initial;
  std::vector<Pointer> pointers;
  bool is_constant = false;
  bool is_managed = false;
};

struct SharedVariable {
  std::string name;
  std::uint32_t size = 0;
};

/// Every `extern __shared__` array starts at the same place.
inline constexpr std::uint32_t kDynamicSharedSlot = 0;

struct Symbol {
  enum class Sort { kFunction, kGlobal, kShared };
  Sort sort = Sort::kFunction;
  std::uint32_t index = 0;
};

using SymbolTable = std::unordered_map<std::string, Symbol>;

struct Code {
  std::vector<Function> functions;
  std::vector<GlobalVariable> globals;  ///< Variable `i` is region `i`.
  std::vector<SharedVariable> shared;
  std::vector<SymbolTable> symbols;  ///< What each module sees.
  LaneWords literals;                ///< Each repeated for a whole warp.
  std::vector<SourceLocation> sites;
  std::vector<std::shared_ptr<const ptx::DebugSource>> sources;  ///< As ptx::Module::source.
  /// By module and the PTX's number: what messages call each of the user's files.
  std::vector<std::map<std::uint32_t, std::string>> user_files;
  std::uint32_t reserved_shared_slot =
      0;                          ///< Where cooperative groups keep their barriers, if not 0.
  bool exits_in_calls = false;    ///< A function that is no kernel can end its thread.
  bool asks_active_mask = false;  ///< It can tell when lanes are kept apart, so they are not.

  /// Looks in @p module first, then in the others. Null if there is none.
  [[nodiscard]] const Symbol* find(std::string_view name, std::size_t module) const;
};

}  // namespace cdplab::sim
