// What a lab's host code says to the simulator: whatever it is, the run ends, and says why.
//
// An input is a script, since most messages must hold a handle or a pointer that an earlier one
// got. A word is a number or a letter, which is the address of a variable; `*a+8` reads the
// variable and adds 8. The result of the last message is in r. A line is one of these, or ignored:
//
//   cudaFree *a                         a call, with a word for each 8 bytes of each argument
//   ask ASK NUMBER VALUE PAYLOAD...     any other wire::Request
//   raw WORD...                         any bytes at all
//   log BEGIN BYTES IS_WRITE IS_STRONG  an entry in the log of accesses
//   set ADDRESS WORD...                 a write to its own or the shared memory
//   text ADDRESS NAME                   the same for a string
//   thread NUMBER                       who speaks from now on
//
// Orders are obeyed, but a line that starts with `!` goes ahead of an answer that is due. The
// script's first words may choose another job; see converse().
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <map>
#include <memory>
#include <random>
#include <sstream>

#include "base/errors.hpp"
#include "execute/host/api_functions.hpp"
#include "execute/host/host_process.hpp"
#include "execute/host/host_run.hpp"
#include "execute/host/wire.hpp"
#include "target.hpp"

namespace cdplab::execute {
namespace {

constexpr const char* kPtx = R"(.version 8.0
.target sm_75
.address_size 64
.extern .func (.param .b64 block) malloc(.param .b64 bytes);
.extern .func (.param .b32 error) cudaGraphLaunch(.param .b64 graph, .param .b64 stream);
.global .align 4 .b8 table[64];
.global .attribute(.managed) .align 4 .b8 managed[64];
.entry add(.param .u64 data) {
  .reg .b32 %r; .reg .b64 %p;
  ld.param.u64 %p, [data]; mov.u32 %r, %tid.x; mad.wide.u32 %p, %r, 4, %p;
  ld.u32 %r, [%p]; add.u32 %r, %r, 1; st.u32 [%p], %r; ret;
}
.entry wait(.param .u64 flag) {
  .reg .pred %q; .reg .b32 %r; .reg .b64 %p;
  ld.param.u64 %p, [flag];
again:
  ld.volatile.u32 %r, [%p]; setp.eq.u32 %q, %r, 0; @%q bra again; ret;
}
.entry allocate(.param .u64 to, .param .u64 size) {
  .reg .b64 %p, %x; .param .b64 bytes; .param .b64 block;
  ld.param.u64 %x, [size]; st.param.b64 [bytes], %x; call (block), malloc, (bytes);
  ld.param.b64 %x, [block]; ld.param.u64 %p, [to]; st.u64 [%p], %x; ret;
}
.entry relaunch(.param .u64 exec) {
  .reg .b64 %x; .param .b64 graph; .param .b64 stream; .param .b32 error;
  ld.param.u64 %x, [exec]; st.param.b64 [graph], %x; st.param.b64 [stream], 0x200000000000000;
  call (error), cudaGraphLaunch, (graph, stream); ret;
})";

// Says hello, loads, names the kernels 1 to 4 and the variables 5 and *m, and puts the entry's
// input in i and its output in o.
constexpr const char* kOpening = R"(ask 0 0 0x10000000000
ask 10
text a add
__cudaRegisterFunction 1 1 0 a
text a wait
__cudaRegisterFunction 1 2 0 a
text a allocate
__cudaRegisterFunction 1 3 0 a
text a relaunch
__cudaRegisterFunction 1 4 0 a
text a table
__cudaRegisterVar 1 5 0 a
text a managed
__cudaRegisterManagedVar 1 m 0 a
ask 8
set a *r+8
set i ***r
set o ***a
)";

struct Signature {
  std::uint32_t number = 0;
  std::vector<std::size_t> sizes;
};

