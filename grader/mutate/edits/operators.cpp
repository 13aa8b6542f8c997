// Edits of operators, and of how they group their operands.

#include <array>

#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {
namespace {

constexpr auto operator_swaps = std::to_array<TokenSwap>({
    {"<", "<=", 1},    {">", ">=", 1},    {"<", ">", 2},     {"<=", ">=", 2},   {"==", "!=", 2},    {"==", ">=", 2.3},
    {"==", "<=", 2.3}, {"<", ">=", 2.8},  {">", "<=", 2.8},  {"!=", "<", 2.8},  {"!=", ">", 2.8},   {"==", "<", 3.2},
    {"==", ">", 3.2},  {"!=", "<=", 4},   {"!=", ">=", 4},   {"&&", "||", 1.8}, {"and", "or", 1.8}, {"+", "-", 2},
    {"*", "+", 3},     {"*", "/", 3},     {"/", "%", 2.8},   {"*", "-", 4.2},   {"/", "-", 4.5},    {"/", "+", 4.8},
    {"%", "*", 4.5},   {"%", "-", 4.8},   {"&", "|", 2.5},   {"^", "|", 3},     {"^", "&", 3},      {"<<", ">>", 3},
    {"+=", "-=", 2.3}, {"+=", "*=", 3.2}, {"*=", "/=", 3.5}, {"/=", "%=", 3},   {"/=", "-=", 4},    {"|=", "&=", 3},
    {"|=", "^=", 3},   {"++", "--", 2.5}, {"+=", "=", 2.3},  {"-=", "=", 3.5},  {"*=", "=", 3.8},   {"|=", "=", 4.5},
});

bool is_stream_operator(const Editor& editor, const Expression& expression, std::size_t at) {
    return !editor.rules.indented && editor.tokens[at].among("<< >>") && editor.bracket_around(at) == none &&
           expression.role != Expression::Role::Value && editor.syntax.find(expression.tokens, assignments) > at;
}

/// Whether the compiler is likely to take the operator `to` between these operands.
bool operator_fits(const Editor& editor, const Expression& expression, std::size_t at, const Token& to) {
    const Token& from = editor.tokens[at];
    if (from.among("&& || and or ++ --")) return true;
    const Range left = editor.left_of(at);
    const Range right = editor.right_of(at);
    if (editor.rules.indented)
        return from != "=" || (editor.bracket_around(at) == none && left.begin == expression.tokens.begin &&
                               editor.syntax.variable(editor.tokens[left.begin].text, at) != nullptr);
    if (from.among("== !=") && to.among("== !=")) return true;
    if (editor.has_text_in(left) || editor.has_text_in(right))
        return from.among("< <= > >=") || (from == "+=" && to == "=" && !editor.rules.strict_types);
    if (from == "=") {
        const Variable* variable = editor.syntax.variable(editor.tokens[left.begin].text, at);
        if (!editor.is_numeric(left) || (editor.rules.strict_types && variable != nullptr && variable->unset))
            return false;
    }
    if (from.among("== !=") && editor.rules.strict_types && !editor.is_numeric(left) && !editor.is_numeric(right))
        return false;
    return !to.among("% %= |=") || !editor.has_reals_in(expression.tokens);
}

void swap_operator(Editor& editor, const Expression& expression, std::size_t at) {
    const Token& token = editor.tokens[at];
    if (editor.precedence(at) == 0 && !token.among(assignments) && !token.among("++ --")) return;
    for (const TokenSwap& swap : operator_swaps) {
        if (token != swap.one && token != swap.other) continue;
        Token to{.text = token == swap.one ? swap.other : swap.one};
        if (editor.rules.indented && to.among("/ /=")) to.text = to == "/" ? "//" : "//=";
        if (!operator_fits(editor, expression, at, to)) continue;
        editor.add(Mutation::Kind::Operator, swap.cost + (token == "=" ? 0.7 : 0), {at, at + 1}, std::string(to.text));
    }
    if (editor.rules.strict_types) return;
    if (token == "=" && expression.role == Expression::Role::Condition && !editor.rules.indented)
        editor.add(Mutation::Kind::Operator, 1, {at, at + 1}, "==");
    if (token == "==" && expression.role == Expression::Role::Action &&
        editor.operand_at(expression.tokens.begin).end == at) {
        editor.add(Mutation::Kind::Operator, 1, {at, at + 1}, "=");
    }
}

/// Drops an operand, exchanges the two, or brackets them.
void regroup(Editor& editor, const Expression& expression, std::size_t at) {
    const int level = editor.precedence(at);
    const Range left = editor.left_of(at);
    const Range right = editor.right_of(at);
    if (level == 0 || left.size() == 0 || right.size() == 0 || editor.tokens[at].among("in is")) return;
    const Range both{left.begin, right.end};
    const std::string first = editor.syntax.text_of(left);
    const std::string second = editor.syntax.text_of(right);
    const std::string between = editor.syntax.text_of(both).substr(
        first.size(), editor.tokens[right.begin].begin - editor.tokens[at - 1].end());
    const bool is_logical = level <= Editor::logical;
    const auto add = [&](double cost, Range range, std::string text) {
        editor.add(Mutation::Kind::Operand, cost, range, std::move(text));
    };
    if (level == Editor::comparing) {
        // `a < b < c` does not mean in C what it means in mathematics.
        if (editor.rules.indented || right.end >= expression.tokens.end || editor.precedence(right.end) != level)
            return;
        return add(1, right, second + " && " + second);
    }
    const bool plain =
        is_logical || editor.rules.indented || (!editor.has_text_in(both) && !editor.needs_exact_type(at));
    if (plain || editor.tokens[at] == "-")
        add(is_logical ? 2.6 : right.size() == 1 && second == "1" ? 1.5 : 3.2, both, first);
    if (plain) add(is_logical ? 2.6 : 3.8, both, second);
    if (editor.tokens[at].among("- / // % ** <<") && plain) add(3.2, both, second + between + first);
    if (editor.tokens[at].among("+ and &&") && (editor.rules.indented || is_logical))
        add(is_logical ? 4.5 : 3.4, both, second + between + first);
    // A looser operator beside this one: (a + b) * c for a + b * c, and the same on the right.
    const auto groups_with = [&](std::size_t other) {
        const int own = editor.precedence(other);
        return plain && own > 0 && own <= level && (own <= Editor::logical) == is_logical && own != Editor::comparing &&
               !is_stream_operator(editor, expression, other) &&
               (editor.tokens[other] != editor.tokens[at].text || editor.tokens[at].among("- / //"));
    };
    const auto bracket = [&](Range range) { add(3, range, "(" + editor.syntax.text_of(range) + ")"); };
    if (left.begin > expression.tokens.begin && groups_with(left.begin - 1) &&
        editor.precedence(left.begin - 1) < level) {
        bracket({editor.left_of(left.begin - 1).begin, at});
    }
    if (right.end < expression.tokens.end && groups_with(right.end)) bracket({at + 1, editor.right_of(right.end).end});
    if (editor.tokens[at] == "/" && !editor.rules.indented && plain)
        add(4, both, "(" + first + " + " + second + " - 1)" + between + second);
    if (editor.tokens[at] == "//") add(3.5, both, "(" + first + " + " + second + " - 1)" + between + second);
    if (editor.tokens[at] == "%" && !editor.rules.indented)
        add(4, both, "(" + first + between + second + " + " + second + ")" + between + second);
}

/// The same slip is often made throughout one condition.
void swap_throughout(Editor& editor, const Expression& expression) {
    for (const TokenSwap& swap : operator_swaps) {
        if (swap.cost > 2 || swap.one == "+") continue;
        for (const auto& [from, to] : {std::pair(swap.one, swap.other), std::pair(swap.other, swap.one)}) {
            std::vector<Replacement> all;
            for (std::size_t at = expression.tokens.begin; at < expression.tokens.end; ++at) {
                if (editor.tokens[at] == from && editor.precedence(at) > 0)
                    all.push_back(editor.replacement({at, at + 1}, std::string(to)));
            }
            if (all.size() > 1) editor.add(Mutation::Kind::Operator, swap.cost + 0.4, std::move(all));
        }
    }
    std::vector<Replacement> inclusive;
    for (std::size_t at = expression.tokens.begin; at < expression.tokens.end; ++at) {
        if (!editor.tokens[at].among("< >") || editor.precedence(at) == 0) continue;
        inclusive.push_back(editor.replacement({at, at + 1}, std::string(editor.tokens[at].text) + "="));
    }
    if (inclusive.size() > 1) editor.add(Mutation::Kind::Operator, 1.5, inclusive);
    for (std::size_t kept = 0; kept < inclusive.size() && inclusive.size() > 2; ++kept) {
        std::vector<Replacement> others = inclusive;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(kept));
        editor.add(Mutation::Kind::Operator, 2.2, std::move(others));
    }
}

