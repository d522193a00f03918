#include "execute/forked_run_message.hpp"

#include "model/finding_json.hpp"

namespace cdplab::execute {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ForkedRun, steps, is_complete, findings, results, values_read,
                                   hazards)

std::string encode(const ForkedRun& run) {
  std::string bytes;
  nlohmann::json::to_cbor(nlohmann::json(run), bytes);
  return bytes;
}

ForkedRun decode_forked_run(std::string_view bytes) {
  return nlohmann::json::from_cbor(bytes).get<ForkedRun>();
}

}  // namespace cdplab::execute
