#include "execute/status_line.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>

#include <mutex>

#include "base/words.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute {
namespace {

using Clock = std::chrono::steady_clock;

/// The runs of a check share it, from several threads.
struct Display {
  std::mutex mutex;
  std::FILE* terminal = nullptr;
  Clock::time_point due;
  const StatusLine* shown = nullptr;
};

Display display;

constexpr const char* kEraseLine = "\r\x1b[K";

/// A line that wrapped could not be erased.
std::string cut_to_fit(std::string line, std::FILE* terminal) {
  winsize size{};
  if (ioctl(fileno(terminal), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 &&
      line.size() >= size.ws_col) {
    line.resize(size.ws_col - 1U);
  }
  return line;
}

}  // namespace

void show_status_on(std::FILE* terminal, std::chrono::milliseconds patience) {
  display.terminal = terminal;
  display.due = Clock::now() + patience;
}

bool StatusLine::is_wanted() { return display.terminal != nullptr; }

void StatusLine::on_block_start(const sim::Block& block) {
  const sim::Task& task = *block.task;
  if (task.generation != 0 || task.id == grid_ || task.blocks_started != 1) return;
  grid_ = task.id;
  kernel_ = task.launch().kernel;
  blocks_ = task.launch().grid.volume();
  blocks_done_ = 0;
  began_at_ = machine_->clock;
  earlier_device_tasks_ = machine_->device_tasks;
}

void StatusLine::on_block_end(const sim::Block& block) {
  if (block.task->id == grid_) ++blocks_done_;
}

/// It gives no size of a grid, since the case may be a hidden one.
std::string StatusLine::text() const {
  const std::uint64_t launches = machine_->device_tasks - earlier_device_tasks_;
  return fmt::format("running {}: {}% of its blocks done, {}{:.1f} million steps",
                     machine_->code.functions[kernel_].name, 100 * blocks_done_ / blocks_,
                     launches == 0 ? "" : count_of(launches, "child grid") + ", ",
                     double(machine_->clock - began_at_) / 1e6);
}

void StatusLine::on_tick() {
  constexpr std::chrono::milliseconds kBetweenUpdates(100);
  const std::unique_lock lock(display.mutex, std::try_to_lock);
  if (!lock || grid_ == sim::kHostTask || Clock::now() < display.due) return;
  display.due = Clock::now() + kBetweenUpdates;
  display.shown = this;
  fmt::print(display.terminal, "{}{}", kEraseLine, cut_to_fit(text(), display.terminal));
  std::fflush(display.terminal);
}

void StatusLine::erase() const {
  const std::lock_guard lock(display.mutex);
  if (display.shown != this) return;
  display.shown = nullptr;
  std::fputs(kEraseLine, display.terminal);
  std::fflush(display.terminal);
}

}  // namespace cdplab::execute
