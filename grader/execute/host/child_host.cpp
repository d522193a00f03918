#include "execute/host/child_host.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/interrupt.hpp"
#include "execute/host/shared_memory.hpp"

namespace cdplab::execute::host {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{10};
// Only a stalled machine gets this far, so it is never the answer's fault.
constexpr std::chrono::minutes kLongestWait{5};
constexpr rlim_t kLabStackBytes = rlim_t{8} << 20;
constexpr int kCannotStart = 127;

struct Activity {
  bool is_asleep = true;
  double seconds = 0;
};

// A thread that waits for a processor is not asleep, so a busy machine counts against nobody.
Activity activity_of(pid_t process) {
  constexpr int kFieldsBeforeTimes = 10;
  Activity activity;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
       thread != end; thread.increment(gone)) {
    std::string line;
    std::getline(std::ifstream(thread->path() / "stat"), line);
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string word;
    fields >> word;
    activity.is_asleep = activity.is_asleep && word == "S";
    for (int field = 0; field < kFieldsBeforeTimes; ++field) fields >> word;
    double user = 0;
    double system = 0;
    fields >> user >> system;
    activity.seconds += (user + system) / double(sysconf(_SC_CLK_TCK));
  }
  activity.is_asleep = activity.is_asleep && !gone;
  return activity;
}

Descriptor file_with(std::string_view bytes) {
  Descriptor file = memory_file();
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(file.number(), &bytes[done], bytes.size() - done, off_t(done));
    if (count <= 0) throw CannotJudge("there is no room for the host program in memory");
    done += count;
  }
  return file;
}

std::vector<std::string> link_variables(std::vector<std::string> folders,
                                        const std::vector<int>& link) {
  folders.insert(folders.begin(), runtime_library().parent_path());
  if (std::string own = environment_variable("LD_LIBRARY_PATH"); !own.empty()) {
    folders.push_back(std::move(own));
  }
  return {fmt::format("LD_LIBRARY_PATH={}", fmt::join(folders, ":")),
          fmt::format("{}={}", wire::kDescriptorsVariable, fmt::join(link, " "))};
}

void hand_down(const std::array<int, 3>& streams, const std::vector<int>& others) {
  for (int number = 0; number < 3; ++number) dup2(streams[number], number);
  for (const int number : others) fcntl(number, F_SETFD, 0);
}

class ChildHost final : public HostProcess {
 public:
  ChildHost(const compile::HostProgram& program, const ChildLaunch& launch, int shared_memory);

  void ring_when_asleep(bool is_on) override { rings_ = is_on; }
  Exit exit() override;
  [[nodiscard]] std::string_view output() const override { return output_; }

 private:
  using Clock = std::chrono::steady_clock;

  void hear(std::string_view orders) override;
  bool say(void* to, std::size_t bytes) override;
  void end_at_once() override { child_->kill(); }

  void start_program(const compile::HostProgram& program, const ChildLaunch& launch,
                     std::vector<int> link);
  void start_confined(const compile::HostProgram& program, std::vector<int> link);
  void wait_until_ready(short events);
  bool poll_once(short events, int milliseconds);
  void take_output();
  void look_in(short events);

  std::optional<std::uint64_t> most_output_;
  Descriptor socket_;
  Descriptor doorbell_;
  Descriptor output_socket_;
  std::unique_ptr<Child> child_;
  std::string output_;
  Clock::time_point next_look_ = Clock::now();
  Clock::duration waited_{};
  unsigned looks_asleep_ = 0;
  bool rings_ = false;
  bool is_deaf_ = false;
};

ChildHost::ChildHost(const compile::HostProgram& program, const ChildLaunch& launch,
                     int shared_memory)
    : most_output_(launch.output_bytes) {
  auto [ours, theirs] = socket_pair();
  auto [button, bell] = socket_pair();
  socket_ = std::move(ours);
  doorbell_ = std::move(button);
  const std::vector<int> link = {theirs.number(), shared_memory, bell.number()};
  most_output_ ? start_confined(program, link) : start_program(program, launch, link);
}

// It runs from memory, so that no file is left however either process ends.
void ChildHost::start_program(const compile::HostProgram& program, const ChildLaunch& launch,
                              std::vector<int> link) {
  const Descriptor file = file_with(program.binary);
  std::vector<std::string> words = launch.arguments;
  words.insert(words.begin(),
               std::filesystem::path(program.files.front().name).replace_extension());
  std::vector<std::string> variables = link_variables(program.library_folders, link);
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LD_LIBRARY_PATH=")) {
      variables.emplace_back(*variable);
    }
  }
  std::vector<int> keep = link;
  keep.insert(keep.end(), {file.number(), launch.streams[0], launch.streams[1], launch.streams[2]});
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> envp = pointers_to(variables);
  const auto start = [&, parent = getpid()] {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) return kCannotStart;
    hand_down(launch.streams, link);
    fexecve(file.number(), argv.data(), envp.data());
    return kCannotStart;
  };
  child_ = std::make_unique<Child>(start, keep, Child::Group::kShared);
}

