#include "grader/mutate/edits/editor.hpp"

#include <algorithm>
#include <array>

#include "grader/base/text.hpp"

namespace grader::mutating {

void Editor::focus(const Expression& expression) {
    focus_ = expression.tokens;
    const Statement& statement = syntax.statements[expression.statement];
    first_line_ = statement.runs ? tokens[statement.tokens.begin].line : 0;
    last_line_ = statement.runs ? tokens[focus_.end - 1].line : 0;
}

void Editor::focus(const Statement& statement) {
    focus_ = statement.tokens;
    first_line_ = tokens[focus_.begin].line;
    last_line_ = tokens[focus_.end - 1].line;
}

Replacement Editor::replacement(Range range, std::string text) const {
    const std::size_t begin = tokens[range.begin].begin;
    if (begin > 0 && !text.empty() && is_identifier_character(syntax.text[begin - 1]) &&
        is_identifier_character(text[0]))
        text.insert(0, " ");
    return {begin, tokens[range.end - 1].end(), std::move(text)};
}

void Editor::add(Mutation::Kind kind, double cost, std::vector<Replacement> replacements) {
    const auto past = std::ranges::upper_bound(tokens, replacements[0].begin, {}, &Token::begin);
    const std::size_t line = past == tokens.begin() ? 1 : (past - 1)->line;
    mutations_.push_back({kind, cost, std::move(replacements), line, first_line_, last_line_});
}

void Editor::add(Mutation::Kind kind, double cost, Range range, std::string text) {
    if (range.begin < range.end && text != syntax.text_of(range))
        add(kind, cost, {replacement(range, std::move(text))});
}

int Editor::precedence(std::size_t token) const {
    static constexpr std::array<std::string_view, 11> levels = {
        "|| or", "&& and", "", "< <= > >= == != in is", "|", "^", "&", "<< >> >>>", "+ -", "* / // %", "**"};
    const Token& it = tokens[token];
    if (token <= focus_.begin || (it.kind != Token::Kind::Symbol && !it.among("and or in is"))) return 0;
    const Token& before = tokens[token - 1];
    const bool cast = before == ")" && tokens[token - 2].among("int long double float char");
    const bool prefix = (before.kind == Token::Kind::Symbol && !before.among("++ --")) ||
                        before.kind == Token::Kind::Open ||
                        (before.kind == Token::Kind::Keyword &&
                         !before.among("true false True False None null nullptr this") && it != "in");
    if (prefix || (cast && !rules.indented)) return 0;
    const auto level = std::ranges::find_if(levels, [&](std::string_view words) { return it.among(words); });
    return level == levels.end() ? 0 : static_cast<int>(level - levels.begin()) + 1;
}

bool Editor::ends_operand(std::size_t token, int level) const {
    const Token& it = tokens[token];
    const int own = precedence(token);
    return (own > 0 && own <= level) || it.among(assignments) ||
           it.among(", ; : ? return yield if else for lambda assert throw") || (it == "not" && level > logical);
}

Range Editor::left_of(std::size_t token) const {
    const int level = precedence(token);
    std::size_t at = token;
    while (at > focus_.begin && tokens[at - 1].kind != Token::Kind::Open && !ends_operand(at - 1, level)) {
        at = tokens[at - 1].kind == Token::Kind::Close ? tokens[at - 1].partner : at - 1;
    }
    return {at, token};
}

Range Editor::right_of(std::size_t token) const {
    const int level = precedence(token);
    std::size_t at = token + 1;
    while (at < focus_.end && tokens[at].kind != Token::Kind::Close && !ends_operand(at, level)) at = syntax.after(at);
    return {token + 1, at};
}

Range Editor::operand_at(std::size_t token) const {
    std::size_t at = syntax.after(token);
    while (at < focus_.end) {
        if (tokens[at].kind == Token::Kind::Open) {
            at = syntax.after(at);
        } else if (tokens[at].among(". -> ::") && tokens[at + 1].kind == Token::Kind::Name) {
            at += 2;
        } else {
            break;
        }
    }
    return {token, at};
}

bool Editor::is_target(Range operand) const {
    const Token& next = tokens[operand.end];
    if (operand.end < focus_.end && (next.among(assignments) || next.among("++ --"))) return true;
    if (operand.begin > focus_.begin) {
        const Token& before = tokens[operand.begin - 1];
        const bool read_into = before == ">>" && syntax.find(focus_, "cin") < focus_.end;
        if (before.among("++ -- for") || read_into || (before == "&" && precedence(operand.begin - 1) == 0))
            return true;
    }
    const std::size_t bracket = bracket_around(operand.begin);
    if (bracket != none) return bracket > 0 && tokens[bracket - 1] == "swap";
    const bool loop_head = focus_.begin > 0 && tokens[focus_.begin - 1] == "for";
    const std::size_t sign = syntax.find(focus_, loop_head ? "in" : "=");
    return rules.indented && operand.begin < sign && sign < focus_.end;
}

Variable::Element Editor::element_of(Range operand) const {
    using Element = Variable::Element;
    if (operand.size() == 0) return Element::Other;
    if (operand.size() > 2 && tokens[operand.begin] == "std") operand.begin += 2;
    const Token& first = tokens[operand.begin];
    if (first.kind == Token::Kind::Character) return Element::Character;
    if (first.kind == Token::Kind::Number) {
        return !first.text.starts_with("0x") && first.text.find_first_of(".eE") != std::string_view::npos
                   ? Element::Real
                   : Element::Integer;
    }
    if (first.among("sqrt pow log log2 log10 floor ceil fabs")) return Element::Real;
    if (first.among("len strlen abs min max sum int ord atoi") && tokens[operand.begin + 1] == "(")
        return Element::Integer;
    const std::size_t last = tokens[operand.end - 1] == ")" ? tokens[operand.end - 1].partner : operand.end;
    if (last > operand.begin + 2 && tokens[last - 2].among(". ->")) {
        const Token& member = tokens[last - 1];
        if (member.among("size length count index find indexOf nextInt nextLong parseInt min max abs"))
            return Element::Integer;
        const auto field = std::ranges::find(syntax.variables, member.text, &Variable::name);
        return field != syntax.variables.end() && field->rank == 0 ? field->element : Element::Other;
    }
    const Variable* variable = syntax.variable(first.text, operand.begin);
    if (variable == nullptr) return Element::Other;
    std::size_t indexes = 0;
    for (std::size_t at = operand.begin + 1; at < operand.end && tokens[at] == "["; at = syntax.after(at)) ++indexes;
    if (rules.indented && variable->function) return operand.size() > 1 ? Element::Integer : Element::Other;
    return indexes == variable->rank ? variable->element : Element::Other;
}

bool Editor::is_numeric(Range operand) const {
    const Variable::Element element = element_of(operand);
    return element == Variable::Element::Integer || element == Variable::Element::Real;
}

bool Editor::has_text_in(Range range) const {
    for (std::size_t at = range.begin; at < range.end; at = syntax.after(at)) {
        const Variable* variable = syntax.variable(tokens[at].text, at);
        const bool whole =
            variable != nullptr && !tokens[at + 1].among("[ . (") && !rules.indented &&
            (variable->rank > 0 || (variable->element == Variable::Element::Other && variable->type != "auto"));
        if (whole || tokens[at].kind == Token::Kind::String ||
            tokens[at].among("begin end rbegin rend substr to_string"))
            return true;
    }
    return false;
}

bool Editor::has_reals_in(Range range) const {
    for (std::size_t at = range.begin; at < range.end; ++at) {
        if (tokens[at].among("double float Math") || element_of(operand_at(at)) == Variable::Element::Real)
            return !rules.indented;
    }
    return false;
}

std::size_t Editor::bracket_around(std::size_t token) const {
    for (std::size_t at = token; at-- > focus_.begin;) {
        if (tokens[at].kind == Token::Kind::Open) return at;
        if (tokens[at].kind == Token::Kind::Close) at = tokens[at].partner;
    }
    return none;
}

bool Editor::needs_exact_type(std::size_t token) const {
    for (std::size_t at = bracket_around(token); at != none && at > 0 && tokens[at] != "["; at = bracket_around(at)) {
        if (tokens[at - 1].among("min max swap __gcd")) return !rules.indented;
    }
    return false;
}

std::vector<const Variable*> Editor::visible_at(std::size_t token) const {
    std::vector<const Variable*> visible;
    for (const Variable& one : syntax.variables) {
        if (one.scope.begin <= token && token < one.scope.end && syntax.variable(one.name, token) == &one)
            visible.push_back(&one);
    }
    std::ranges::stable_sort(visible, std::greater<>(),
                             [&](const Variable* one) { return one->token < token ? one->token : 0; });
    return visible;
}

}  // namespace grader::mutating
