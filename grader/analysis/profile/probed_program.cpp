#include "analysis/profile/probed_program.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "analysis/profile/basic_blocks.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {
namespace {

/// A multiprocessor has four schedulers, and a warp belongs to one.
constexpr double kSchedulers = 4;

Stretch::Call runtime_call(const ptx::Instruction& call) {
  using enum Stretch::Call;
  const auto callee =
      std::ranges::find(call.operands, ptx::Operand::Form::kName, &ptx::Operand::form);
  if (callee == call.operands.end()) return kNone;
  const std::string& name = callee->name;
  const auto is = [&](const char* part) {
    return name.starts_with(std::string("__cudaCDP2") + part);
  };
  if (is("LaunchDevice") || is("Memcpy") || is("Memset")) return kLaunch;
  if (is("EventRecord") || is("StreamWaitEvent")) return kEvent;
  if (is("Stream") || is("Event")) return kStream;
  if (is("Malloc") || is("Free") || name == "malloc" || name == "free") return kHeap;
  return name == "vprintf" ? kPrint : kNone;
}

/// A division has a branch to its slow path, so nothing is moved across it.
bool ends_block(Unit unit) {
  return unit == Unit::kBarrier || unit == Unit::kDivideFloat || unit == Unit::kDivideDouble;
}

const char* suffix_of(ptx::Space space) {
  return space == ptx::Space::kShared ? ".shared" : space == ptx::Space::kLocal ? ".local" : "";
}

using PlaceIndex = std::map<std::pair<std::string, std::uint32_t>, Place>;
using FileNames = std::map<std::uint32_t, std::optional<std::string>>;

/// Rewrites one function.
class Prober {
 public:
  Prober(ProbedProgram& out, PlaceIndex& index, FileNames& files, ptx::Function& function)
      : out_(out), index_(index), files_(files), function_(function), assembler_(function) {}

  void rewrite() {
    const std::vector<BasicBlock> blocks = ordered_blocks(function_);
    std::vector<std::uint32_t> new_index(function_.instructions.size() + 1);
    std::vector<bool> is_placed(new_index.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const BasicBlock& block = blocks[i];
      is_placed[block.begin] = true;
      new_index[block.begin] = std::uint32_t(body_.size());
      const bool follows = i > 0 && blocks[i - 1].end == block.begin;
      if (follows && assembler_.predicates(block)) {
        add_predicated(block);
      } else {
        add_block(block);
      }
      const std::optional<std::uint32_t> target = branch_target(body_.back());
      if (target && block.falls_through && is_placed[*target]) {
        // Lanes wait for each other only where a branch leads, so the way out of a loop gets one.
        body_.back().guard->negated = !body_.back().guard->negated;
        body_.back().operands[0].index = block.end;
        add_jump(*target);
      } else if (block.falls_through &&
                 (i + 1 == blocks.size() || blocks[i + 1].begin != block.end)) {
        add_jump(block.end);
      }
    }
    new_index.back() = std::uint32_t(body_.size());
    for (ptx::Instruction& instruction : body_) {
      for_each_label(instruction,
                     [&](ptx::Operand& label) { label.index = new_index[label.index]; });
    }
    function_.instructions = std::move(body_);
  }

 private:
  void add_jump(std::uint32_t target) {
    body_.push_back(
        {.opcode = "bra", .operands = {{.form = ptx::Operand::Form::kLabel, .index = target}}});
  }

  /// All lanes are issued such a block, so its instructions count in the stretch before it.
  void add_predicated(const BasicBlock& block) {
    issued_in_ = out_.stretches.size() - 1;
    add_block(block);
    issued_in_.reset();
    joins_predicated_ = true;
  }

  void add_block(const BasicBlock& block) {
    bool needs_probe = true;
    bool opens_block = true;
    for (std::uint32_t i = block.begin; i < block.end; ++i) {
      const ptx::Instruction& instruction = function_.instructions[i];
      follow_location(instruction);
      const std::optional<MemoryUse> memory = assembler_.memory_use(instruction, block);
      // A guarded access has fewer lanes than what comes before and after it.
      const bool is_guarded = memory && instruction.guard;
      if (needs_probe && (!memory || is_guarded)) add_probe(instruction, std::nullopt);
      if (memory && !is_guarded) add_probe(instruction, memory);
      if (std::exchange(opens_block, false)) open_block(block, i);
      if (is_guarded) add_probe(instruction, memory);
      add_instruction(instruction, block, memory.has_value());
      const std::string_view name = mnemonic(instruction);
      opens_block = name == "call" || ends_block(assembler_.cost(instruction).unit);
      needs_probe = opens_block || is_guarded;
      // The simulator expects a call's result to be fetched straight after it.
      while (name == "call" && i + 1 < block.end &&
             function_.instructions[i + 1].opcode.starts_with("ld.param")) {
        body_.push_back(function_.instructions[++i]);
      }
    }
  }

  void open_block(const BasicBlock& block, std::uint32_t at) {
    Stretch& stretch = out_.stretches.back();
    const bool is_first = at == block.begin;
    const bool is_straight = issued_in_ || (is_first && std::exchange(joins_predicated_, false));
    stretch.opens_block = true;
    if (const auto sunk = sunk_flops_.find(at); sunk != sunk_flops_.end()) {
      share_in(stretch).flops += sunk->second;
    }
    stretch.opens_unrolled = is_first && assembler_.unrolls(block);
    if (is_first && !is_straight) stretch.branch = float(out_.card.branch_latency);
  }

