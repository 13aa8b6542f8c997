#include "grader/base/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// The CP949 bytes of a few syllables, the family names 홍 and 황 among them, are also UTF-8 for rare Latin letters.
bool is_only_ambiguous_hangul(std::string_view utf8) {
    bool found = false;
    for (std::size_t at = 0; at < utf8.size(); ++at) {
        const auto lead = static_cast<unsigned char>(utf8[at]);
        if (lead < 0x80) continue;
        if (lead != 0xC8 || static_cast<unsigned char>(utf8[++at]) < 0xA1) return false;
        found = true;
    }
    return found;
}

/// To iconv the byte of a backslash in Shift_JIS is a yen sign, but to every compiler it is a backslash.
std::string with_ascii_signs(std::string text, const char* code_page) {
    for (const char* sign : {"\\", "~"}) {
        const std::string read = convert_to_utf8(sign, code_page).value_or(sign);
        if (read != sign) text = replace_all(text, read, sign);
    }
    return text;
}

std::optional<std::string> convert_between(std::string_view bytes, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string result(bytes.size() * 4 + 8, '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = result.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = result.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv(converter, nullptr, nullptr, &out, &out_left);  // Some encodings hold back their last letter.
    iconv_close(converter);
    if (in_left != 0) return std::nullopt;
    result.resize(result.size() - out_left);
    return result;
}

}  // namespace

std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* encoding) {
    return convert_between(bytes, encoding, "UTF-8");
}

std::optional<std::string> convert_from_utf8(std::string_view text, const char* encoding) {
    return convert_between(text, "UTF-8", encoding);
}

std::string checked_encoding(const std::string& name) {
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.'; };
    if (!name.empty() && name.size() <= 64 && std::ranges::all_of(name, is_plain) &&
        convert_to_utf8("", name.c_str())) {
        return name;
    }
    throw InputError("unknown_encoding", "unknown encoding " + quote(name) +
                                             "; name one that `iconv -l` lists, such as CP949, CP1252, CP1251 or GBK");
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

Decoded decode(std::string_view bytes, const std::string& stated, TextKind kind) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    const bool content = kind == TextKind::Content;
    std::optional<std::string> converted;
    if (const char* utf16 = content ? detect_utf16(bytes) : nullptr) converted = convert_to_utf8(bytes, utf16);
    if (converted) bytes = *converted;
    while (content && bytes.starts_with(bom)) bytes.remove_prefix(bom.size());
    const auto tidy = [&](std::string_view text) { return content ? with_unix_line_ends(text) : std::string(text); };
    if (is_utf8(bytes) && (content || !is_only_ambiguous_hangul(bytes))) return {tidy(bytes)};

    // An accented letter before a plain one is valid CP949 too, but no Korean text has only such rare syllables.
    const auto both_high = [](unsigned char first, unsigned char second) { return first >= 0xA1 && second >= 0xA1; };
    const bool may_be_korean = !content || std::ranges::adjacent_find(bytes, both_high) != bytes.end();
    for (const char* code_page :
         {stated.c_str(), may_be_korean ? "CP949" : "", content ? "CP1252" : "CP437", "ISO-8859-1"}) {
        const std::optional<std::string> text = *code_page == '\0' ? std::nullopt : convert_to_utf8(bytes, code_page);
        if (text) return {tidy(with_ascii_signs(*text, code_page)), code_page, code_page != stated};
    }
    return {tidy(to_valid_utf8(bytes))};
}

std::string assumption_about(std::string_view subject, std::string_view code_page, std::string_view stated) {
    return fmt::format("{} is not {}, and was assumed to be {}; if that is wrong, name its encoding (--encoding)",
                       subject, stated.empty() ? "UTF-8" : stated, code_page);
}

}  // namespace grader