/// Adds a comparison of one of the condition's own operands with a small number or with a variable.
void extend_condition(Editor& editor, const Expression& expression) {
    constexpr std::size_t most_variables = 5;
    const Range range = expression.tokens;
    Words numbers;
    for (const Variable* variable : editor.visible_at(range.begin)) {
        if (variable->holds_numbers() && variable->rank == 0 && !variable->function && numbers.size() < most_variables)
            numbers.emplace_back(variable->name);
    }
    const std::string text = editor.syntax.text_of(range);
    const std::string conjunct = editor.syntax.find(range, "|| or") < range.end ? "(" + text + ")" : text;
    for (const Variable* variable : editor.visible_at(range.begin)) {
        if (!editor.rules.indented || variable->function) continue;
        const double cost = variable->rank > 0 ? 4.6 : 5.4;
        editor.add(Mutation::Kind::Operand, cost, range, "not " + std::string(variable->name) + " or " + text);
        editor.add(Mutation::Kind::Operand, cost, range, std::string(variable->name) + " and " + conjunct);
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Words others(numbers.begin() + static_cast<std::ptrdiff_t>(i) + 1, numbers.end());
        others.insert(others.begin(), {"0", "1"});
        for (const std::string& other : others) {
            const double cost = (other == "0" ? 5 : other == "1" ? 5.5 : 6) + 0.15 * static_cast<double>(i);
            for (const char* test : {" != ", " > ", " < "}) {
                if (other.size() == 1 && other < "2" && test[1] == '<') continue;
                editor.add(Mutation::Kind::Operand, cost, range,
                           conjunct + (editor.rules.indented ? " and " : " && ") + numbers[i] + test + other);
            }
            editor.add(Mutation::Kind::Operand, cost, range,
                       text + (editor.rules.indented ? " or " : " || ") + numbers[i] + " == " + other);
        }
    }
}

}  // namespace

