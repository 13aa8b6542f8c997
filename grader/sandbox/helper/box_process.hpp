#pragma once

#include "grader/sandbox/helper/box_folder.hpp"
#include "grader/sandbox/helper/cgroup.hpp"
#include "grader/sandbox/helper/identity.hpp"
#include "grader/sandbox/helper/syscall_filters.hpp"
#include "grader/sandbox/protocol.hpp"

namespace grader::helper {

struct BoxPlan {
    const protocol::Setup& setup;
    const View& view;
    const Identity& identity;
    const SyscallFilters& filters;
    Cgroup* cgroup;  ///< Null without cgroups.
    bool in_cgroup;
    const BoxFolder* folder;  ///< Null with namespaces.
    int channel;
    int fork_server_library;  ///< A sealed file.
};

/// The life of a freshly forked box: it confines itself, then runs commands until its channel closes.
[[noreturn]] void run_box(const BoxPlan& plan);

}  // namespace grader::helper
