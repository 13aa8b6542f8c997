#include "grader/base/text.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>

namespace grader {
namespace {

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == right[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// Removes the leading run of digits and returns it without its leading zeros.
std::string_view take_number(std::string_view& text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string_view number = text.substr(0, end);
    text.remove_prefix(end);
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    return number;
}

char32_t code_point(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character[0]);
    char32_t code = character.size() == 1 ? lead : lead & (0x7F >> character.size());
    for (const unsigned char byte : character.substr(1)) code = code << 6 | (byte & 0x3F);
    return code;
}

bool is_invisible(char32_t code) {
    return (code >= 0x80 && code <= 0xA0) || code == 0xAD || code == 0x61C || (code >= 0x2000 && code <= 0x200F) ||
           (code >= 0x2028 && code <= 0x202F) || (code >= 0x205F && code <= 0x206F) || code == 0x3000 ||
           code == 0x3164 || code == 0xFEFF;
}

std::string escape_invisible(std::string_view text, bool keep_layout) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        text.remove_prefix(character.size());
        const char32_t code = code_point(character);
        char escape[12];
        if (code == '\n' || code == '\t') {
            result += keep_layout ? character : code == '\n' ? "\\n" : "\\t";
        } else if (code == '\r') {
            result += "\\r";
        } else if (length == 0 || code < ' ' || code == 0x7F) {
            result.append(escape, std::snprintf(escape, sizeof escape, "\\x%02x", static_cast<unsigned>(code)));
        } else if (is_invisible(code)) {
            result.append(escape, std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned>(code)));
        } else {
            result += character;
        }
    }
    return result;
}

}  // namespace

bool is_number(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::string count_in_words(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string to_lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        pieces.push_back(text.substr(0, end));
    }
    pieces.push_back(text);
    return pieces;
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_space));
    }
    return words;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
    std::string result;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) result += separator;
        result += piece;
    }
    return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

bool natural_less(std::string_view left, std::string_view right) {
    std::string_view a = left;
    std::string_view b = right;
    while (!a.empty() && !b.empty()) {
        if (is_digit(a[0]) && is_digit(b[0])) {
            const std::string_view x = take_number(a);
            const std::string_view y = take_number(b);
            if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
        } else if (a[0] != b[0]) {
            return a.substr(0, 1) < b.substr(0, 1);
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() == b.empty() ? left < right : a.empty();
}

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
    const std::string typed = to_lower(word.substr(0, 256));
    std::size_t best = std::max<std::size_t>(2, typed.size() / 3) + 1;
    std::optional<std::string> found;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(typed, to_lower(candidate));
        if (distance >= best) continue;
        best = distance;
        found = candidate;
    }
    return found;
}

std::size_t utf8_length(std::string_view text) {
    if (text.empty()) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    for (const unsigned char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
    }
    const char32_t code = code_point(text.substr(0, length));
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || (code >= 0xD800 && code <= 0xDFFF) || code > 0x10FFFF ? 0 : length;
}

bool is_utf8(std::string_view text) {
    while (const std::size_t length = utf8_length(text)) text.remove_prefix(length);
    return text.empty();
}

std::string to_valid_utf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        result += length == 0 ? "\uFFFD" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string shorten(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    for (int back = 0; back < 3 && limit > 0 && (text[limit] & 0xC0) == 0x80; ++back) --limit;
    return std::string(text.substr(0, limit)) + "…";
}

std::string printable(std::string_view text) {
    return escape_invisible(text, true);
}

std::string printable_line(std::string_view text) {
    return escape_invisible(text, false);
}

std::string quote(std::string_view text) {
    return "'" + printable_line(shorten(text, 200)) + "'";
}

std::string shell_word(std::string_view text) {
    const bool plain = !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
        return is_digit(c) || is_letter(c) || std::string_view("_-./:+,@%").find(c) != std::string_view::npos;
    });
    return plain ? std::string(text) : "'" + replace_all(text, "'", "'\\''") + "'";
}

}  // namespace grader
