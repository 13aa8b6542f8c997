#include "grader/sandbox/helper/identity.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

namespace grader::helper {
namespace {

constexpr std::uint64_t nobody = 65534;

/// A map that gives every ID of ours its own number, or "" if `nobody` is not among them.
std::string whole_map(const char* own_map) {
    const std::vector<std::string> words = split_words(try_read_file(own_map).value_or("0 0 4294967295"));
    std::string map;
    bool has_nobody = false;
    for (std::size_t i = 0; i + 2 < words.size(); i += 3) {
        const std::uint64_t first = std::stoull(words[i]);
        has_nobody |= first <= nobody && nobody < first + std::stoull(words[i + 2]);
        map += words[i] + " " + words[i] + " " + words[i + 2] + "\n";
    }
    return has_nobody ? map : "";
}

std::string single_map(unsigned id) {
    return std::to_string(id) + " " + std::to_string(id) + " 1\n";
}

}  // namespace

Identity::Identity() : user_(geteuid()), group_(getegid()) {
    // Root keeps its reach until the box is built. Where only one ID exists, "root" is some user's own, and stays.
    if (user_ == 0) {
        user_map_ = whole_map("/proc/self/uid_map");
        group_map_ = whole_map("/proc/self/gid_map");
    }
    differs_ = !user_map_.empty() && !group_map_.empty();
    if (differs_) {
        user_ = nobody;
        group_ = nobody;
    } else {
        user_map_ = single_map(user_);
        group_map_ = single_map(group_);
    }
}

void Identity::map_into(pid_t process) const {
    const auto set = [&](const char* file, std::string_view text) {
        const fs::path path = fs::path("/proc") / std::to_string(process) / file;
        write_all(open_file(path, O_WRONLY).get(), text, path);
    };
    if (!differs_) set("setgroups", "deny");
    set("uid_map", user_map_);
    set("gid_map", group_map_);
}

void Identity::assume(bool passes_closed_folders) const {
    // A default container has only the second, which is the wider.
    const int kept = prctl(PR_CAPBSET_READ, CAP_DAC_READ_SEARCH, 0, 0, 0) == 1 ? CAP_DAC_READ_SEARCH : CAP_DAC_OVERRIDE;
    // This bit keeps it through the change of user, and makes access(2) heed it.
    passes_closed_folders = passes_closed_folders && prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0) == 0;

    // The bare system calls: the C library's wrappers speak to threads that a cloned process does not know of.
    if (differs_ && (syscall(SYS_setgroups, 0, nullptr) != 0 || syscall(SYS_setresgid, group_, group_, group_) != 0 ||
                     syscall(SYS_setresuid, user_, user_, user_) != 0)) {
        throw_errno("give up root");
    }
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {};
    __user_cap_data_struct one[_LINUX_CAPABILITY_U32S_3] = {{1U << kept, 1U << kept, 1U << kept}};
    const bool keeps = passes_closed_folders && syscall(SYS_capset, &header, one) == 0 &&
                       prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, kept, 0, 0) == 0;
    if ((!keeps && syscall(SYS_capset, &header, none) != 0) || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) != 0) {
        throw_errno("give up privileges");
    }
}

}  // namespace grader::helper
