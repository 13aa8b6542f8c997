#include "grader/base/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "grader/base/text.hpp"

namespace grader {

std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string result(bytes.size() * 3 + 4, '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = result.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = result.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left != 0) return std::nullopt;
    result.resize(result.size() - out_left);
    return result;
}

const char* detect_utf16(std::string_view start) {
    if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
    start = start.substr(0, 512);
    const std::size_t units = start.size() / 2;
    if (units < 2 || start.size() % 2 != 0) return nullptr;
    const auto is_text = [](char c) { return is_space(c) || (c > ' ' && c < 0x7F); };
    std::size_t little = 0;
    std::size_t big = 0;
    for (std::size_t i = 0; i < start.size(); i += 2) {
        little += is_text(start[i]) && start[i + 1] == '\0';
        big += start[i] == '\0' && is_text(start[i + 1]);
    }
    return little * 2 > units ? "UTF-16LE" : big * 2 > units ? "UTF-16BE" : nullptr;
}

std::string with_unix_line_ends(std::string_view text) {
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::string decode_text(std::string_view bytes) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    std::optional<std::string> converted;
    if (const char* utf16 = detect_utf16(bytes)) converted = convert_to_utf8(bytes, utf16);
    if (converted) bytes = *converted;
    while (bytes.starts_with(bom)) bytes.remove_prefix(bom.size());
    if (is_utf8(bytes)) return with_unix_line_ends(bytes);
    // An accented letter before a plain one is valid CP949 too, but no Korean text has only such rare syllables.
    const auto both_high = [](unsigned char first, unsigned char second) { return first >= 0xA1 && second >= 0xA1; };
    const bool korean = std::adjacent_find(bytes.begin(), bytes.end(), both_high) != bytes.end();
    for (const char* encoding : {korean ? "CP949" : "CP1252", "CP1252", "ISO-8859-1"}) {
        if (const auto text = convert_to_utf8(bytes, encoding)) return with_unix_line_ends(*text);
    }
    return with_unix_line_ends(to_valid_utf8(bytes));
}

}  // namespace grader
