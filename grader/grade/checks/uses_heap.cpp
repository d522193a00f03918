/// @file
/// `uses-heap`: the answer keeps something on the device heap, and reads it back.

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

class UsesHeap : public Check {
 public:
  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const WorkCounts& work = evidence.run.work;
    if (work.heap_reads > 0) return {};
    if (work.heap_allocations > 0) {
      return {{.kind = Kind::kLaunchRule,
               .message = "memory is allocated on the device heap, but nothing is read from it",
               .why = "in this lab the heap must hold something that the work needs.",
               .fix = "keep there what a child takes from its parent, or hands back to it."}};
    }
    return {{.kind = Kind::kLaunchRule,
             .message = "nothing is allocated on the device heap",
             .why = "in this lab a parent and its children share memory from the device heap.",
             .fix = "allocate it with malloc or new, and free it once the children are complete."}};
  }
};

}  // namespace

std::unique_ptr<Check> make_uses_heap_check(const course::Settings& settings,
                                            const course::Lab& /*lab*/) {
  settings.allow_only({});
  return std::make_unique<UsesHeap>();
}

}  // namespace cdplab::grade
