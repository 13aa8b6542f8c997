#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Names this process among all that ever ran anywhere: the boot, the PID namespace, the PID and the start time.
/// Empty if /proc does not tell.
std::string process_mark();

/// True only if the marked process is known to have ended, which takes the same boot and PID namespace as ours.
bool has_ended(std::string_view mark);

}  // namespace grader
