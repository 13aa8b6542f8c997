#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Converts from an iconv encoding such as "CP949"; nothing if the bytes are not valid in it.
std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* encoding);

/// The iconv name of the UTF-16 form that a file's first bytes show, by a BOM or by the zero bytes of ASCII text.
const char* detect_utf16(std::string_view start);

/// Turns CRLF and a lone CR into LF.
std::string with_unix_line_ends(std::string_view text);

/// Text as people save it (UTF-8 with or without a BOM, UTF-16, CP949 or else Latin-1; any line ends) as UTF-8 with LF.
std::string decode_text(std::string_view bytes);

}  // namespace grader