template <typename Result, typename... Arguments>
std::vector<std::size_t> sizes_of(Result (* /*function*/)(Arguments...)) {
  return {sizeof(Arguments)...};  // NOLINT(bugprone-sizeof-expression)
}

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
const std::map<std::string, Signature> kCalls = {
    {"cudaLaunchKernel", {wire::kLaunchKernel, sizes_of(cudaLaunchKernel)}},
#define CDPLAB_CALL(name) {#name, {wire::kNumberOf_##name, sizes_of(name)}},
#include "execute/host/api_functions.inc"
#undef CDPLAB_CALL
};

template <typename T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

class ScriptedHost final : public host::HostProcess {
 public:
  ScriptedHost(std::string_view script, int shared_memory) : lines_(split(script, '\n')) {
    const auto size = std::size_t(lseek(shared_memory, 0, SEEK_END));
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, shared_memory, 0);
    fuzz::require(pages != MAP_FAILED, "the memory can be shared");
    shared_ = {static_cast<char*>(pages), size};
  }
  ~ScriptedHost() override { munmap(shared_.data(), shared_.size()); }

  void ring_when_asleep(bool /*is_on*/) override {}
  Exit exit() override { return {}; }
  [[nodiscard]] std::string_view output() const override { return {}; }
  void end_at_once() override {}

  void hear(std::string_view orders) override {
    for (wire::Order order; !orders.empty(); orders.remove_prefix(order.payload_bytes)) {
      orders.remove_prefix(orders.copy(reinterpret_cast<char*>(&order), sizeof order));
      fuzz::require(order.payload_bytes <= wire::kLargestPayload, "an order fits the buffer");
      obey(order, orders.substr(0, order.payload_bytes));
    }
  }

  bool say(void* to, std::size_t bytes) override {
    while (unsaid_.size() < bytes) {
      const bool has_line = line_ < lines_.size();
      if (due_ && !(has_line && lines_[line_].starts_with('!'))) {
        send({.ask = wire::Ask::kAnswer}, *due_);
      } else if (has_line) {
        const std::string_view line = lines_[line_++];
        perform(split(line.substr(line.starts_with('!') ? 1 : 0), ' '));
      } else {
        return false;
      }
    }
    unsaid_.erase(0, unsaid_.copy(static_cast<char*>(to), bytes));
    return true;
  }

 private:
  static constexpr std::uint64_t kOwnStart = 0x10000;
  static constexpr std::uint64_t kSharedStart = 0x100'0000'0000;
  static constexpr std::uint64_t kVariableBytes = 256;  // Enough for cudaMemcpy3DParms.

  // Empty where it has no memory. There it reads zeros and writes nothing, and never crashes.
  std::span<char> memory_from(std::uint64_t address) {
    if (address - kOwnStart < own_.size()) return std::span(own_).subspan(address - kOwnStart);
    if (address - kSharedStart < shared_.size()) return shared_.subspan(address - kSharedStart);
    return {};
  }

  std::string read(std::uint64_t address, std::size_t bytes) {
    const std::span<char> memory = memory_from(address);
    std::string data(bytes, '\0');
    std::copy_n(memory.data(), std::min(bytes, memory.size()), data.data());
    return data;
  }

  void write(std::uint64_t address, std::string_view data) {
    const std::span<char> memory = memory_from(address);
    std::copy_n(data.data(), std::min(data.size(), memory.size()), memory.data());
  }

  std::uint64_t word_at(std::uint64_t address) {
    std::uint64_t word = 0;
    std::memcpy(&word, read(address, sizeof word).data(), sizeof word);
    return word;
  }

  std::uint64_t value_of(const std::string& word) {
    const std::size_t stars = std::min(word.find_first_not_of('*'), word.size());
    const bool is_variable = word[stars] >= 'a' && word[stars] <= 'z';
    std::uint64_t value = is_variable ? kOwnStart + (word[stars] - 'a') * kVariableBytes
                                      : std::strtoull(&word[stars], nullptr, 0);
    for (std::size_t star = 0; star < stars; ++star) value = word_at(value);
    const std::size_t plus = word.find('+');
    return value + (plus == std::string::npos ? 0 : std::strtoull(&word[plus + 1], nullptr, 0));
  }

  void send(wire::Request request, std::string_view payload) {
    request.thread = thread_;
    request.line = line_;
    request.payload_bytes = payload.size();
    unsaid_.append(bytes_of(request)).append(payload);
    if (request.ask == wire::Ask::kAnswer) due_.reset();
  }

  void perform(const std::vector<std::string>& words) {
    if (words.empty()) return;
    std::size_t used = 1;
    const auto next = [&] { return used < words.size() ? value_of(words[used++]) : 0; };
    const auto rest = [&] {
      std::string bytes;
      while (used < words.size()) bytes += bytes_of(next());
      return bytes;
    };
    if (const auto call = kCalls.find(words[0]); call != kCalls.end()) {
      std::string packed;
      for (const std::size_t size : call->second.sizes) {
        for (std::size_t done = 0; done < size; done += 8) {
          packed += bytes_of(next()).substr(0, size - done);
        }
      }
      send({.number = call->second.number}, packed);
    } else if (words[0] == "ask") {
      const wire::Request request{wire::Ask(next()), std::uint32_t(next()), next()};
      send(request, rest());
    } else if (words[0] == "raw") {
      unsaid_ += rest();
    } else if (words[0] == "log") {
      auto& control = *reinterpret_cast<wire::Control*>(shared_.data());
      const std::uint64_t begin = next();
      control.log[control.logged++ % wire::Control::kLogSize] = {
          begin, begin + next(), std::uint32_t(line_), std::uint8_t(next()), std::uint8_t(next())};
    } else if (words[0] == "set") {
      const std::uint64_t address = next();
      write(address, rest());
    } else if (words[0] == "text") {
      write(next(), words.back() + '\0');
    } else if (words[0] == "thread") {
      thread_ = next();
    }
  }

  void obey(const wire::Order& order, std::string_view payload) {
    using Area = wire::Location::Area;
    switch (order.what) {
      case wire::Do::kReturn: return write(value_of("r"), bytes_of(order.address));
      case wire::Do::kWrite: return write(order.address, payload);
      case wire::Do::kRead: due_ = read(order.address, order.bytes); return;
      case wire::Do::kReadText:
        due_ = read(order.address, kVariableBytes);
        due_->resize(std::strlen(due_->c_str()));
        return;
      case wire::Do::kGather:
        // Every parameter of these kernels has 8 bytes.
        due_ = "";
        for (std::size_t index = 0; index < payload.size() / sizeof(std::uint32_t); ++index) {
          *due_ += read(word_at(order.address + 8 * index), 8);
        }
        return;
      case wire::Do::kLocate:
        due_ =
            bytes_of(memory_from(order.address).empty()
                         ? wire::Location{order.address == 0 ? Area::kUnmapped : Area::kElsewhere}
                         : wire::Location{Area::kHeap, kOwnStart, own_.size(), 1});
        return;
      case wire::Do::kCallBack: due_ = ""; return;
      default: return;
    }
  }

  std::vector<std::string> lines_;
  std::size_t line_ = 0;
  std::uint64_t thread_ = 1;
  std::vector<char> own_ = std::vector<char>(26 * kVariableBytes);
  std::span<char> shared_;
  std::optional<std::string> due_;
  std::string unsaid_;
};

