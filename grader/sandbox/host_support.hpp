#pragma once

#include "grader/sandbox/protocol.hpp"

namespace grader {

/// What a host needs for a level to work, as an instruction.
std::string remedy_for(Isolation isolation);

/// The Landlock ABI version to use: the kernel's, at most GRADER_LANDLOCK_ABI if that is set; 0 without Landlock.
int landlock_version();

/// The cgroup beneath which we may make our own: the delegated one that GRADER_CGROUP names, else the one that we are
/// in. GRADER_CGROUP=off asks for none. Under v2, where a group with processes cannot have limited children, a process
/// that is alone in its group moves into a leaf of it.
protocol::CgroupHome find_cgroup_home();

}  // namespace grader
