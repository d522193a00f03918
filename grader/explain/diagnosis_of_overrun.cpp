/// @file
/// Why an access has left its array: the size is wrong, or the arithmetic, or a guard is missing.

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "explain/diagnosis.hpp"
#include "sim/machine.hpp"

namespace cdplab::explain {
namespace {

constexpr std::int64_t kIntRange = std::int64_t{1} << 32;

void add_integers(const std::vector<LaunchArgument>& arguments, std::vector<std::int64_t>& found) {
  for (const LaunchArgument& argument : arguments) {
    const auto* number = std::get_if<std::int64_t>(&argument.number);
    if (number != nullptr && *number > 0 && *number < kIntRange / 2) found.push_back(*number);
    add_integers(argument.members, found);
  }
}

class Overrun {
 public:
  Overrun(Finding& finding, const FaultScene& scene, const Grid& grid)
      : finding_(finding),
        narrator_(scene.narrator),
        fault_(scene.fault),
        region_(*scene.fault.region),
        grid_(grid),
        size_(std::int64_t(region_.size)),
        element_(std::int64_t(narrator_.element_bytes(region_, fault_.bytes))),
        index_(fault_.offset / element_),
        block_(std::int64_t(grid.block.volume())) {
    add_integers(grid.arguments.values(), integers_);
  }

  void diagnose() {
    if (blame_arithmetic()) return;
    if (region_.kind == sim::RegionKind::kShared) {
      if (!blame_global_index() && region_.id == sim::kDynamicSharedSlot) blame_third_argument();
    } else if (!blame_pitch() && region_.allocated_at != 0) {
      blame_allocation();
    }
  }

 private:
  void advise(std::string why, std::string fix) {
    finding_.why = std::move(why);
    finding_.fix = std::move(fix);
  }

  bool blame_arithmetic() {
    constexpr std::int64_t kNearZero = 1 << 20;
    const auto fits = [&](std::int64_t offset) { return offset >= 0 && offset < size_; };
    if (fits(fault_.offset + kIntRange * element_) || fits(fault_.offset + kIntRange)) {
      advise(
          "the index is worked out in 32 bits, and overflows: past 2,147,483,647 an int turns "
          "negative. Storing the result in a wider type comes too late.",
          "widen an operand before the arithmetic, as in (size_t)row * width.");
    } else if (index_ < kIntRange && index_ >= kIntRange - kNearZero) {
      advise(fmt::format("the index is unsigned, as threadIdx and blockIdx are, so {} wraps round "
                         "to this huge number.",
                         index_ - kIntRange),
             "test before subtracting, as in `if (i > 0)`. An unsigned i - 1 is never below 0.");
    } else if (fault_.offset < 0) {
      finding_.fix =
          "find what makes the index negative: a subtraction at the first element, a -1 that "
          "stands for none, % of a negative number, or a product that overflows an int.";
    } else {
      return false;
    }
    return true;
  }

  bool blame_global_index() {
    if (fault_.thread.block == 0 || index_ != fault_.thread.block * block_ + fault_.thread.thread ||
        size_ < block_ * element_) {
      return false;
    }
    advise("each block has its own shared memory, but this index counts the whole grid's threads.",
           "index shared memory by threadIdx alone, without blockIdx.");
    return true;
  }

  void blame_third_argument() {
    const bool is_count =
        element_ > 1 && (size_ == block_ || size_ % element_ != 0 || is_given(size_));
    if (size_ == 0 || is_count) {
      narrator_.blame(finding_, grid_.launch_site,
                      size_ == 0 ? "this launch has no third argument, or one that is 0"
                                 : fmt::format("the third argument asks for {} bytes, not for {} "
                                               "elements",
                                               size_, size_));
    } else {
      narrator_.label(finding_, grid_.launch_site,
                      fmt::format("the third argument asks for {} bytes", size_));
    }
    advise(
        "an extern __shared__ array has as many bytes as the launch's third argument asks for, and "
        "none without it.",
        fmt::format("give the launch the size in bytes of all that a block uses, as in "
                    "{}<<<blocks, threads, count * sizeof(element)>>>{}.",
                    grid_.kernel, size_ == 0 || is_count ? "" : ", or keep the index within it"));
  }

  bool blame_pitch() {
    const auto pitch = std::int64_t(region_.pitch);
    if (pitch == 0) return false;
    const std::int64_t stride = pitch * element_;
    if (element_ == 1 || fault_.offset / stride >= size_ / pitch || fault_.offset % stride >= pitch)
      return false;
    advise(fmt::format("a pitch is in bytes, but adding it to this pointer counts elements of {} "
                       "bytes. So row {} lands where row {} would be.",
                       element_, fault_.offset / stride, fault_.offset / pitch),
           "step in bytes, as in (Type*)((char*)base + row * pitch), or divide the pitch by sizeof "
           "the element's type.");
    return true;
  }

  /// Whether an argument, or the product of two, is this number.
  [[nodiscard]] bool is_given(std::int64_t number) const {
    return std::ranges::any_of(integers_, [&](std::int64_t one) {
      return one == number ||
             (number % one == 0 && std::ranges::count(integers_, number / one) > 0);
    });
  }

  void blame_allocation() {
    const std::int64_t threads = std::int64_t(grid_.grid.volume()) * block_;
    const std::int64_t bytes = fault_.bytes;
    // The grid covers as many elements as there are bytes, or the kernel is told of as many.
    const bool expects_more = is_given(size_) || (threads >= size_ && threads - block_ < size_);
    const bool is_count =
        size_ % std::min(element_, bytes) != 0 || (expects_more && !is_given(size_ / element_));
    if (element_ == 1 || index_ >= size_ || !is_count) {
      finding_.fix +=
          fmt::format(" If the index is right, allocate more on {}: the size is in bytes.",
                      narrator_.line(region_.allocated_at));
      return;
    }
    narrator_.blame(finding_, region_.allocated_at,
                    fmt::format("this allocates {} bytes, not {} elements", size_, size_));
    advise(
        fmt::format("the size of an allocation is in bytes, and each element takes {}.", element_),
        "multiply the count by sizeof the element's type, here and in each copy or memset of "
        "this array.");
  }

  Finding& finding_;
  const Narrator& narrator_;
  const sim::Fault& fault_;
  const sim::Region& region_;
  const Grid& grid_;
  std::int64_t size_;
  std::int64_t element_;
  std::int64_t index_;
  std::int64_t block_;
  std::vector<std::int64_t> integers_;  ///< The grid's arguments that may be counts.
};

}  // namespace

void diagnose_overrun(Finding& finding, const FaultScene& scene) {
  if (scene.grid() != nullptr && scene.narrator.recorder.is_grid(scene.fault.thread.task))
    Overrun(finding, scene, *scene.grid()).diagnose();
}

}  // namespace cdplab::explain
