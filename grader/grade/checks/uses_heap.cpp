/// @file
/// `uses-heap`: the answer takes memory from the device heap.

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

class UsesHeap : public Check {
 public:
  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    if (evidence.run.work.heap_allocations > 0) return {};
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
