#include "grader/base/error.hpp"

#include <cerrno>
#include <system_error>

namespace grader {

void throw_errno(std::string_view operation, const fs::path& path) {
    const bool full = errno == ENOSPC || errno == EDQUOT;
    const std::string reason = std::generic_category().message(errno);
    std::string message = "cannot " + std::string(operation);
    if (!path.empty()) message += " " + path.string();
    if (full) throw DiskFull("system_error", message + ": " + reason);
    throw Error("system_error", message + ": " + reason);
}

}  // namespace grader
