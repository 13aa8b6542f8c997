// Edits of numbers, characters and strings.

#include <algorithm>
#include <cctype>
#include <set>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {
namespace {

constexpr std::size_t most_other_literals = 6;

/// The program's other literals of the same kind, nearest first.
Words other_literals(const Editor& editor, std::size_t at) {
    Words others;
    const Token& token = editor.tokens[at];
    for (std::size_t distance = 1; distance < 400 && others.size() < most_other_literals; ++distance) {
        for (const std::size_t index : {at - distance, at + distance}) {
            if (index >= editor.tokens.size()) continue;
            const Token& other = editor.tokens[index];
            if (other.kind != token.kind || other == token.text || other.among("0 1") || has_text(other.text, ".h"))
                continue;
            if (token.kind == Token::Kind::Number && is_number(token.text) != is_number(other.text)) continue;
            if (std::ranges::count(token.text, '%') != std::ranges::count(other.text, '%')) continue;
            if (std::ranges::count(others, other.text) == 0) others.emplace_back(other.text);
        }
    }
    return others;
}

void edit_size(Editor& editor, Range range) {
    const std::string text = editor.syntax.text_of(range);
    const std::optional<std::int64_t> size = parse_integer<std::int32_t>(text);
    const auto enlarge = [&](double cost, const std::string& larger) {
        editor.add(Mutation::Kind::Enlarge, cost, range, larger);
    };
    enlarge(3, size ? std::to_string(*size + 1) : text + " + 1");
    const std::string factor = range.size() == 1 ? text : "(" + text + ")";
    enlarge(3.6, size ? std::to_string(*size * 2 + 2) : "2 * " + factor);
    if (!size || *size < 5'000'000) enlarge(4, size ? std::to_string(*size * 10 + 10) : "10 * " + factor);
    if (size && *size < 10'000) enlarge(4.6, std::to_string(*size * 100 + 100));
}

void edit_number(Editor& editor, const Expression& expression, std::size_t at) {
    const std::string text(editor.tokens[at].text);
    const Token& before = editor.tokens[at - (at > 0 ? 1 : 0)];
    const bool negative = before == "-" && editor.precedence(at - 1) == 0 && at > expression.tokens.begin;
    const Range range{negative ? at - 1 : at, at + 1};
    const auto add = [&](double cost, std::string number) {
        editor.add(Mutation::Kind::Constant, cost, range, std::move(number));
    };
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::string suffix = text.substr(digits);
    const std::optional<std::int64_t> magnitude =
        parse_integer<std::int64_t>(text.substr(0, std::min<std::size_t>(digits, 18)));
    if (!magnitude || digits > 18 || suffix.find_first_not_of("uUlL") != std::string::npos) {
        if (const std::size_t exponent = text.find('e'); exponent != std::string::npos && !text.starts_with("0x")) {
            const int power = parse_integer<std::int16_t>(text.substr(exponent + 1)).value_or(0);
            for (const int other : {power + 1, power - 1, power * 2})
                add(2.8, (negative ? "-" : "") + text.substr(0, exponent + 1) + std::to_string(other));
        }
        for (const char* number : {"0", "1"}) add(3.8, number);
        return;
    }
    const std::int64_t value = negative ? -*magnitude : *magnitude;
    const bool exact = editor.needs_exact_type(at) || editor.rules.strict_types;
    const auto add_value = [&](double cost, std::int64_t other) {
        const bool too_wide = exact && suffix.empty() && std::abs(other) > 2'147'483'647;
        if (!too_wide && (other >= 0 || !editor.tokens[range.begin - (range.begin > 0 ? 1 : 0)].among("- + [") ||
                          (editor.rules.indented && before != "-" && before != "+"))) {
            add(cost, std::to_string(other) + suffix);
        }
    };
    for (const int step : {1, -1}) add_value(1.8, value + step);
    for (const int step : {2, -2}) add_value(3.8, value + step);
    for (const int small : {0, 1}) add_value(3.3, small);
    add_value(3.6, -value);
    add_value(4.2, -1);
    if (*magnitude > 2 && digits < 18) {
        add_value(3, value * 10);
        add_value(3.6, value * 2);
        add_value(4.6, value / 2);
    }
    if (*magnitude >= 100) add_value(3.2, value / 10);
    const bool initial = before == "=" || negative || expression.role != Expression::Role::Condition;
    if (initial && range.size() + 2 >= expression.tokens.size()) {
        // The start of a running minimum or maximum.
        for (const std::int64_t bound : {2'000'000'000LL, -2'000'000'000LL})
            add_value(*magnitude >= 100 ? 3 : 4, bound);
        if (editor.rules.indented) add(*magnitude >= 100 ? 3 : 4.4, value < 0 ? "-10**18" : "10**18");
    }
    const bool real_division =
        (before == "/" || editor.tokens[at + 1] == "/") && !editor.rules.indented && !exact && suffix.empty();
    if (real_division && editor.bracket_around(at) == none) add(2.4, std::to_string(value) + ".0");
    for (const std::string& other : other_literals(editor, at)) {
        if (!exact || other.size() < 10) add(4, other);
    }
    std::size_t count = 0;
    for (const Variable* other : editor.visible_at(at)) {
        const bool fits = other->element == Variable::Element::Integer && other->rank == 0 && !other->function &&
                          (!exact || other->type == "int") && (!editor.rules.strict_types || !other->unset);
        if (fits && expression.role != Expression::Role::Constant && ++count <= 8)
            add(3.9 + 0.08 * static_cast<double>(count), std::string(other->name));
    }
}

void edit_character(Editor& editor, std::size_t at) {
    const std::string text(editor.tokens[at].text);
    const auto add = [&](double cost, std::string other) {
        editor.add(Mutation::Kind::Constant, cost, {at, at + 1}, std::move(other));
    };
    if (editor.tokens[at].kind == Token::Kind::Character) {
        for (const std::string& other : other_literals(editor, at)) add(3.2, other);
        for (const char* other : {"' '", "'\\n'", "'\\0'"}) add(3.8, other);
    }
    if (text.size() != 3 || !is_identifier_character(text[1]) || (text[1] & 0x80) != 0) return;
    for (const int code : {text[1] + 1, text[1] - 1, text[1] ^ 32}) {
        const auto other = static_cast<char>(code);
        if (is_letter(other) || is_digit(other)) add(3, {text[0], other, text[2]});
    }
}

/// The conversions of printf and scanf, and the precision in a format of Python's.
void edit_format(Editor& editor, std::size_t at) {
    const std::string text(editor.tokens[at].text);
    for (std::size_t begin = text.find_first_of("%:"); begin != std::string::npos;
         begin = text.find_first_of("%:", begin + 1)) {
        const std::size_t end = text.find_first_not_of("0123456789.-lh", begin + 1);
        if (end == std::string::npos || !has_text("dfgeciusx", text.substr(end, 1)) ||
            (text[begin] == ':' && (!editor.rules.indented || text[end + 1] != '}')))
            continue;
        const auto add = [&](double cost, const std::string& conversion) {
            editor.add(Mutation::Kind::Text, cost, {at, at + 1},
                       text.substr(0, begin + 1) + conversion + text.substr(end + 1));
        };
        if (has_text("fge", text.substr(end, 1))) {
            for (const char* other : {".2f", ".1f", ".3f", "f", "lf", ".0f", ".4f", ".6f", ".10f", "g", "d"})
                add(2.8, other);
        } else if (text[end] != 's') {
            for (const char* other : {"d", "lld", "02d", "c", "f"}) add(3, other);
        }
        if (text[end] == 'c')
            editor.add(Mutation::Kind::Text, 2.8, {at, at + 1}, text.substr(0, begin) + " " + text.substr(begin));
        if (text[end] == 's') add(3, "[^\\n]");
    }
}

void edit_string(Editor& editor, std::size_t at) {
    const std::string text(editor.tokens[at].text);
    const std::size_t open = text.find_first_of("\"'") + 1;
    if (text.size() <= open || text.size() > 200 || text.ends_with("\"\"\"") || text.ends_with("'''")) return;
    const std::string body = text.substr(open, text.size() - open - 1);
    const auto add = [&](double cost, const std::string& other) {
        editor.add(Mutation::Kind::Text, cost, {at, at + 1}, text.substr(0, open) + other + text.back());
    };
    for (const std::string& other : other_literals(editor, at))
        editor.add(Mutation::Kind::Text, 3.4, {at, at + 1}, other);
    for (const std::string_view end : {"\\n", " "}) {
        add(3.2, body.ends_with(end) ? body.substr(0, body.size() - end.size()) : body + std::string(end));
        add(3.8, body.starts_with(end) ? body.substr(end.size()) : std::string(end) + body);
    }
    if (!has_text(body, "%") && !has_text(body, "{")) {
        add(3.6, "");
        if (!has_text(body, "\\")) add(4, to_lower(body));
    }
    edit_format(editor, at);
}

}  // namespace

void edit_literals(Editor& editor, const Expression& expression) {
    const Range range = expression.tokens;
    if (expression.role == Expression::Role::Size) return edit_size(editor, range);
    for (std::size_t at = range.begin; at < range.end; ++at) {
        const Token::Kind kind = editor.tokens[at].kind;
        if (kind == Token::Kind::Number) edit_number(editor, expression, at);
        if (kind == Token::Kind::Character || kind == Token::Kind::String) edit_character(editor, at);
        if (kind == Token::Kind::String) edit_string(editor, at);
    }
}

}  // namespace grader::mutating