void edit_operators(Editor& editor, const Expression& expression) {
    const Range range = expression.tokens;
    for (std::size_t at = range.begin; at < range.end; ++at) {
        const Token& token = editor.tokens[at];
        if (token.kind != Token::Kind::Symbol && token.kind != Token::Kind::Keyword) continue;
        if (is_stream_operator(editor, expression, at)) continue;
        swap_operator(editor, expression, at);
        regroup(editor, expression, at);
        if (at + 1 < range.end && (token.among("! not ~") || (token == "-" && editor.precedence(at) == 0))) {
            editor.add(Mutation::Kind::Operator, 2.5, {at, at + 2}, std::string(editor.tokens[at + 1].text));
        }
        if (token == "in" && editor.tokens[at - 1] != "not" && expression.role == Expression::Role::Condition) {
            editor.add(Mutation::Kind::Operator, 2.5, {at, at + 1}, "not in");
        }
    }
    swap_throughout(editor, expression);
    if (expression.role != Expression::Role::Condition) return;
    const std::string text = editor.syntax.text_of(range);
    const bool single = editor.operand_at(range.begin).end == range.end;
    editor.add(Mutation::Kind::Operator, single ? 2.5 : 3.6, range,
               (editor.rules.indented ? "not " : "!") + (single ? text : "(" + text + ")"));
    extend_condition(editor, expression);
}

}  // namespace grader::mutating
