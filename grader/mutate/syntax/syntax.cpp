#include "grader/mutate/syntax/syntax.hpp"

#include <algorithm>

#include "grader/compile/code_text.hpp"

namespace grader::mutating {

std::string Syntax::text_of(Range range) const {
    if (range.begin >= range.end) return "";
    return std::string(text.substr(tokens[range.begin].begin, tokens[range.end - 1].end() - tokens[range.begin].begin));
}

std::size_t Syntax::after(std::size_t token) const {
    return (tokens[token].kind == Token::Kind::Open ? tokens[token].partner : token) + 1;
}

std::size_t Syntax::find(Range range, std::string_view words) const {
    while (range.begin < range.end && !tokens[range.begin].among(words)) range.begin = after(range.begin);
    return std::min(range.begin, range.end);
}

std::vector<Range> Syntax::list_in(Range range) const {
    std::vector<Range> pieces;
    while (range.begin < range.end) {
        const std::size_t comma = find(range, ",");
        if (comma > range.begin) pieces.push_back({range.begin, comma});
        range.begin = comma + 1;
    }
    return pieces;
}

const Variable* Syntax::variable(std::string_view name, std::size_t at) const {
    const Variable* innermost = nullptr;
    for (auto [named, end] = variables_by_name.equal_range(name); named != end; ++named) {
        const Variable& one = variables[named->second];
        if (at < one.scope.begin || at >= one.scope.end) continue;
        if (innermost == nullptr || one.scope.size() < innermost->scope.size()) innermost = &one;
    }
    return innermost;
}

std::size_t Syntax::enclosing(std::size_t statement, Statement::Kind kind) const {
    for (std::size_t at = statements[statement].parent; at != none; at = statements[at].parent) {
        if (statements[at].kind == kind) return at;
        if (statements[at].kind == Statement::Kind::Function) break;
    }
    return none;
}

std::size_t Syntax::gap_after(std::size_t token) const {
    const std::size_t end = tokens[token].end();
    const std::string_view between = text.substr(end, tokens[token + 1].begin - end);
    const std::size_t line_end = between.find_first_of("\r\n");
    return line_end == std::string_view::npos || has_text(between.substr(0, line_end), "/*") ? end : end + line_end;
}

std::string Syntax::indent_of(std::size_t token) const {
    const std::string_view line = text.substr(text.rfind('\n', tokens[token].begin) + 1);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::size_t Syntax::add_statement(Statement::Kind kind, std::size_t begin, std::size_t parent, bool runs) {
    if (parent != none) statements[parent].children.push_back(statements.size());
    statements.push_back({.kind = kind, .tokens = {begin, begin}, .parent = parent, .runs = runs});
    return statements.size() - 1;
}

Syntax parse(std::string_view text, const LanguageRules& rules) {
    Syntax syntax{text, &rules, tokenize(text, rules)};
    if (syntax.tokens.size() > 1) (rules.indented ? parse_indentation : parse_braces)(syntax);
    for (std::size_t i = 0; i < syntax.variables.size(); ++i)
        syntax.variables_by_name.emplace(syntax.variables[i].name, i);
    return syntax;
}

}  // namespace grader::mutating
