#include "analysis/argument_store.hpp"

#include <algorithm>
#include <cstring>

#include "sim/machine.hpp"

namespace cdplab::analysis {
namespace {

constexpr std::size_t kPointerBytes = sizeof(sim::Address);
constexpr std::uint32_t kNoRegion = sim::kMaxRegions;

}  // namespace

class ArgumentStore::Reader {
 public:
  Reader(const ArgumentStore& store, const Launch& launch, const ptx::DebugInfo& info)
      : store_(store), launch_(launch), info_(info) {}

  /// @param part A parameter or a member, with its offset among the launch's bytes.
  LaunchArgument read(const ptx::Member& part) {
    const ptx::SourceType& type = info_.types[part.type];
    LaunchArgument value{.name = part.name, .text = "..."};
    if (part.offset >= launch_.size || parts_left_ == 0) return value;
    --parts_left_;
    if (type.sort == Sort::kRecord || type.sort == Sort::kArray) {
      read_parts(type, part.offset, value);
    } else if (type.size <= kPointerBytes && part.offset + type.size <= launch_.size) {
      read_scalar(type, part, value);
    }
    return value;
  }

 private:
  using Sort = ptx::SourceType::Sort;

  void read_parts(const ptx::SourceType& type, std::uint64_t offset, LaunchArgument& value) {
    constexpr std::size_t kMostShown = 8;
    const std::uint64_t count = type.sort == Sort::kArray ? type.count : type.members.size();
    std::string text;
    for (std::size_t i = 0; i < std::min(count, kMostShown); ++i) {
      ptx::Member part = type.sort == Sort::kArray
                             ? ptx::Member{"", type.element, i * info_.types[type.element].size}
                             : type.members[i];
      part.offset += offset;
      text += (i == 0 ? "" : ", ") + describe_argument(value.members.emplace_back(read(part)));
    }
    value.text = "{" + text + (count > kMostShown ? ", ...}" : "}");
  }

  void read_scalar(const ptx::SourceType& type, const ptx::Member& part, LaunchArgument& value) {
    const std::size_t at = launch_.start + part.offset;
    std::uint64_t bits = 0;
    std::uint64_t written = ~bits;
    std::memcpy(&bits, &store_.bytes_[at], type.size);
    std::memcpy(&written, &store_.bytes_[at + launch_.size], type.size);
    bits = ptx::field_in(part, type, bits);
    if (ptx::field_in(part, type, ~written) != 0) {
      value.text = "<unset>";
    } else if (type.sort == Sort::kPointer || type.sort == Sort::kReference) {
      read_pointer(bits, store_.regions_[at / kPointerBytes], info_.types[type.element].size,
                   value);
    } else if (const std::optional<std::string> text = ptx::format_number(type, bits)) {
      value.text = *text;
      value.number = ptx::integer_in(type, bits);
      if (type.sort == Sort::kFloat) value.number = ptx::float_in(type, bits);
    }
  }

  void read_pointer(sim::Address address, std::uint32_t region, std::size_t target_bytes,
                    LaunchArgument& value) const {
    if (address == 0) value.number = std::int64_t{0};
    if (region == kNoRegion) {
      value.text = describe_other_pointer(address);
      return;
    }
    const Pointee& pointee = store_.pointees_.at(region);
    value.text = pointee.describe(address, target_bytes);
    value.array = pointee.name;
    value.element = pointee.element_at(address, target_bytes);
  }

  const ArgumentStore& store_;
  const Launch& launch_;
  const ptx::DebugInfo& info_;
  std::size_t parts_left_ = kMostBytes;
};

Arguments ArgumentStore::add(const sim::Task& task, const sim::Machine& machine) {
  const sim::KernelLaunch& launch = task.launch();
  if (const auto [known, is_new] = kernels_.try_emplace(launch.kernel); is_new) {
    const sim::Function& kernel = machine.code.functions[launch.kernel];
    known->second = {kernel.symbol, machine.code.sources[kernel.module], kernel.kernel.parameters};
  }
  const std::size_t kept = std::min(launch.arguments.size(), kMostBytes);
  const std::size_t size = (kept + kPointerBytes - 1) / kPointerBytes * kPointerBytes;
  const std::size_t start = bytes_.size();
  launches_.push_back({launch.kernel, std::uint32_t(size), start});
  bytes_.resize(start + 2 * size, 0xff);
  regions_.resize(bytes_.size() / kPointerBytes, kNoRegion);
  std::copy_n(launch.arguments.begin(), kept, bytes_.data() + start);
  std::copy_n(task.arguments_written.begin(), std::min(kept, task.arguments_written.size()),
              bytes_.data() + start + size);
  for (std::size_t at = start; at < start + size; at += kPointerBytes) {
    sim::Address address = 0;
    std::memcpy(&address, &bytes_[at], sizeof address);
    const sim::Region* region = machine.memory.find(address);
    if (region == nullptr) continue;
    regions_[at / kPointerBytes] = region->id;
    if (!pointees_.contains(region->id)) pointees_.emplace(region->id, Pointee::of(*region));
  }
  return {shared_from_this(), launches_.size() - 1};
}

std::vector<LaunchArgument> ArgumentStore::read(std::size_t launch) const {
  const Kernel& kernel = kernels_.at(launches_[launch].kernel);
  if (kernel.source == nullptr) return {};
  const ptx::DebugInfo& info = kernel.source->info();
  const auto function = info.functions.find(kernel.symbol);
  if (function == info.functions.end()) return {};
  std::vector<std::uint64_t> sizes;
  sizes.reserve(kernel.parameters.size());
  for (const sim::KernelInfo::Parameter& each : kernel.parameters) sizes.push_back(each.size);
  Reader reader(*this, launches_[launch], info);
  std::vector<LaunchArgument> values;
  for (const ptx::SourceVariable* each : info.parameters_of(function->second, sizes)) {
    const std::uint32_t offset = kernel.parameters[values.size()].offset;
    values.push_back(each == nullptr ? LaunchArgument{.text = "..."}
                                     : reader.read({each->name, each->type, offset}));
  }
  return values;
}

}  // namespace cdplab::analysis