void ChildHost::start_confined(const compile::HostProgram& program, std::vector<int> link) {
  const Descriptor file = file_with(program.binary);
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  auto [reader, writer] = socket_pair();
  output_socket_ = std::move(reader);
  // The limit on time there is only for the case that /proc does not tell it.
  std::vector<std::string> words = {runtime_library().replace_filename("cdplab_confined"),
                                    std::to_string(file.number()), std::to_string(kHostMemoryBytes),
                                    std::to_string(2 * kHostSeconds)};
  std::vector<std::string> variables = link_variables({}, link);
  link.push_back(file.number());
  const std::array streams = {nothing.number(), writer.number(), writer.number()};
  std::vector<int> keep = link;
  keep.insert(keep.end(), streams.begin(), streams.end());
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> envp = pointers_to(variables);
  const auto start = [&] {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min(kLabStackBytes, stack.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
    hand_down(streams, link);
    execve(words[0].c_str(), argv.data(), envp.data());
    return kCannotStart;
  };
  child_ = std::make_unique<Child>(start, keep, Child::Group::kOwn, Child::Memory::kBorrowed);
}

// If it has ended, its last message may still be on the way, so receive() finds that out.
void ChildHost::hear(std::string_view orders) {
  for (std::size_t done = 0; done < orders.size() && !is_deaf_;) {
    const ssize_t count =
        send(socket_.number(), &orders[done], orders.size() - done, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) {
      done += count;
      continue;
    }
    if (errno != EAGAIN) return;
    wait_until_ready(POLLOUT | POLLIN);
    // It speaks out of turn only when an order has crashed it.
    is_deaf_ = poll_once(POLLIN, 0);
  }
}

bool ChildHost::say(void* to, std::size_t bytes) {
  for (std::size_t done = 0; done < bytes;) {
    wait_until_ready(POLLIN);
    const ssize_t count =
        recv(socket_.number(), static_cast<char*>(to) + done, bytes - done, MSG_DONTWAIT);
    if (count > 0) {
      done += count;
    } else if (count == 0 || errno != EAGAIN) {
      return false;
    }
  }
  return true;
}

void ChildHost::wait_until_ready(short events) {
  const Clock::time_point began = Clock::now();
  const bool is_watched = most_output_ || rings_;
  for (bool is_ready = false; !is_ready;) {
    throw_if_interrupted();
    const auto left = std::chrono::ceil<Timeout>(next_look_ - Clock::now());
    is_ready = poll_once(events, is_watched ? std::max(0, int(left.count())) : 200);
    if (is_watched && Clock::now() >= next_look_) look_in(events);
    if (most_output_ && waited_ + (Clock::now() - began) > kLongestWait) {
      kill();
      throw CannotJudge("the host code has hardly run in 5 minutes; the machine may be stalled");
    }
  }
  waited_ += Clock::now() - began;
}

bool ChildHost::poll_once(short events, int milliseconds) {
  std::array<pollfd, 2> watched = {
      {{socket_.number(), events, 0}, {output_socket_.number(), POLLIN, 0}}};
  poll(watched.data(), watched.size(), milliseconds);
  if (watched[1].revents != 0) take_output();
  if (most_output_ && output_.size() > *most_output_) lose(Excess::kOutput);
  return watched[0].revents != 0;
}

void ChildHost::take_output() {
  std::array<char, 1 << 16> buffer;
  while (output_.size() <= *most_output_) {
    const ssize_t count = recv(output_socket_.number(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count == 0) output_socket_ = {};
    if (count <= 0) return;
    output_.append(buffer.data(), count);
  }
}

void ChildHost::look_in(short events) {
  next_look_ = Clock::now() + kBetweenLooks;
  const Activity activity = activity_of(child_->id());
  if (most_output_ && activity.seconds >= kHostSeconds) lose(Excess::kProcessorTime);
  // It also sleeps when it waits for us.
  const std::size_t printed = output_.size();
  if (!activity.is_asleep || poll_once(events, 0) || output_.size() != printed) return;
  if (rings_) send(doorbell_.number(), "!", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
  if (most_output_ && ++looks_asleep_ * kBetweenLooks >= std::chrono::seconds(kHostSecondsAsleep)) {
    lose(Excess::kSleep);
  }
}

Exit ChildHost::exit() {
  // A lab's cannot close its socket but by ending. A whole program can, and may go on.
  const Exit exit = child_->wait(Deadline(most_output_ ? Timeout(kLongestWait) : Timeout()));
  if (most_output_) take_output();
  return exit;
}

}  // namespace

std::unique_ptr<HostProcess> start_child_host(const compile::HostProgram& program,
                                              const ChildLaunch& launch, int shared_memory) {
  return std::make_unique<ChildHost>(program, launch, shared_memory);
}

}  // namespace cdplab::execute::host
