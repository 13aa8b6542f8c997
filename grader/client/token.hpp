#pragma once

#include <optional>
#include <string>

#include "grader/base/fd.hpp"
#include "grader/http/url.hpp"

namespace grader {

/// Throws InputError("bad_token_file") unless the file holds one word of at most 512 printable ASCII characters.
std::string read_token(const fs::path& file);

fs::path own_token_file();

/// The user's own token, made at the first call in a file that only they can read.
std::string obtain_own_token();

/// Tells this user's commands, for as long as it lives, that the daemon at an address is theirs and takes their own
/// token. Its mark is a locked file, so that it ends with the process however that ends.
class OwnDaemonMark {
public:
    explicit OwnDaemonMark(const http::Address& listening);
    OwnDaemonMark(const OwnDaemonMark&) = delete;
    OwnDaemonMark& operator=(const OwnDaemonMark&) = delete;
    ~OwnDaemonMark();

private:
    fs::path path_;
    Fd lock_;
};

/// The numeric loopback address behind `address`, if a live daemon of this user has marked it.
std::optional<http::Address> find_own_daemon(const http::Address& address);

/// The loopback address for one that stands for every interface; any other as it is.
http::Address reachable_address(http::Address listening);

}  // namespace grader
