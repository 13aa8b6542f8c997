#include <algorithm>
#include <utility>

#include "grader/base/text.hpp"
#include "grader/mutate/syntax/syntax.hpp"

namespace grader::mutating {
namespace {

constexpr std::size_t deepest_brackets = 100;

std::size_t quoted_length(std::string_view rest) {
    const bool triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
    const std::string_view quote = rest.substr(0, triple ? 3 : 1);
    for (std::size_t at = quote.size(); at < rest.size(); ++at) {
        if (rest.substr(at).starts_with(quote)) return at + quote.size();
        if (rest[at] == '\n' && !triple) return at;
        if (rest[at] == '\\') at += rest.substr(at + 1).starts_with("\r\n") ? 2 : 1;
    }
    return rest.size();
}

std::size_t number_length(std::string_view rest) {
    std::size_t at = 1;
    for (; at < rest.size(); ++at) {
        const bool exponent =
            (rest[at] == '-' || rest[at] == '+') && (rest[at - 1] | 32) == 'e' && (rest[1] | 32) != 'x';
        const bool separator = rest[at] == '\'' && at + 1 < rest.size() && is_digit(rest[at + 1]);
        if (!is_identifier_character(rest[at]) && rest[at] != '.' && !exponent && !separator) break;
    }
    return at;
}

std::size_t length_through(std::string_view rest, std::string_view closing, std::size_t from) {
    const std::size_t at = rest.find(closing, from);
    return at == std::string_view::npos ? rest.size() : at + closing.size();
}

/// Of the comment or the joined line end that starts `rest`; 0 if there is none.
std::size_t ignored_length(std::string_view rest, const LanguageRules& rules) {
    if (rest.starts_with(rules.indented ? "#" : "//")) return std::min(rest.find('\n'), rest.size());
    if (!rules.indented && rest.starts_with("/*")) return length_through(rest, "*/", 2);
    return rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") || rest.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

Token first_token(std::string_view rest, const LanguageRules& rules) {
    using Kind = Token::Kind;
    const char first = rest[0];
    if (is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]))) {
        return {Kind::Number, rest.substr(0, number_length(rest))};
    }
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_identifier_character) - rest.begin());
    const Token name{Kind::Name, rest.substr(0, word)};
    const char next = word < rest.size() ? rest[word] : ' ';
    if (!rules.indented && name == "R" && next == '"') {
        const std::string closing = ")" + std::string(rest.substr(2, rest.find('(') - 2)) + "\"";
        return {Kind::String, rest.substr(0, length_through(rest, closing, 2))};
    }
    if ((next == '"' || next == '\'') && (word == 0 || name.among("f r b u F R B rb br fr rf L u8"))) {
        return {next == '"' || rules.indented ? Kind::String : Kind::Character,
                rest.substr(0, word + quoted_length(rest.substr(word)))};
    }
    if (word > 0) return {name.among(rules.keywords) ? Kind::Keyword : Kind::Name, name.text};
    for (const std::size_t length : {3U, 2U}) {
        const Token symbol{Kind::Symbol, rest.substr(0, length)};
        if (symbol.among("<<= >>= <= >= == != += -= *= /= %= &= |= ^= << >> ->") ||
            symbol.among(rules.indented ? "**= //= ** // :=" : ">>> && || ++ -- ::")) {
            return symbol;
        }
    }
    const Token one{Kind::Symbol, rest.substr(0, 1)};
    return {one.among("( [ {") ? Kind::Open : one.among(") ] }") ? Kind::Close : Kind::Symbol, one.text};
}

}  // namespace

bool Token::among(std::string_view words) const {
    if (text.empty()) return false;
    for (std::size_t at = words.find(text); at != std::string_view::npos; at = words.find(text, at + 1)) {
        const std::size_t past = at + text.size();
        if ((at == 0 || words[at - 1] == ' ') && (past == words.size() || words[past] == ' ')) return true;
    }
    return false;
}

Tokens tokenize(std::string_view text, const LanguageRules& rules) {
    Tokens tokens;
    std::vector<std::size_t> open;
    std::size_t line = 1;
    bool starts_line = true;
    for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
        length = is_space(text[at]) ? 1 : ignored_length(text.substr(at), rules);
        starts_line = starts_line || text[at] == '\n';
        if (length == 0) {
            Token token = first_token(text.substr(at), rules);
            token.begin = at;
            token.line = line;
            token.starts_line = std::exchange(starts_line, false);
            if (token.kind == Token::Kind::Open) open.push_back(tokens.size());
            if (token.kind == Token::Kind::Close) {
                if (open.empty() || open.size() > deepest_brackets) return {};
                token.partner = open.back();
                tokens.at(open.back()).partner = tokens.size();
                open.pop_back();
            }
            tokens.push_back(token);
            length = token.text.size();
        }
        line += static_cast<std::size_t>(std::ranges::count(text.substr(at, length), '\n'));
    }
    if (!open.empty()) return {};
    tokens.push_back({.begin = text.size(), .line = line, .starts_line = true});
    return tokens;
}

}  // namespace grader::mutating
