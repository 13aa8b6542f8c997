#include "grader/compile/code_text.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Where the literal that `mark` opened just before `at` closes. One with a single mark also ends with its line.
std::size_t literal_end(std::string_view code, std::size_t at, std::string_view mark) {
    while (at < code.size() && !code.substr(at).starts_with(mark) && (mark.size() > 1 || code[at] != '\n')) {
        at += code[at] == '\\' ? 2 : 1;
    }
    return std::min(at, code.size());
}

}  // namespace

std::string bare_code(std::string_view code, bool hash_comments) {
    std::string bare(code);
    const auto blank = [&](std::size_t from, std::size_t to) {
        for (; from < std::min(to, bare.size()); ++from) bare[from] = bare[from] == '\n' ? '\n' : ' ';
        return from;
    };
    for (std::size_t at = 0; at < code.size();) {
        const std::string_view rest = code.substr(at);
        if (rest.starts_with(hash_comments ? "#" : "//")) {
            at = blank(at, code.find('\n', at));
        } else if (!hash_comments && rest.starts_with("/*")) {
            at = blank(at, std::min(code.find("*/", at + 2), code.size()) + 2);
        } else if (rest[0] == '"' || (rest[0] == '\'' && (at == 0 || !is_digit(code[at - 1])))) {
            const std::string_view mark = rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
            at = blank(at + mark.size(), literal_end(code, at + mark.size(), mark)) + mark.size();
        } else {
            ++at;
        }
    }
    return bare;
}

std::vector<Literal> literals_of(std::string_view bare) {
    std::vector<Literal> literals;
    for (std::size_t open = bare.find_first_of("\"'"); open != std::string_view::npos;) {
        // The insides are blank, so a quote that anything else follows opens nothing.
        std::size_t close = std::min(bare.find_first_not_of(" \n", open + 1), bare.size());
        if (close < bare.size() && bare[close] == bare[open]) literals.push_back({open + 1, close++});
        open = bare.find_first_of("\"'", close);
    }
    return literals;
}

bool has_literal(std::string_view code, bool hash_comments, bool (*test)(std::string_view)) {
    return std::ranges::any_of(literals_of(bare_code(code, hash_comments)),
                               [&](const Literal& literal) { return test(literal.text_in(code)); });
}

bool is_beyond_ascii(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; });
}

std::vector<std::string_view> tokens_of(std::string_view bare) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0; at < bare.size();) {
        std::size_t end = at + 1;
        while (is_identifier_character(bare[at]) && end < bare.size() && is_identifier_character(bare[end])) ++end;
        if (!is_space(bare[at])) tokens.push_back(bare.substr(at, end - at));
        at = end;
    }
    return tokens;
}

bool has_word(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_identifier_character(text[at - 1])) &&
            (end == text.size() || !is_identifier_character(text[end]))) {
            return true;
        }
    }
    return false;
}

bool has_any_word(std::string_view text, std::string_view words) {
    return std::ranges::any_of(split(words, ' '), [&](std::string_view word) { return has_word(text, word); });
}

}  // namespace grader
