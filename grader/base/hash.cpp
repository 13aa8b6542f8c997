#include "grader/base/hash.hpp"

#include "grader/base/fd.hpp"
#include "grader/base/identifiers.hpp"

namespace grader {
namespace {

void absorb(sha256_ctx& state, std::string_view bytes) {
    if (!bytes.empty()) sha256_update(&state, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

std::string finish_hex(sha256_ctx state) {
    char digest[SHA256_DIGEST_SIZE];
    sha256_digest(&state, sizeof digest, reinterpret_cast<std::uint8_t*>(digest));
    return to_hex({digest, sizeof digest});
}

}  // namespace

Hasher::Hasher(std::string_view purpose) {
    sha256_init(&state_);
    append(purpose);
}

void Hasher::append(std::string_view bytes) {
    absorb(state_, std::to_string(bytes.size()) + ":");
    absorb(state_, bytes);
}

Hasher& Hasher::add(std::string_view tag, std::string_view value) {
    append(tag);
    append(value);
    return *this;
}

Hasher& Hasher::add_number(std::string_view tag, std::uint64_t value) {
    return add(tag, std::to_string(value));
}

Hasher& Hasher::add_list(std::string_view tag, std::span<const std::string> values) {
    add_number(tag, values.size());
    for (const std::string& value : values) append(value);
    return *this;
}

std::string Hasher::hex() const {
    return finish_hex(state_);
}

std::string sha256_hex(std::string_view bytes) {
    sha256_ctx state{};
    sha256_init(&state);
    absorb(state, bytes);
    return finish_hex(state);
}

std::string sha256_hex_of_file(int fd) {
    sha256_ctx state{};
    sha256_init(&state);
    char buffer[1 << 16];
    for (std::size_t offset = 0, count = 0; (count = read_at(fd, buffer, sizeof buffer, offset)) > 0; offset += count) {
        absorb(state, {buffer, count});
    }
    return finish_hex(state);
}

}  // namespace grader
