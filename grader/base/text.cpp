#include "grader/base/text.hpp"

#include <utf8proc.h>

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

/// Of the character that starts `text`; negative if that is not valid UTF-8.
int code_point(std::string_view text) {
    utf8proc_int32_t code = -1;
    utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    return code;
}

/// Controls, format characters, every space but the plain one, the Hangul filler, and two codes that XML forbids.
bool is_invisible(int code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF && code != ' ') || code == 0x3164 ||
           code == 0xFFFE || code == 0xFFFF;
}

std::string escape_invisible(std::string_view text, std::u32string_view kept) {
    std::string result;
    for (std::string_view character; !(character = first_character(text)).empty();
         text.remove_prefix(character.size())) {
        const int code = code_point(character);
        if (code >= 0 && (!is_invisible(code) || kept.find(code) != std::u32string_view::npos)) {
            result += character;
        } else if (code == '\n' || code == '\t' || code == '\r') {
            result += code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r";
        } else {
            char escape[12];
            const char* form = code < 0x80 ? "\\x%02x" : code <= 0xFFFF ? "\\u%04x" : "\\U%08x";
            result.append(escape, std::snprintf(escape, sizeof escape, form, code < 0 ? character[0] & 0xFF : code));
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

std::string first_few(std::span<const std::string> names) {
    constexpr std::size_t most = 3;
    if (names.size() <= most) return join(names, ", ");
    return join(names.first(most), ", ") + " and " + std::to_string(names.size() - most) + " more";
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
    utf8proc_int32_t code = 0;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    return std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes, std::ssize(text), &code), 0);
}

std::string_view first_character(std::string_view text) {
    return text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
}

std::size_t character_start(std::string_view text, std::size_t at) {
    for (std::size_t back = 1; back <= std::min<std::size_t>(at, 3); ++back) {
        if (utf8_length(text.substr(at - back)) > back) return at - back;
    }
    return at;
}

std::size_t columns_taken_by(std::string_view text) {
    std::size_t width = 0;
    for (; !text.empty(); text.remove_prefix(first_character(text).size()))
        width += utf8proc_charwidth(code_point(text));
    return width;
}

bool is_utf8(std::string_view text) {
    while (const std::size_t length = utf8_length(text)) text.remove_prefix(length);
    return text.empty();
}

std::string to_valid_utf8(std::string_view text) {
    std::string result;
    for (; !text.empty(); text.remove_prefix(first_character(text).size())) {
        result += utf8_length(text) == 0 ? "\uFFFD" : first_character(text);
    }
    return result;
}

std::string shorten(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    return std::string(text.substr(0, character_start(text, limit))) + "…";
}

std::string printable(std::string_view text) {
    return escape_invisible(text, U"\n\t\u2005");
}

std::string printable_data(std::string_view text) {
    return escape_invisible(text, U"\n\t");
}

std::string printable_line(std::string_view text) {
    return escape_invisible(text, U"\u2005");
}

std::string readable(std::string_view text) {
    return escape_invisible(text, U"\n\t\u00A0\u200C\u200D\u2005\u3000");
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

std::string word_to_paste(std::string_view text) {
    if (printable_line(text) == text) return shell_word(text);
    std::string word = "$'";
    for (std::string_view character; !(character = first_character(text)).empty();
         text.remove_prefix(character.size())) {
        if (character != "'" && character != "\\" && printable_line(character) == character) {
            word += character;
            continue;
        }
        for (const char byte : character) {
            char escape[5];
            word.append(escape, std::snprintf(escape, sizeof escape, "\\%03o", byte & 0xFF));
        }
    }
    return word + "'";
}

}  // namespace grader
