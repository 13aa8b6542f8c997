// Edits of variables, calls and their arguments.

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {
namespace {

constexpr std::size_t most_other_variables = 12;

bool can_stand_for(const Editor& editor, const Variable& other, const Variable& variable, Range operand) {
    if (&other == &variable || other.function != variable.function) return false;
    if (editor.rules.indented) return (other.rank == 0) == (variable.rank == 0) || operand.size() == 1;
    const bool target = editor.is_target(operand);
    if (variable.function || (target && other.constant) ||
        (editor.rules.strict_types && (other.unset || (target && variable.unset)) && (target || !variable.unset)))
        return false;
    if (other.type == variable.type) return variable.type != "auto";
    return other.element == variable.element && other.rank == variable.rank &&
           editor.element_of(operand) != Variable::Element::Other && !editor.rules.strict_types &&
           !editor.needs_exact_type(operand.begin) && editor.syntax.find(operand, ".") == operand.end;
}

void use_another_variable(Editor& editor, const Expression& expression, Range operand) {
    const std::size_t at = operand.begin;
    const Variable* variable = editor.syntax.variable(editor.tokens[at].text, at);
    if (variable == nullptr && editor.rules.indented && !editor.tokens[at + 1].among("( . =")) {
        // A mistyped name.
        for (const Variable* other : editor.visible_at(at))
            editor.add(Mutation::Kind::Name, 4, {at, at + 1}, std::string(other->name));
    }
    if (variable == nullptr) return;
    std::vector<std::size_t> uses;
    for (std::size_t i = expression.tokens.begin; i < expression.tokens.end; ++i) {
        if (editor.tokens[i] == variable->name && (i == 0 || !editor.tokens[i - 1].among(". ->"))) uses.push_back(i);
    }
    std::size_t count = 0;
    for (const Variable* other : editor.visible_at(at)) {
        if (!can_stand_for(editor, *other, *variable, operand) || ++count > most_other_variables) continue;
        // Variables that are declared together, such as n and m, or that are both loop counters, are mixed up most.
        const auto kind_of = [&](const Variable& one) {
            return one.statement == none ? Statement::Kind::Other : editor.syntax.statements[one.statement].kind;
        };
        const bool alike = other->statement == variable->statement ||
                           (kind_of(*other) == Statement::Kind::Loop && kind_of(*variable) == Statement::Kind::Loop);
        const double cost = (alike ? 2.4 : 3.2) + 0.08 * static_cast<double>(count) +
                            (editor.is_target(operand) ? 0.5 : 0) +
                            ((other->rank == 0) != (variable->rank == 0) ? 2 : 0);
        editor.add(Mutation::Kind::Name, cost, {at, at + 1}, std::string(other->name));
        if (uses.size() < 2 || uses[0] != at || other->type != variable->type ||
            (other->constant && !variable->constant))
            continue;
        std::vector<Replacement> all;
        for (const std::size_t use : uses) all.push_back(editor.replacement({use, use + 1}, std::string(other->name)));
        editor.add(Mutation::Kind::Name, cost + 0.6, std::move(all));
    }
}

void use_another_field(Editor& editor, std::size_t at) {
    for (const Variable& field : editor.syntax.variables) {
        if (editor.rules.indented || editor.tokens[at] != field.name || field.function ||
            editor.syntax.statements[field.statement].runs)
            continue;
        for (const Variable& other : editor.syntax.variables) {
            if (other.scope.end != field.scope.end || other.type != field.type || other.function ||
                editor.syntax.statements[field.statement].parent == none ||
                editor.syntax.statements[other.statement].kind != Statement::Kind::Declaration)
                continue;
            editor.add(Mutation::Kind::Name, 2.6, {at, at + 1}, std::string(other.name));
        }
    }
}

void wrap(Editor& editor, Range range, Wrapper::Fits fits, double extra_cost = 0) {
    const std::string text = editor.syntax.text_of(range);
    const bool single = editor.operand_at(range.begin).end == range.end;
    for (const Wrapper& wrapper : editor.rules.wrappers) {
        if (wrapper.fits != fits || (!wrapper.needs.empty() && !has_any_word(editor.syntax.text, wrapper.needs)))
            continue;
        const bool enclosed = wrapper.pattern.find("@)") != std::string_view::npos ||
                              wrapper.pattern.find("@,") != std::string_view::npos;
        editor.add(fits == Wrapper::Fits::Factor ? Mutation::Kind::Widen : Mutation::Kind::Operand,
                   wrapper.cost + extra_cost, range,
                   replace_all(wrapper.pattern, "@", single || enclosed ? text : "(" + text + ")"));
    }
}

/// Adds or takes one, and makes the other changes that suit a number which is read.
void adjust_number(Editor& editor, const Expression& expression, Range operand) {
    const std::string text = editor.syntax.text_of(operand);
    const int before = operand.begin == 0 ? 0 : editor.precedence(operand.begin - 1);
    const int after = operand.end < expression.tokens.end ? editor.precedence(operand.end) : 0;
    const Token& previous = editor.tokens[operand.begin - (operand.begin > 0)];
    const bool cast = previous == ")" && operand.begin > expression.tokens.begin;
    const bool tight = std::max(before, after) > Editor::adding || previous.among("- ! ~") || cast;
    const std::size_t bracket = editor.bracket_around(operand.begin);
    const bool bound =
        before == Editor::comparing ||
        (bracket != none && bracket > 0 && (editor.tokens[bracket] == "[" || editor.tokens[bracket - 1] == "range"));
    // In a sum, one such edit does for all its terms.
    if (after != Editor::adding || tight) {
        for (const char* step : {" + 1", " - 1"}) {
            editor.add(Mutation::Kind::Operand,
                       tight                        ? 3.8
                       : bound                      ? 2.2
                       : after == Editor::comparing ? 3.8
                                                    : 2.9,
                       operand, tight ? "(" + text + step + ")" : text + step);
        }
    }
    if (editor.needs_exact_type(operand.begin)) return;
    for (const char* number : {"0", "1"}) editor.add(Mutation::Kind::Constant, 4.3, operand, number);
    if (!previous.among("- +")) editor.add(Mutation::Kind::Operand, 4.8, operand, "-" + text);
    wrap(editor, operand, Wrapper::Fits::Number);
    if (operand.size() > 1) {
        std::size_t count = 0;
        for (const Variable* other : editor.visible_at(operand.begin)) {
            if (other->rank > 0 || other->function || other->element != editor.element_of(operand) || other->unset ||
                ++count > 5)
                continue;
            editor.add(Mutation::Kind::Name, 4.8, operand, std::string(other->name));
        }
    }
}

void widen_operand(Editor& editor, const Expression& expression, Range operand) {
    if (operand.end >= expression.tokens.end || editor.needs_exact_type(operand.begin) || editor.has_reals_in(operand))
        return;
    const std::size_t bracket = editor.bracket_around(operand.begin);
    if (bracket != none && editor.tokens[bracket] == "[") return;
    if (editor.tokens[operand.end].among("* << +"))
        wrap(editor, operand, Wrapper::Fits::Factor, editor.tokens[operand.end] == "+" ? 1.5 : 0);
    if (editor.tokens[operand.end] == "/" && editor.syntax.find(expression.tokens, "%") == expression.tokens.end)
        wrap(editor, operand, Wrapper::Fits::Dividend);
}

void exchange(Editor& editor, double cost, Range one, Range other) {
    const std::string first = editor.syntax.text_of(one);
    const std::string second = editor.syntax.text_of(other);
    if (first == second || first.empty() || second.empty()) return;
    editor.add(Mutation::Kind::Operand, cost, {editor.replacement(one, second), editor.replacement(other, first)});
}

void edit_arguments(Editor& editor, const Expression& expression, std::size_t open) {
    const Syntax& syntax = editor.syntax;
    const Range inner = syntax.inside(open);
    const std::vector<Range> arguments = syntax.list_in(inner);
    const bool dynamic = editor.rules.indented;
    if (editor.tokens[open] == "[" && inner.end + 1 < expression.tokens.end && editor.tokens[inner.end + 1] == "[") {
        exchange(editor, 2.8, inner, syntax.inside(inner.end + 1));
    }
    const auto plain = [&](Range range) {
        return editor.tokens[range.begin] == "&" ? Range{range.begin + 1, range.end} : range;
    };
    for (std::size_t i = 0; i < arguments.size() && arguments.size() <= 8; ++i) {
        for (std::size_t j = i + 1; j < std::min(arguments.size(), i + 3); ++j) {
            const Variable::Element element = editor.element_of(plain(arguments[i]));
            if (dynamic || (element != Variable::Element::Other && element == editor.element_of(plain(arguments[j])))) {
                exchange(editor, j == i + 1 ? 2.8 : 3.8, arguments[i], arguments[j]);
            }
        }
    }
    if (open == expression.tokens.begin || editor.tokens[open] != "(" ||
        editor.tokens[open - 1].kind != Token::Kind::Name)
        return;
    const Token& callee = editor.tokens[open - 1];
    const bool member = open >= 2 && editor.tokens[open - 2].among(". :: ->");
    const Range call{open - 1, inner.end + 1};
    if (dynamic && member) editor.add(Mutation::Kind::Operand, 4.2, {open - 2, call.end}, "");
    if (!member && call.size() < expression.tokens.size() &&
        (dynamic || callee.among("abs fabs min max floor ceil round sqrt tolower toupper"))) {
        for (const Range argument : arguments) {
            const bool single = editor.operand_at(argument.begin).end == argument.end;
            if (!callee.among("range map input"))
                editor.add(Mutation::Kind::Operand, 3.6, call,
                           single ? syntax.text_of(argument) : "(" + syntax.text_of(argument) + ")");
        }
    }
    if (callee == "scanf") {
        for (const Range argument : arguments) {
            if (editor.element_of(argument) != Variable::Element::Other)
                editor.add(Mutation::Kind::Operand, 1, argument, "&" + syntax.text_of(argument));
        }
    }
    if (!dynamic) return;
    const std::string all = syntax.text_of(inner);
    const auto set_arguments = [&](double cost, const std::string& text) {
        editor.add(Mutation::Kind::Operand, cost, {open, call.end}, "(" + text + ")");
    };
    if (arguments.size() > 1) {
        set_arguments(callee == "range" ? 2.4 : 3.8, syntax.text_of({arguments[1].begin, inner.end}));
        set_arguments(3.4, syntax.text_of({inner.begin, arguments[arguments.size() - 2].end}));
    }
    if (callee == "range" && arguments.size() == 1) {
        set_arguments(2.4, "1, " + all);
        set_arguments(2.4, "1, " + all + " + 1");
        set_arguments(4, all + " - 1, -1, -1");
    }
    if (callee.among("sort sorted")) set_arguments(2.8, all + (all.empty() ? "" : ", ") + "reverse=True");
    if (callee.among("input pop split") && !all.empty()) set_arguments(callee == "input" ? 1.5 : 3, "");
    if (callee == "split") {
        // Words that were meant to be numbers.
        const Range words{editor.syntax.find(expression.tokens, "=") + 1, call.end};
        if (words.begin < open && words.end == expression.tokens.end)
            editor.add(Mutation::Kind::Operand, 2.4, words, "list(map(int, " + syntax.text_of(words) + "))");
    }
    if (callee == "pop" && all.empty()) set_arguments(3, "0");
    if (callee == "print" && !all.empty()) {
        for (const char* option : {", end=\"\"", ", end=\" \"", ", sep=\"\""}) set_arguments(3.6, all + option);
    }
}

/// The whole values of a statement: what it assigns or returns, or the arguments of its one call.
std::vector<Range> results_of(const Editor& editor, const Expression& expression) {
    const Range range = expression.tokens;
    if (expression.role == Expression::Role::Value) return {range};
    const std::size_t sign = editor.syntax.find(
        range, expression.role == Expression::Role::Step && editor.rules.indented ? "in" : "= += -= return yield");
    if (sign < range.end) return editor.syntax.list_in({sign + 1, range.end});
    const bool call = expression.role == Expression::Role::Action && editor.tokens[range.end - 1] == ")";
    return call ? editor.syntax.list_in(editor.syntax.inside(editor.tokens[range.end - 1].partner))
                : std::vector<Range>();
}

void edit_result(Editor& editor, const Expression& expression, Range result) {
    const bool dynamic = editor.rules.indented;
    const Token& first = editor.tokens[result.begin];
    if (first == "(" && !dynamic && first.partner + 1 == result.end)
        return edit_result(editor, expression, editor.syntax.inside(result.begin));
    if (first == "*" && dynamic) return edit_result(editor, expression, {result.begin + 1, result.end});
    if (result.size() == 0 || (result.size() == 1 && first.kind != Token::Kind::Name)) return;
    if (!dynamic && (!editor.is_numeric(editor.operand_at(result.begin + (first == "(" ? 1 : 0))) ||
                     editor.has_text_in(result) || editor.syntax.find(result, "< <= > >= == != && || ?") < result.end))
        return;
    if (editor.syntax.find(result, "= for") < result.end) return;
    wrap(editor, result, Wrapper::Fits::Result, editor.tokens[expression.tokens.begin].among("print return") ? 0 : 1);
    const std::string text = editor.syntax.text_of(result);
    const bool single = editor.operand_at(result.begin).end == result.end;
    for (const char* step : {" + 1", " - 1"}) editor.add(Mutation::Kind::Operand, 3.2, result, text + step);
    const std::string library = editor.rules.strict_types ? "Math." : "";
    const Range target{expression.tokens.begin, result.begin - 1};
    if (expression.role == Expression::Role::Action && editor.tokens[target.end] == "=" &&
        (dynamic || editor.rules.strict_types)) {
        for (const char* name : {"max(", "min("})
            editor.add(Mutation::Kind::Operand, 3.8, result,
                       library + name + editor.syntax.text_of(target) + ", " + text + ")");
    }
    std::size_t count = 0;
    for (const Variable* other : editor.visible_at(result.begin)) {
        if (other->rank > 0 || other->function || other->element != Variable::Element::Integer || other->unset)
            continue;
        const std::string name(other->name);
        if (to_lower(name).starts_with("mod") && !editor.has_reals_in(result)) {
            editor.add(Mutation::Kind::Operand, 2.8, result, (single ? text : "(" + text + ")") + " % " + name);
        }
        if (++count > 6) continue;
        for (const char* sign : {" + ", " - "}) editor.add(Mutation::Kind::Operand, 5.2, result, text + sign + name);
        if (!dynamic) continue;
        for (const char* extreme : {"max(", "min("})
            editor.add(Mutation::Kind::Operand, 5.5, result, extreme + text + ", " + name + ")");
    }
}

}  // namespace

void edit_operands(Editor& editor, const Expression& expression) {
    const Range range = expression.tokens;
    for (std::size_t at = range.begin; at < range.end; ++at) {
        const Token& token = editor.tokens[at];
        for (const TokenSwap& swap : editor.rules.swaps) {
            if (token != swap.one && token != swap.other) continue;
            const std::string_view other = token == swap.one ? swap.other : swap.one;
            if (other == "continue" && editor.syntax.enclosing(expression.statement, Statement::Kind::Loop) == none)
                continue;
            if (editor.syntax.variable(token.text, at) == nullptr)
                editor.add(Mutation::Kind::Name, swap.cost, {at, at + 1}, std::string(other));
        }
        if (token.kind == Token::Kind::Open && token != "<") edit_arguments(editor, expression, at);
        const bool member = at > range.begin && editor.tokens[at - 1].among(". -> ::");
        if (member) use_another_field(editor, at);
        const bool group = token == "(" && (at == range.begin || editor.tokens[at - 1].kind == Token::Kind::Symbol ||
                                            editor.tokens[at - 1].kind == Token::Kind::Open);
        if (group || token.kind == Token::Kind::Number)
            widen_operand(editor, expression, {at, editor.syntax.after(at)});
        if (token.kind != Token::Kind::Name || member) continue;
        const Range operand = editor.operand_at(at);
        use_another_variable(editor, expression, operand);
        const bool alone = operand.size() == range.size() && expression.role != Expression::Role::Value;
        if (alone || !editor.is_numeric(operand) || editor.is_target(operand)) continue;
        adjust_number(editor, expression, operand);
        widen_operand(editor, expression, operand);
    }
    for (const Range result : results_of(editor, expression)) edit_result(editor, expression, result);
}

}  // namespace grader::mutating
