#pragma once

#include <nettle/sha2.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace grader {

/// SHA-256 over tagged, length-prefixed fields, so that no two lists of fields give the same bytes.
class Hasher {
public:
    /// `purpose` names what is hashed and its format version, as in "program 1".
    explicit Hasher(std::string_view purpose);

    Hasher& add(std::string_view tag, std::string_view value);
    Hasher& add_number(std::string_view tag, std::uint64_t value);
    Hasher& add_list(std::string_view tag, std::span<const std::string> values);

    [[nodiscard]] std::string hex() const;

private:
    void append(std::string_view bytes);

    sha256_ctx state_{};
};

/// Plain SHA-256, as hexadecimal.
std::string sha256_hex(std::string_view bytes);
std::string sha256_hex_of_file(int fd);

}  // namespace grader
