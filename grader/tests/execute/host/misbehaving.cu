// A host entry that does what its first argument says, so that one build serves every test.
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

__global__ void fill(int* out, bool races) { out[races ? 0 : threadIdx.x] = threadIdx.x + 1; }

int recurse(int depth) { return depth < 0 ? 0 : recurse(depth + 1) + 1; }

void misbehave(const char* what, const char* path, int process, int* out) {
  const std::string does = what;
  int* block;
  cudaMalloc(&block, 4 * sizeof(int));
  fill<<<1, 4>>>(block, does == "races_and_crashes");
  struct stat about;
  if (does == "prints") std::cout << "from the host" << std::endl;
  if (does == "reads") out[0] = read(open(path, O_RDONLY), out + 1, 4);  // AT reads
  if (does == "writes") fputs("changed", fopen(path, "w"));              // AT writes
  if (does == "removes") unlink(path);
  if (does == "looks") out[0] = stat(path, &about);
  if (does == "runs") execl(path, path, nullptr);
  if (does == "opens_socket") socket(AF_UNIX, SOCK_STREAM, 0);
  if (does == "forks") fork();
  if (does == "starts_thread") std::thread([] {}).join();
  if (does == "signals") kill(process, SIGKILL);
  if (does == "shares_pages") mmap(nullptr, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (does == "loops") while (true) continue;
  if (does == "sleeps") sleep(1000);
  if (does == "floods") while (true) puts("again and again");
  if (does == "hoards") while (true) new std::vector<char>(1 << 20);  // AT hoards
  if (does == "hoards_on_device") while (true) cudaMalloc(&block, 1 << 20);  // AT hoards_on_device
  if (does == "calls_for_ever") while (true) cudaGetLastError();
  if (does == "exits") exit(0);  // AT exits
  if (does == "quits") _exit(0);
  if (does == "asserts") assert(process < 0);  // AT asserts
  if (does == "recurses") recurse(0);
  if (does == "follows_device_pointer") out[0] = block[0];  // AT follows_device_pointer
  if (does == "races_and_crashes") *static_cast<volatile int*>(nullptr) = 1;  // AT races_and_crashes
  if (does == "overruns") out[4] = 1;  // AT overruns
  if (does == "copies_too_much") cudaMemcpy(out + 1, block, 16, cudaMemcpyDeviceToHost);  // AT copies_too_much
  if (does == "passes_bad_pointer") cudaGetDeviceCount(reinterpret_cast<int*>(64));  // AT passes_bad_pointer
  cudaMemcpy(out, block, 4 * sizeof(int), cudaMemcpyDeviceToHost);
  if (does != "leaks") cudaFree(block);
}
