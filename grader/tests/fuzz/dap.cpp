// An editor's messages, as a raw stream and then one to a line: each gets one response, in JSON.
#include <sstream>

#include "debug/dap/adapter.hpp"
#include "debug/dap/framing.hpp"
#include "target.hpp"
#include "tests/debug/subject.hpp"

namespace cdplab::debug::dap {
namespace {

void converse(std::string_view input) {
  int responses = 0;
  Adapter adapter({[](const Json& launch) { return subject::target(launch.value("n", 4)); },
                   [&](const std::string& body) {
                     if (Json::parse(body).at("type") == "response") ++responses;
                   }});
  const auto handle = [&](const std::string& body) {
    responses = 0;
    adapter.handle(body);
    fuzz::require(responses == 1, "each request has one response");
  };
  try {
    MessageReader reader;
    reader.feed(input);
    while (const std::optional<std::string> body = reader.next()) handle(*body);
  } catch (const InputError& error) {
    fuzz::require(*error.what() != '\0', "a bad header is explained");
  }
  std::istringstream lines{std::string(input)};
  for (std::string line; std::getline(lines, line);) handle(line);
}

const fuzz::Target kDapTarget("dap", converse);

}  // namespace
}  // namespace cdplab::debug::dap
