#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// Space and \t\n\v\f\r, in any locale.
constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// ASCII only.
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// In any of the programming languages.
constexpr bool is_identifier_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (c & 0x80) != 0;
}

inline bool has_text(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// One or more digits, and nothing else.
bool is_number(std::string_view text);

/// Nothing unless all of the text is an integer that fits the type.
template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// As in "1 file" and "2 files".
std::string count_in_words(std::size_t count, std::string_view noun);

std::string_view trim(std::string_view text);

/// Lowers ASCII letters only.
std::string to_lower(std::string_view text);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The pieces between runs of white space.
std::vector<std::string> split_words(std::string_view text);

std::string join(std::span<const std::string> pieces, std::string_view separator);

/// As in "a, b, c and 12 more".
std::string first_few(std::span<const std::string> names);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Orders runs of digits by value: "2" before "10".
bool natural_less(std::string_view left, std::string_view right);

/// The candidate closest to a mistyped word, if any is close.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);

/// The length of the valid UTF-8 character that starts `text`, or 0 if there is none.
std::size_t utf8_length(std::string_view text);

/// The character that starts `text`, or its first byte if that is not valid UTF-8.
std::string_view first_character(std::string_view text);

/// Where the character that holds the byte `at` starts.
std::size_t character_start(std::string_view text, std::size_t at);

/// On a terminal, where Hangul takes two columns a character. `text` is printable.
std::size_t columns_taken_by(std::string_view text);

bool is_utf8(std::string_view text);

/// Replaces each byte that is not valid UTF-8 with U+FFFD.
std::string to_valid_utf8(std::string_view text);

/// At most `limit` bytes, cut between characters, with "…" added if anything was cut.
std::string shorten(std::string_view text, std::size_t limit);

/// Safe for a terminal: control characters other than tab and line feed, invalid bytes and invisible Unicode
/// characters become escapes such as \x1b and \u200b. U+2005 stays, as BaekjoonHub writes it for each space of a path.
std::string printable(std::string_view text);

/// As printable(), for a program's input or output, where no other character may pass for a space.
std::string printable_data(std::string_view text);

/// As printable(), with tabs and line feeds escaped too.
std::string printable_line(std::string_view text);

/// As printable(), but keeping the wide space and the joiners that people's names are written with.
std::string readable(std::string_view text);

/// A user's text inside a message: shortened, printable on one line, in single quotes.
std::string quote(std::string_view text);

/// One word for a POSIX shell, quoted only if it must be.
std::string shell_word(std::string_view text);

/// The same for a command that is shown: it is printable, in $'...' if need be, and gives back these bytes when pasted.
std::string word_to_paste(std::string_view text);

}  // namespace grader
