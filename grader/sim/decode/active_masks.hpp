/// @file
/// Finds `__syncwarp(__activemask())`, which waits only for the lanes that are there already.
#pragma once

#include "sim/code.hpp"

namespace cdplab::sim {

/// Sets CallSite::waits_for_nobody where the mask goes straight to the call and nowhere else. The
/// program then cannot know which lanes it has met, so it cannot rely on having met any.
/// @param reads How often each register is read.
void find_empty_warp_syncs(const Code& code, Function& function,
                           const std::vector<std::uint32_t>& reads);

}  // namespace cdplab::sim
