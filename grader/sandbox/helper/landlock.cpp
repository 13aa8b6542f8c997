#include "grader/sandbox/helper/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grader/sandbox/helper/run_confinement.hpp"
#include "grader/sandbox/helper/system_view.hpp"

namespace grader::helper {
namespace {

// Newer than the kernel headers that we build with.
constexpr std::uint64_t access_refer = 1 << 13;
constexpr std::uint64_t access_truncate = 1 << 14;
constexpr std::uint64_t scope_sockets_and_signals = 3;

struct RulesetAttributes {
    std::uint64_t handled_files;
    std::uint64_t handled_network;
    std::uint64_t scoped;
};

constexpr std::uint64_t access_of_files =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_EXECUTE | access_truncate;

}  // namespace

LandlockRules::LandlockRules(int version, const View& view, const std::vector<std::string>& share_paths,
                             const fs::path& scratch)
    : version_(version),
      handled_((access_refer - 1) | (version >= 2 ? access_refer : 0) |
               (version >= landlock_with_truncate ? access_truncate : 0)) {
    for (const fs::path& path : visible_paths(view)) allow(path, landlock_read);
    for (const std::string& path : share_paths) allow(path, landlock_read);
    for (const char* path : {"/proc/cpuinfo", "/proc/meminfo", "/proc/stat"}) allow(path, landlock_read);
    for (const char* device : harmless_devices) allow(device, access_of_files);
    allow(scratch, handled_);
}

void LandlockRules::allow(const fs::path& path, std::uint64_t access) {
    Fd file(open(path.c_str(), O_PATH | O_CLOEXEC));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) return;
    rules_.push_back({std::move(file), access & handled_ & (S_ISDIR(status.st_mode) ? handled_ : access_of_files)});
}

Fd LandlockRules::make_ruleset() const {
    const RulesetAttributes attributes{handled_, 0, version_ >= landlock_with_scopes ? scope_sockets_and_signals : 0};
    Fd ruleset(static_cast<int>(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
    for (const Rule& rule : rules_) {
        if (!ruleset || !add_landlock_rule(ruleset.get(), rule.path.get(), rule.access))
            throw_errno("make Landlock rules");
    }
    return ruleset;
}

}  // namespace grader::helper