// The script is its source too, with one instruction to a line.
compile::HostProgram program_of(const std::string& script) {
  compile::HostProgram host{
      .files = {{.name = "answer.cu", .text = script}},
      .variables = {{"global", {.line = 1}, 0x1000, 64}, {"local", {1, 1000, 0, 1}, -64, 64}},
      .runtime_version = CUDART_VERSION};
  const auto lines = std::uint64_t(std::ranges::count(script, '\n'));
  for (std::uint64_t at = 1; at <= lines; ++at) host.code.push_back({at, at + 1, 0, int(at)});
  return host;
}

void converse(std::string_view input) {
  static const sim::Program kProgram(modules_of(std::vector<std::string>{kPtx}),
                                     [](const std::string& path) { return path; });
  const Job job{
      .arguments = {ArrayArgument{0}, ArrayArgument{1}},
      .arrays = {{.name = "in", .bytes = Bytes(64, 1)},
                 {.name = "out", .bytes = Bytes(64), .initialized = false, .is_output = true}},
      // Small, so that no input takes long unless it escapes them.
      .work_limits = {.steps = 10'000, .grids = 500, .memory_bytes = 4 << 20},
      .entry = input.starts_with("# With device pointers") ? Entry::kHostWithDevicePointers
                                                           : Entry::kHostWithHostPointers,
      .traces_results = input.starts_with("# Traced")};
  const std::vector<std::string>& schedules = sim::standard_schedules();
  const std::string script = kOpening + std::string(input);
  const auto start = [&](int shared) { return std::make_unique<ScriptedHost>(script, shared); };
  try {
    const Run run = simulate(program_of(script), kProgram, job,
                             sim::schedule_named(schedules[input.size() % schedules.size()]),
                             Confinement::kRequired, {.start_host = start});
    fuzz::require(run.ending == Ending::kFinished || !run.findings.empty(), "a stop is explained");
    for (const Finding& finding : run.findings) {
      fuzz::require(finding.kind != Kind::kGraderFault, finding.message.c_str());
    }
  } catch (const CannotJudge& refusal) {
    fuzz::require(*refusal.what() != '\0', "a refusal says why");
  }
}

// Changes a line or a word, so that nearly every script still gets to its end.
std::vector<std::string> mutated(std::vector<std::string> lines, unsigned seed) {
  static const std::vector<std::string> kNumbers = split(
      "0 0 1 1 2 3 4 5 8 64 65 256 4096 0x100000 0x7fffffff 0x80000000 0x100000001 0x10000000000 "
      "0x800000000000000 0x4000000000000000 0x8000000000000000 0x8000000000000001 -4096 -8 -1",
      ' ');
  std::minstd_rand random(seed);
  const auto any_of = [&](auto& all) { return std::next(all.begin(), random() % all.size()); };
  const auto any_word = [&]() -> std::string {
    const std::vector<std::string> words = split(*any_of(lines), ' ');
    if (words.size() < 2 || random() % 3 == 0) return *any_of(kNumbers);
    const std::string& word = words[1 + random() % (words.size() - 1)];
    return random() % 8 == 0 ? word.substr(0, word.find('+')) + '+' + *any_of(kNumbers) : word;
  };
  if (lines.empty()) lines.emplace_back();
  const unsigned change = random() % 8;
  if (change == 0) {
    lines.erase(any_of(lines));
  } else if (change == 1) {
    lines.insert(any_of(lines), std::string(*any_of(lines)));
  } else if (change < 4) {
    static const std::vector<std::string> kOthers = split("log log set thread ask !ask raw", ' ');
    std::string line = random() % 8 == 0 ? *any_of(kOthers) : any_of(kCalls)->first;
    const auto call = kCalls.find(line);
    const std::size_t count = call == kCalls.end() ? random() % 8 : call->second.sizes.size();
    for (std::size_t index = 0; index < count; ++index) line += ' ' + any_word();
    lines.insert(any_of(lines), line);
  } else {
    std::string& line = *any_of(lines);
    const std::size_t space = std::min(line.find(' ', random() % (line.size() + 1)), line.size());
    line.replace(space, line.find(' ', space + 1) - space, ' ' + any_word());
  }
  return lines;
}

const fuzz::Target kHostMessagesTarget("host_messages", converse, mutated);

}  // namespace
}  // namespace cdplab::execute
