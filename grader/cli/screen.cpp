#include "cli/screen.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "base/environment.hpp"

namespace cdplab::cli {
namespace {

constexpr std::string_view kToPage = "\x1b[?1049h";
constexpr std::string_view kFromPage = "\x1b[?1049l";

termios usual_mode;
pid_t screen_owner = 0;
volatile std::sig_atomic_t is_on_page = 0;

/// Safe in a signal's handler.
void give_back() {
  if (is_on_page != 0) {
    [[maybe_unused]] const ssize_t ignored =
        write(STDOUT_FILENO, kFromPage.data(), kFromPage.size());
  }
  is_on_page = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
}

void give_back_and_end(int signal) {
  if (getpid() == screen_owner) give_back();  // Workers inherit the handler.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void take_single_keys() {
  termios mode = usual_mode;
  mode.c_lflag &= ~tcflag_t{ICANON | ECHO};
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  mode.c_cc[VSUSP] = _POSIX_VDISABLE;
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

}  // namespace

bool Screen::is_available() {
  return isatty(STDOUT_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) == getpgrp() &&
         environment_variable("TERM") != "dumb";
}

Screen::Screen() {
  tcgetattr(STDIN_FILENO, &usual_mode);
  screen_owner = getpid();
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) std::signal(signal, give_back_and_end);
  take_single_keys();
}

Screen::~Screen() {
  std::fflush(stdout);
  give_back();
}

report::Window Screen::window() {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return size.ws_row == 0 || size.ws_col == 0 ? report::Window()
                                              : report::Window{size.ws_row, size.ws_col};
}

void Screen::show(std::string_view text) {
  fmt::print("{}\x1b[H\x1b[J{}", is_on_page != 0 ? "" : kToPage, text);
  is_on_page = 1;
  std::fflush(stdout);
}

std::optional<char> Screen::key(std::chrono::milliseconds patience) {
  constexpr char kCtrlD = 4;
  std::fflush(stdout);
  pollfd input{STDIN_FILENO, POLLIN};
  if (poll(&input, 1, int(patience.count())) <= 0) return std::nullopt;
  // An arrow key is several bytes, none of which is meant as a letter.
  std::array<char, 16> pressed{};
  return read(STDIN_FILENO, pressed.data(), pressed.size()) > 0 ? pressed[0] : kCtrlD;
}

void Screen::leave_page() {
  if (is_on_page != 0) fmt::print("{}", kFromPage);
  is_on_page = 0;
}

void Screen::lend(const std::function<void()>& use) {
  std::fflush(stdout);
  give_back();
  try {
    use();
  } catch (...) {
    take_single_keys();
    throw;
  }
  take_single_keys();
}

}  // namespace cdplab::cli
