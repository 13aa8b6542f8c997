#pragma once

#include <sys/types.h>

#include <string>

namespace grader::helper {

/// Who programs run as: our own user, but `nobody` in place of root.
class Identity {
public:
    Identity();

    [[nodiscard]] uid_t user() const { return user_; }
    [[nodiscard]] gid_t group() const { return group_; }
    [[nodiscard]] bool differs_from_ours() const { return differs_; }

    /// Writes the ID maps of a process in a new user namespace.
    void map_into(pid_t process) const;

    /// Becomes that user, with no capability and no way to gain one, and closed to inspection by that user.
    /// With `passes_closed_folders`, it and its programs keep one capability: to pass folders that are closed to that
    /// user. Landlock alone then guards root's files, as it alone guards an ordinary user's.
    void assume(bool passes_closed_folders) const;

private:
    uid_t user_;
    gid_t group_;
    bool differs_ = false;
    std::string user_map_;
    std::string group_map_;
};

}  // namespace grader::helper
