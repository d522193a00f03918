#include "sim/decode/active_masks.hpp"

#include <string_view>

#include "sim/exec/handlers.hpp"

namespace cdplab::sim {

void find_empty_warp_syncs(const Code& code, Function& function,
                           const std::vector<std::uint32_t>& reads) {
  const auto calls = [&](const Op& op, std::string_view name) {
    return op.run == exec::call && op.site != 0 &&
           code.functions[*function.calls[op.detail].callee].name.ends_with(name);
  };
  const std::vector<Op>& ops = function.ops;
  for (std::size_t i = 0; i + 3 < ops.size(); ++i) {
    const Slot mask = ops[i + 1].results[0];
    if (calls(ops[i], "__activemask") && ops[i + 1].run == exec::load_frame && reads[mask] == 1 &&
        ops[i + 2].run == exec::store_frame && ops[i + 2].sources[0] == mask &&
        calls(ops[i + 3], "__syncwarp")) {
      function.calls[ops[i + 3].detail].waits_for_nobody = true;
    }
  }
}

}  // namespace cdplab::sim