  void add_probe(const ptx::Instruction& before, const std::optional<MemoryUse>& memory) {
    ptx::Instruction probe{
        .opcode = std::string(sim::kProbeOpcode),
        .operands = {{.form = ptx::Operand::Form::kInteger, .value = out_.stretches.size()}},
        .locations = before.locations};
    Stretch& stretch = out_.stretches.emplace_back();
    if (memory) {
      probe.opcode += suffix_of(memory->space);
      probe.guard = before.guard;
      probe.operands.push_back(*address_of(before));
      const RegisterUse use(before);
      stretch.memory = memory;
      stretch.memory_place = place_;
      for (const std::uint32_t each : use.reads) stretch.memory_reads.push_back(tracked(each));
      for (const std::uint32_t each : use.writes) stretch.memory_writes.push_back(tracked(each));
    }
    body_.push_back(std::move(probe));
  }

  void add_instruction(const ptx::Instruction& instruction, const BasicBlock& block,
                       bool uses_memory) {
    body_.push_back(instruction);
    const InstructionCost cost = assembler_.cost(instruction);
    const double cycles = cost.turns * out_.card.of(cost.unit).cycles;
    Stretch& stretch = out_.stretches.back();
    Stretch& issued = out_.stretches[issued_in_.value_or(out_.stretches.size() - 1)];
    issued.unit_cycles[std::size_t(cost.unit)] += cycles;
    share_in(issued).instructions += cost.instructions;
    share_in(issued).cycles += cycles;
    const bool sinks = cost.flops > 0 && assembler_.sinks(instruction, block);
    (sinks ? sunk_flops_[block.end] : share_in(stretch).flops) += cost.flops;
    if (uses_memory) return;

    const RegisterUse use(instruction);
    TimedStep step{.latency = float(latency_of(instruction, cost)),
                   .issue = float(cycles * kSchedulers)};
    if (ends_block(cost.unit)) step.issue = cost.unit == Unit::kBarrier ? 1 : step.latency;
    for (std::size_t i = 0; i < std::min(use.reads.size(), step.sources.size()); ++i) {
      step.sources[i] = tracked(use.reads[i]);
    }
    for (std::size_t i = 0; i < std::min(use.writes.size(), step.results.size()); ++i) {
      step.results[i] = tracked(use.writes[i]);
    }
    const std::string_view name = mnemonic(instruction);
    if (name == "membar" || name == "fence") {
      step.issue =
          float(has_suffix(instruction, "cta") ? out_.card.l1_latency : out_.card.fence_latency);
    } else if (name == "call") {
      step.issue = float(out_.card.call_latency);
      stretch.call = runtime_call(instruction);
      stretch.call_place = place_;
    }
    share_in(stretch).latency += std::max(step.latency, step.issue);
    stretch.steps.push_back(step);
  }

  [[nodiscard]] double latency_of(const ptx::Instruction& instruction,
                                  const InstructionCost& cost) const {
    if (mnemonic(instruction) == "setp") return out_.card.condition_latency;
    return cost.turns * out_.card.of(cost.unit).latency;
  }

  [[nodiscard]] LineShare& share_in(Stretch& stretch) const {
    const auto found = std::ranges::find(stretch.shares, place_, &LineShare::place);
    return found != stretch.shares.end() ? *found : stretch.shares.emplace_back(LineShare{place_});
  }

  [[nodiscard]] static Tracked tracked(std::uint32_t index) {
    return Tracked(kNeverRead + 1 + index % (kTrackedPlaces - kNeverRead - 1));
  }

  /// Library code that was inlined keeps the user's line from before it.
  void follow_location(const ptx::Instruction& instruction) {
    for (const ptx::Location& location : instruction.locations) {
      const std::optional<std::string>& name = files_[location.file];
      if (!name || location.line == 0) continue;
      const auto [known, is_new] =
          index_.try_emplace({*name, location.line}, Place(out_.places.size()));
      if (is_new) out_.places.push_back({*name, int(location.line)});
      place_ = known->second;
      return;
    }
  }

  ProbedProgram& out_;
  PlaceIndex& index_;
  FileNames& files_;
  ptx::Function& function_;
  const Assembler assembler_;
  std::vector<ptx::Instruction> body_;
  Place place_ = 0;
  std::optional<std::size_t> issued_in_;
  std::map<std::uint32_t, std::uint32_t> sunk_flops_;  ///< By the instruction they now precede.
  bool joins_predicated_ = false;
};

}  // namespace

ProbedProgram::ProbedProgram(std::vector<ptx::Module> modules, const sim::UserFiles& user_files,
                             CardCosts costs)
    : card(std::move(costs)), program(probe_and_decode(modules, user_files)) {}

sim::Program ProbedProgram::probe_and_decode(std::vector<ptx::Module>& modules,
                                             const sim::UserFiles& user_files) {
  PlaceIndex index;
  for (ptx::Module& module : modules) {
    FileNames files;
    for (const auto& [number, path] : module.files) files[number] = user_files(path);
    for (ptx::Function& function : module.functions)
      Prober(*this, index, files, function).rewrite();
  }
  return {modules, user_files};
}

}  // namespace cdplab::analysis
