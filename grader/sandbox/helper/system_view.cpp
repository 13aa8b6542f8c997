#include "grader/sandbox/helper/system_view.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "grader/sandbox/helper/kernel_text.hpp"

namespace grader::helper {
namespace {

// Not all of /usr: problems and their answers are installed under /usr/share, and often kept under /usr/src.
constexpr const char* system_paths[] = {
    "/bin",
    "/sbin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/usr/local/include",
    "/usr/share/java",
    "/usr/share/nodejs",
    "/usr/share/perl",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/etc/ssl/openssl.cnf",
};

bool is_at_or_beneath(const std::string& path, const std::string& folder) {
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

}  // namespace

std::vector<fs::path> visible_paths(const View& view) {
    std::vector<std::string> wanted(std::begin(system_paths), std::end(system_paths));
    for (const std::string& name : entries_starting(AT_FDCWD, "/etc", "")) {
        const bool of_runtime = name.starts_with("java") || name.starts_with("python3") || name.starts_with("pypy");
        if (of_runtime) wanted.push_back("/etc/" + name);
    }
    for (const fs::path& toolchain : view.toolchains) {
        std::string path = toolchain.lexically_normal();
        if (path.ends_with('/')) path.pop_back();
        if (path.starts_with('/') && path != "/usr" && path != "/usr/local") wanted.push_back(path);
    }
    std::sort(wanted.begin(), wanted.end());
    std::vector<fs::path> paths;
    for (const std::string& path : wanted) {
        const auto holds = [&](const fs::path& shown) { return is_at_or_beneath(path, shown.native()); };
        if (std::none_of(paths.begin(), paths.end(), holds) && access(path.c_str(), F_OK) == 0)
            paths.emplace_back(path);
    }
    return paths;
}

}  // namespace grader::helper
