#include "grader/client/token.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_token_bytes = 512;

fs::path mark_path(const http::Address& address) {
    return data_directory() / "daemons" / address.text();
}

bool is_marked(const http::Address& address) {
    const Fd mark(open(mark_path(address).c_str(), O_RDONLY | O_CLOEXEC));
    return mark && flock(mark.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

std::string read_token(const fs::path& file) {
    const std::string token(trim(decode_text(read_file(file, 8 * max_token_bytes))));
    const auto visible = [](char c) { return c > ' ' && c <= '~'; };
    if (token.empty() || token.size() > max_token_bytes || !std::ranges::all_of(token, visible)) {
        throw InputError("bad_token_file",
                         file.string() + " must hold the token alone: one word of at most 512 ASCII characters");
    }
    return token;
}

fs::path own_token_file() {
    return data_directory() / "token";
}

std::string obtain_own_token() {
    const fs::path file = own_token_file();
    if (!fs::exists(file)) {
        make_directories(file.parent_path(), 0700);
        // link() never replaces, so daemons that start together agree on one token.
        const TempDir drafts(file.parent_path());
        AtomicFile draft(drafts.path() / "token", 0600);
        draft.write(random_hex(32) + "\n");
        draft.commit();
        if (link((drafts.path() / "token").c_str(), file.c_str()) != 0 && errno != EEXIST) throw_errno("make", file);
    }
    if ((fs::status(file).permissions() & (fs::perms::group_all | fs::perms::others_all)) != fs::perms::none) {
        throw InputError("bad_token_file", "other users may have read the token in " + file.string() +
                                               "; delete that file, and a new token will be made");
    }
    return read_token(file);
}

OwnDaemonMark::OwnDaemonMark(const http::Address& listening) : path_(mark_path(reachable_address(listening))) {
    make_directories(path_.parent_path(), 0700);
    unlink(path_.c_str());
    lock_ = open_file(path_, O_RDWR | O_CREAT, 0600);
    if (flock(lock_.get(), LOCK_EX) != 0) throw_errno("lock", path_);
}

OwnDaemonMark::~OwnDaemonMark() {
    unlink(path_.c_str());
}

std::optional<http::Address> find_own_daemon(const http::Address& address) {
    if (!address.is_loopback()) return std::nullopt;
    if (address.host != "localhost") return is_marked(address) ? std::optional(address) : std::nullopt;
    for (const char* host : {"127.0.0.1", "::1"}) {
        if (const http::Address numeric{host, address.port}; is_marked(numeric)) return numeric;
    }
    return std::nullopt;
}

http::Address reachable_address(http::Address listening) {
    if (listening.host == "0.0.0.0") listening.host = "127.0.0.1";
    if (listening.host == "::") listening.host = "::1";
    return listening;
}

}  // namespace grader
