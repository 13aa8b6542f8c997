#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Converts from an iconv encoding such as "CP949"; nothing if the bytes are not valid in it.
std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* encoding);

/// The way back; nothing if the encoding lacks one of the characters.
std::optional<std::string> convert_from_utf8(std::string_view text, const char* encoding);

/// Returns `name` if iconv knows it. Otherwise throws InputError("unknown_encoding").
std::string checked_encoding(const std::string& name);

/// The iconv name of the UTF-16 form that a file's first bytes show, by a BOM or by the zero bytes of ASCII text.
const char* detect_utf16(std::string_view start);

/// Turns CRLF and a lone CR into LF.
std::string with_unix_line_ends(std::string_view text);

/// Windows writes a file's content and a name in a zip in different code pages.
enum class TextKind { Content, Name };

struct Decoded {
    std::string text;       ///< UTF-8.
    std::string code_page;  ///< What it was converted from; empty if it was Unicode.
    bool assumed = false;   ///< Nobody stated that code page, so the user must be told: see assumption_about.
};

/// Bytes that are neither UTF-8 nor UTF-16 are read in the `stated` encoding. If there is none, or they are not valid
/// in it, a Korean or else a Western Windows is assumed. Content also loses its BOM and gets LF line ends.
Decoded decode(std::string_view bytes, const std::string& stated = {}, TextKind kind = TextKind::Content);

inline std::string decode_text(std::string_view bytes, const std::string& stated = {}) {
    return decode(bytes, stated).text;
}

/// A warning that `subject`, such as "the roster", was read in an assumed code page, and how to correct that.
std::string assumption_about(std::string_view subject, std::string_view code_page, std::string_view stated);

}  // namespace grader
