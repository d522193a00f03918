/// @file
/// Runs queued work for a host that waits without telling the runtime.
#pragma once

namespace cdplab::cudart {

/// A host may poll mapped memory, or sleep until a callback wakes it. From now on, queued work is
/// run whenever the program has made no call for a while. Later calls do nothing.
void start_watchdog();

}  // namespace cdplab::cudart
