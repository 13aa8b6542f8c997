#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/base/text.hpp"

namespace grader {

/// Code with C's comments, or else Python's, with comments and the insides of literals turned into spaces. Every other
/// byte keeps its place. Approximate: good for guesses and hints.
std::string bare_code(std::string_view code, bool hash_comments = false);

/// A string or character literal, by its place in the code.
struct Literal {
    std::size_t start;  ///< Just past the opening quote.
    std::size_t end;    ///< At the closing quote.

    [[nodiscard]] std::string_view text_in(std::string_view code) const { return code.substr(start, end - start); }
};

std::vector<Literal> literals_of(std::string_view bare);

/// Whether a string or character in the code passes `test`.
bool has_literal(std::string_view code, bool hash_comments, bool (*test)(std::string_view));

bool is_beyond_ascii(std::string_view text);

/// Identifiers, numbers and single other characters.
std::vector<std::string_view> tokens_of(std::string_view bare);

/// Whether `word` appears with no identifier character beside it.
bool has_word(std::string_view text, std::string_view word);

/// Likewise for any of a list that is separated by spaces.
bool has_any_word(std::string_view text, std::string_view words);

}  // namespace grader
