#include "grader/base/identifiers.hpp"

#include <sys/random.h>

#include <cstdio>
#include <ctime>

#include "grader/base/error.hpp"

namespace grader {

std::string to_hex(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        text += "0123456789abcdef"[byte >> 4];
        text += "0123456789abcdef"[byte & 15];
    }
    return text;
}

std::string random_hex(std::size_t bytes) {
    std::string random(bytes, '\0');
    if (getrandom(random.data(), bytes, 0) != static_cast<ssize_t>(bytes)) throw_errno("get random bytes");
    return to_hex(random);
}

std::string new_id() {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    char prefix[24];
    std::snprintf(prefix, sizeof prefix, "%012llx",
                  static_cast<unsigned long long>(now / std::chrono::milliseconds(1)));
    return prefix + random_hex(6);
}

std::string utc_timestamp(std::chrono::system_clock::time_point time) {
    const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    char text[32];
    return {text, std::strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

}  // namespace grader
