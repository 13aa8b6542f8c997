#pragma once

#include <vector>

#include "grader/base/fd.hpp"
#include "grader/sandbox/helper/identity.hpp"
#include "grader/sandbox/run.hpp"

namespace grader::helper {

inline constexpr std::uint64_t max_scratch_entries = 16384;

/// What stands in for mounts where there are no namespaces: a folder on the host with a box's scratch folder and, if
/// programs run as another user, links to the shares that this user could not reach.
class BoxFolder {
public:
    BoxFolder(const fs::path& parent, const View& view, const Identity& identity);
    BoxFolder(const BoxFolder&) = delete;
    BoxFolder& operator=(const BoxFolder&) = delete;
    ~BoxFolder();

    /// Removes the folders of helpers that were killed.
    static void remove_abandoned(const fs::path& parent);

    [[nodiscard]] fs::path scratch() const { return path_ / "scratch"; }
    [[nodiscard]] const std::vector<std::string>& share_paths() const { return share_paths_; }

    /// Whether a toolchain lies in a folder that the programs' user cannot pass, as root's home is.
    [[nodiscard]] bool has_closed_toolchain() const { return has_closed_toolchain_; }

private:
    void fill(const View& view, const Identity& identity);

    fs::path path_;
    Fd lock_;
    std::vector<std::string> share_paths_;
    bool has_closed_toolchain_ = false;
};

/// Whether a folder on the host holds more than `bytes` or max_scratch_entries, or hides what it holds.
bool holds_more_than(int folder, std::uint64_t bytes);

}  // namespace grader::helper
