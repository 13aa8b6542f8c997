#include "grader/codec/base64.hpp"

#include <nettle/base64.h>

#include <cstdint>

namespace grader {

std::string to_base64(std::string_view bytes) {
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
    base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    base64_decode_ctx decoder{};
    base64_decode_init(&decoder);
    std::string bytes(BASE64_DECODE_LENGTH(text.size()), '\0');
    std::size_t size = bytes.size();
    auto* target = reinterpret_cast<std::uint8_t*>(bytes.data());
    if (base64_decode_update(&decoder, &size, target, text.size(), text.data()) == 0 ||
        base64_decode_final(&decoder) == 0) {
        return std::nullopt;
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace grader
