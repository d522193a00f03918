#include "explain/fault_texts.hpp"

#include <algorithm>
#include <array>

namespace cdplab::explain {
namespace {

using sim::Problem;

constexpr auto kFaultTexts = std::to_array<FaultText>({
    {Problem::kNullPointer, Kind::kOutOfBounds, "a thread {verb} through a null pointer",
     "{thread} {verb} here", "",
     "the pointer is null, or was never set. On a GPU this ends every running kernel with an "
     "illegal address error.",
     "find where the pointer comes from. If it is from malloc(), test it first: a full heap gives "
     "null."},
    {Problem::kWildPointer, Kind::kOutOfBounds,
     "a thread {verb} through a pointer that points to no device memory", "{thread} {verb} here",
     "",
     "the address lies in no array, variable or heap block. On a GPU this ends every running "
     "kernel with an illegal address error.",
     "check how the pointer and its index are computed, and that the arguments of the launch are "
     "in the right order."},
    {Problem::kHostPointer, Kind::kOutOfBounds,
     "a thread {verb} through a pointer to the host's memory", "{thread} {verb} here", "",
     "device code cannot reach ordinary host memory, such as that from the host's malloc(), new or "
     "stack.",
     "pass memory from cudaMalloc(), and copy the data there with cudaMemcpy()."},
    {Problem::kOutOfBounds, Kind::kOutOfBounds, "a thread {verb} {element}, but {extent}",
     "{thread} {verb} it here", "it is allocated here",
     "nothing checks an index on a GPU. The access lands in whatever lies beside the array, so it "
     "often seems to work.",
     "compare the index with the size before using it. A grid usually has more threads than there "
     "are elements."},
    {Problem::kLocalOutOfBounds, Kind::kOutOfBounds,
     "a thread {verb} outside a local array or variable", "{thread} {verb} here", "",
     "an index has left a local array, or printf has fewer or smaller arguments than its format "
     "names. A GPU would use whatever lies beside it on the stack.",
     "check the index against the array's size, or the format against the arguments."},
    {Problem::kReturnedLocal, Kind::kLocalPointer,
     "a thread {verb} a local variable of a function that has returned", "{thread} {verb} it here",
     "", "a local variable ends with its function, and the next call reuses its place.",
     "return the value itself, or let the caller own the variable."},
    {Problem::kForeignLocal, Kind::kLocalPointer,
     "a thread {verb} a local variable of another thread", "{thread} {verb} it here",
     "the grid is launched here",
     "local variables belong to one thread. In any other, the same address means other memory, so "
     "a GPU silently gives a wrong value.",
     "pass the value itself, in a struct if it is an array, or put the data in global memory or on "
     "the heap with malloc()."},
    {Problem::kForeignShared, Kind::kSharedPointer,
     "a thread {verb} the shared memory of another block", "{thread} {verb} it here",
     "the grid is launched here",
     "shared memory belongs to one block and ends with it. A child grid cannot reach its parent's.",
     "pass the value itself, or copy the data to global memory or the heap before the launch."},
    {Problem::kMisaligned, Kind::kMisalignedAddress,
     "a thread {verb} {detail} bytes at an address that is not a multiple of {detail}",
     "{thread} {verb} here", "",
     "a GPU needs each access aligned to its size, and ends every running kernel otherwise.",
     "check the pointer casts and byte offsets that lead here, or copy the bytes with memcpy()."},
    {Problem::kReadOnly, Kind::kReadOnlyWrite,
     "a thread writes {element}, which device code may only read", "{thread} writes it here", "",
     "constant memory, string literals and a kernel's arguments in place are read-only on the "
     "device.",
     "write to a __device__ variable or to global memory."},
    {Problem::kUseAfterFree, Kind::kUseAfterFree, "a thread {verb} {element} after it was freed",
     "{thread} {verb} it here", "it is freed here",
     "freeing waits for no child grid and no other thread, and the memory may be handed out again "
     "at once.",
     "free the block after its last use: in the next kernel of the same stream, or in one in "
     "cudaStreamTailLaunch."},
    {Problem::kUnsetValue, Kind::kUninitializedRead,
     "a thread uses {memory} before anything has set it", "{thread} uses it {detail}",
     "it is read here",
     "variables, shared memory and new allocations start with whatever was there before. That is "
     "often 0, or the optimiser picks a value, so a GPU may give the right answer by luck.",
     "give it a value on every path that leads here. If another grid sets it, make sure that that "
     "grid runs first."},
    {Problem::kAbsentLane, Kind::kUninitializedRead,
     "a thread uses what a shuffle fetches from a lane that takes no part",
     "{thread} uses it {detail}",
     "this reads from a lane that is outside the mask, or does not exist",
     "that value is undefined. It is often 0, so a GPU may give the right answer by luck.",
     "use whole warps, and let all 32 lanes take part, with 0 in those that have no element. Or "
     "use the value only if the lane that it comes from is in the mask."},
    {Problem::kUnwrittenBytes, Kind::kUninitializedRead, "the host {detail}, in {memory}", "here",
     "a thread copies them from unset memory here",
     "device memory starts with whatever was there before, so those bytes are no results.",
     "check that the grid has a thread for every element: round the number of blocks up. If they "
     "are not needed, leave them out or clear them with cudaMemset().",
     Severity::kWarning},
    {Problem::kDoubleFree, Kind::kInvalidFree, "{memory} is freed twice",
     "{thread} frees it again here", "it is first freed here",
     "the second free may corrupt the heap, or release a block that has been handed out again.",
     "let exactly one thread free each block. Every thread of a grid runs every line, unless a "
     "condition stops it."},
    {Problem::kNotHeapBlock, Kind::kInvalidFree,
     "a thread frees a pointer that device malloc() did not return", "{thread} frees it here", "",
     "device code can free only the start of a block from its own malloc(), new or cudaMalloc(), "
     "and not the host's allocations.",
     "keep the pointer that was returned, and free that."},
    {Problem::kHeapFull, Kind::kHeapExhausted, "the device heap has no room for {detail}",
     "{thread} gets a null pointer here", "",
     "the heap has a fixed size, and a block stays allocated until it is freed, even after its "
     "kernel ends.",
     "free each block after its last use, allocate less at a time, or have the host raise "
     "cudaLimitMallocHeapSize before the first launch."},
    {Problem::kBadShape, Kind::kLaunchFailed, "a launch of {detail}", "{thread} launches here", "",
     "a refused launch runs nothing, and shows only in that thread's cudaGetLastError(). The host "
     "still sees success.",
     "launch only when there is work, with 1 to 1024 threads in a block, and check "
     "cudaGetLastError() after the launch."},
    {Problem::kTooManyRegisters, Kind::kLaunchFailed, "a launch of {detail}",
     "{thread} launches here", "",
     "the threads of a block share 65,536 registers. A refused launch runs nothing, and shows only "
     "in cudaGetLastError().",
     "launch more blocks of fewer threads, or give the kernel __launch_bounds__ so that the "
     "compiler uses fewer registers."},
    {Problem::kLaunchPoolFull, Kind::kLaunchFailed, "a launch of {detail}",
     "{thread} launches here", "",
     "each launch holds a slot in a fixed pool until its grid is complete. A launch that finds "
     "none runs nothing, and shows only in that thread's cudaGetLastError(). The host still sees "
     "success.",
     "launch fewer, larger grids, such as one for each block, and check that a recursion stops. "
     "The host can also raise cudaLimitDevRuntimePendingLaunchCount."},
    {Problem::kNotAKernel, Kind::kLaunchFailed, "a launch is refused: its function is not a kernel",
     "{thread} launches here", "",
     "only the address of a __global__ function, taken in device code, can be launched.",
     "check where the pointer to the kernel comes from."},
    {Problem::kBadGraphLaunch, Kind::kLaunchFailed, "a graph launch is refused: {detail}",
     "{thread} launches here", "",
     "every thread that calls cudaGraphLaunch() makes a launch of its own, and a refused one shows "
     "only in the value that the call returns.",
     "let exactly one thread launch the graph, into cudaStreamGraphTailLaunch if it relaunches "
     "itself, and check the result."},
    {Problem::kBadStream, Kind::kInvalidStream, "a thread uses {detail}", "{thread} uses it here",
     "",
     "on the device, streams and events belong to the grid that created them. The host's, a "
     "parent's or a destroyed one has no defined meaning.",
     "create it in this grid, with cudaStreamCreateWithFlags() or cudaEventCreateWithFlags(), and "
     "destroy it after its last use."},
    {Problem::kSpecialStreamByHand, Kind::kInvalidStream,
     "a launch into {detail} is refused: it is made with cudaLaunchDevice()",
     "{thread} launches here", "",
     "only <<<...>>> can launch into that stream. CUB and Thrust use cudaLaunchDevice(), so their "
     "kernels never run there.",
     "launch a kernel of one thread into that stream with <<<...>>>, and make this call in it, "
     "with "
     "stream 0."},
    {Problem::kRefusedStreamCall, Kind::kInvalidStream, "{detail}", "{thread} calls it here", "",
     "the call only returns an error, so the order that it was meant to give is missing, and the "
     "host still sees success.",
     "create events with cudaEventDisableTiming, and use them in named streams or the implicit "
     "one. "
     "To run after a tail launch, make another tail launch."},
    {Problem::kRefusedCall, Kind::kInvalidCall, "{detail}", "{thread} calls it here", "",
     "the call does nothing and only returns an error. The host still sees success.",
     "change the arguments, and check the value that the call returns."},
    {Problem::kExitBeforeBarrier, Kind::kBarrierDivergence,
     "some threads exit without reaching a barrier that the rest of their block waits at",
     "the others wait here", "{thread} exits here",
     "today's GPUs count an exited thread as arrived, but CUDA asks that all of a block's threads "
     "reach a barrier.",
     "put the work under an `if` instead of returning early, and keep __syncthreads() outside it.",
     Severity::kWarning},
    {Problem::kSplitBarrier, Kind::kBarrierDivergence,
     "the threads of a block wait at different barriers", "{thread} waits here",
     "other threads wait here",
     "all of a block's threads must reach the same __syncthreads(). Otherwise a GPU may hang, or "
     "let them pass too early.",
     "move __syncthreads() out of any `if` or loop whose condition differs between threads."},
    {Problem::kNotInOwnMask, Kind::kBarrierDivergence,
     "a thread calls a warp function with a mask that leaves it out", "{thread} calls it here", "",
     "the mask must name exactly the lanes that take part, or the result is undefined.",
     "call it only in the lanes of the mask, or compute the mask with __ballot_sync()."},
    {Problem::kEmptyWarpSync, Kind::kBarrierDivergence,
     "__syncwarp(__activemask()) waits for nobody", "{thread} calls it here", "",
     "__activemask() names the lanes that happen to be together already, and that may be just one. "
     "So the call orders no memory between any two.",
     "call __syncwarp() with the lanes that must meet: all of them, or a mask from __ballot_sync() "
     "before the branch.",
     Severity::kWarning},
    {Problem::kStuckAtSync, Kind::kBarrierDivergence,
     "the threads of a block wait for each other at different places, for ever",
     "{thread} waits here", "other threads wait here",
     "a barrier waits for all the live threads of a block, and a warp function for all the live "
     "lanes in its mask, each with the same mask.",
     "make all those threads reach the same call, or name in the mask only the lanes that do."},
    {Problem::kSpinsForever, Kind::kDeadlock, "a thread waits for a change that never comes",
     "{thread} waits in this loop",
     "this grid need not start until its parent's threads have exited",
     "no two grids are promised to run at the same time, and a tail launch never starts before its "
     "parent has exited. Nothing that can still run changes what this loop reads.",
     "do not wait. Move what follows the loop into a kernel that runs later: next in the same "
     "stream, or in cudaStreamTailLaunch."},
    {Problem::kLoopsForever, Kind::kDeadlock, "a loop never ends", "{thread} goes round this loop",
     "",
     "each time round, the thread is in exactly the same state, and nothing else changes memory.",
     "check that the loop changes something that its condition depends on."},
    {Problem::kAssert, Kind::kAssertFailed, "an assertion fails: {detail}",
     "{thread} fails it here", "",
     "a failed assert() ends every running kernel, and all later CUDA calls of the program fail.",
     "work out how this thread came to break the condition."},
    {Problem::kTrap, Kind::kAssertFailed, "a thread aborts the program", "{thread} traps here", "",
     "__trap() was called, by this line or by a library that found itself misused, as grid.sync() "
     "does without a cooperative launch.",
     "check the conditions of the call on this line."},
    {Problem::kWildCall, Kind::kOutOfBounds,
     "a thread calls through a pointer that is not a device function", "{thread} calls it here", "",
     "the addresses of functions, and the virtual tables of objects, are valid only on the side "
     "that made them.",
     "take the function's address, or construct the object, in device code."},
    {Problem::kDeepStack, Kind::kStackOverflow,
     "function calls are nested {detail} deep, more than a thread's stack is likely to hold",
     "{thread} calls here", "",
     "a thread's stack is small and fixed, 1,024 bytes by default. Unless the optimiser turns the "
     "recursion into a loop, a GPU ends the kernel with an illegal address.",
     "use a loop, or have the host raise cudaLimitStackSize.", Severity::kWarning},
    {Problem::kStackOverflow, Kind::kStackOverflow,
     "function calls are nested {detail} deep, which overflows the stack", "{thread} calls here",
     "", "a thread's stack is small and fixed, 1,024 bytes by default.",
     "check that the recursion has a base case and that every call gets nearer to it."},
    {Problem::kLargeFrames, Kind::kStackOverflow, "a recursion overflows the stack: {detail}",
     "{thread} calls here", "",
     "a thread's stack is small and fixed, and the compiler cannot know how deep a recursion goes. "
     "A GPU ends the kernel with an illegal address, or overwrites other threads' variables.",
     "move the arrays out of the recursive function, use a loop, or have the host raise "
     "cudaLimitStackSize to the depth times the size of a call."},
    {Problem::kUnknownConversion, Kind::kInvalidCall, "device printf does not convert `{detail}`",
     "{thread} prints it; a GPU may print wrong values", "",
     "device printf knows less than C's: the sizes h, l and ll only, * as a width but not as a "
     "precision, and 32 arguments at most.",
     "print a size_t with %llu and a cast. For part of a string, pass a pointer into it with %s.",
     Severity::kWarning},
    {Problem::kPrintfOverflow, Kind::kPrintfOverflow,
     "more than {detail} printf calls wait in the buffer, so a GPU may lose the oldest",
     "{thread} prints here when it is full", "",
     "device output waits in a circular buffer until the host launches or synchronises, and new "
     "lines silently overwrite old ones. All of them are shown here.",
     "print less, or have the host raise cudaLimitPrintfFifoSize before the first launch.",
     Severity::kWarning},
    {Problem::kStepLimit, Kind::kWorkLimit, "a thread is still running after {detail} steps",
     "{thread} is here when it is stopped", "",
     "that is far more than one thread should need, so a loop or a recursion probably never ends.",
     "check the condition of the loop round this line, and that every recursion has a base case."},
    {Problem::kEndlessLoop, Kind::kWorkLimit, "a loop never ends", "{thread} goes round this loop",
     "", "all that the loop's conditions depend on has come back to what it was on an earlier lap.",
     "check that the loop changes the variable that its condition tests, and towards the end."},
    {Problem::kGridLimit, Kind::kWorkLimit, "{detail}", "{thread} launches here", "",
     "that is far more than expected. Either too many threads launch, or the loop or recursion "
     "never ends.",
     "every thread that reaches a launch makes its own, so check how many do. Check too that the "
     "kernel has a case in which it launches nothing."},
    {Problem::kTooMuchWork, Kind::kWorkLimit, "could not judge: {detail}",
     "{thread} launches it here", "",
     "that is more than the simulator takes on. Nothing shows that the code is wrong for it, or "
     "that it would not end.",
     "launch no more threads than there is work for, keep large arrays and debugging output small, "
     "or try a smaller input."},
    {Problem::kUnsupported, Kind::kUnsupported,
     "could not judge: the simulator does not support {detail}", "{thread} reaches it here", "",
     "the code may well be right. The simulator stops rather than guess what a GPU would do.",
     "write this line without it, or try the program on a GPU."},
});

static_assert(kFaultTexts.size() == std::size_t(Problem::kUnsupported) + 1);

}  // namespace

const FaultText& text_of(Problem problem) {
  return *std::ranges::find(kFaultTexts, problem, &FaultText::problem);
}

}  // namespace cdplab::explain
