#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "base/errors.hpp"

namespace cdplab {
namespace {

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe open_pipe(bool as_sockets) {
  if (as_sockets) {
    auto [reader, writer] = socket_pair();
    return {std::move(reader), std::move(writer)};
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw CannotJudge("cannot open a pipe: " + std::generic_category().message(errno));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<std::string> variables_for(const Command& command) {
  std::vector<std::string> variables;
  for (char** ours = environ; command.inherit_environment && *ours != nullptr; ++ours) {
    const std::string variable = *ours;
    if (!command.environment.contains(variable.substr(0, variable.find('=')))) {
      variables.push_back(variable);
    }
  }
  for (const auto& [name, value] : command.environment) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  return variables;
}

[[noreturn]] void become_program(const Command& command, char** words, char** variables) {
  if (!command.folder.empty()) std::filesystem::current_path(command.folder);
  environ = variables;  // The program is looked up on its own PATH.
  if (command.prepare) command.prepare();
  limit_program(command.limits);
  execvp(words[0], words);
  throw std::system_error(errno, std::generic_category());
}

/// Reads each pipe to its end or until the deadline, and stops keeping it past @p limit.
std::array<std::string, 3> drain(const std::array<Pipe, 3>& pipes, std::size_t limit,
                                 const Deadline& deadline) {
  std::array<std::string, 3> texts;
  std::array<pollfd, 3> open{};
  for (std::size_t i = 0; i < open.size(); ++i) open[i] = {pipes[i].reader.number(), POLLIN, 0};
  const auto is_open = [](const pollfd& pipe) { return pipe.fd >= 0; };
  std::vector<char> buffer(1 << 16);
  while (std::ranges::any_of(open, is_open) && deadline.wait_for(open)) {
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (open[i].revents == 0) continue;
      const ssize_t count = TEMP_FAILURE_RETRY(read(open[i].fd, buffer.data(), buffer.size()));
      if (count <= 0) {
        open[i].fd = -1;
      } else if (texts[i].size() <= limit) {
        texts[i].append(buffer.data(), count);
      }
    }
  }
  return texts;
}

}  // namespace

Finished run_program(const Command& command) {
  enum { kOut, kErr, kFailure };
  std::array pipes{open_pipe(command.sealed), open_pipe(command.sealed), open_pipe(false)};
  const std::vector<std::string> environment = variables_for(command);
  std::vector<char*> words = pointers_to(command.argv);
  std::vector<char*> variables = pointers_to(environment);
  const auto start = [&] {
    try {
      if (command.capture) {
        dup2(Descriptor(open("/dev/null", O_RDONLY)).number(), STDIN_FILENO);
        dup2(pipes[kOut].writer.number(), STDOUT_FILENO);
        dup2(pipes[kErr].writer.number(), STDERR_FILENO);
      }
      become_program(command, words.data(), variables.data());
    } catch (const std::exception& error) {
      return dprintf(pipes[kFailure].writer.number(), "%s", error.what());
    }
  };
  const Deadline deadline(command.timeout);
  Child child(start, {pipes[0].writer.number(), pipes[1].writer.number(), pipes[2].writer.number()},
              command.capture ? Child::Group::kOwn : Child::Group::kShared);
  for (Pipe& pipe : pipes) pipe.writer = {};

  auto texts = drain(pipes, command.output_bytes, deadline);
  if (!texts[kFailure].empty()) {
    throw CannotJudge(fmt::format("cannot run {}: {}", command.argv.front(), texts[kFailure]));
  }
  return {.exit = child.wait(deadline),
          .out = texts[kOut].substr(0, command.output_bytes),
          .err = texts[kErr].substr(0, command.output_bytes),
          .truncated = std::max(texts[kOut].size(), texts[kErr].size()) > command.output_bytes};
}

}  // namespace cdplab
