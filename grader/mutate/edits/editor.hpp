#pragma once

#include "grader/mutate/mutation.hpp"

namespace grader::mutating {

/// Collects mutations, and answers the questions about an expression that the kinds of edit share.
class Editor {
public:
    explicit Editor(const Syntax& source) : syntax(source), tokens(source.tokens), rules(*source.rules) {}

    const Syntax& syntax;
    const Tokens& tokens;
    const LanguageRules& rules;

    /// Says what the next mutations change: they matter only if it runs.
    void focus(const Expression& expression);
    void focus(const Statement& statement);
    void focus_on_all() { first_line_ = last_line_ = 0; }

    [[nodiscard]] Replacement replacement(Range range, std::string text) const;
    void add(Mutation::Kind kind, double cost, std::vector<Replacement> replacements);
    void add(Mutation::Kind kind, double cost, Range range, std::string text);
    std::vector<Mutation> take() { return std::move(mutations_); }

    /// Higher binds tighter; 0 for a token that is no binary operator.
    [[nodiscard]] int precedence(std::size_t token) const;
    static constexpr int logical = 2, comparing = 4, shifting = 8, adding = 9, multiplying = 10;

    /// The operands of a binary operator in the expression in focus, up to the next operator that binds no tighter.
    [[nodiscard]] Range left_of(std::size_t token) const;
    [[nodiscard]] Range right_of(std::size_t token) const;

    /// A name with the indexes, calls and members that follow it.
    [[nodiscard]] Range operand_at(std::size_t token) const;

    /// Whether an operand is assigned to, or read into.
    [[nodiscard]] bool is_target(Range operand) const;

    /// What a simple operand holds, as far as the declarations tell.
    [[nodiscard]] Variable::Element element_of(Range operand) const;
    [[nodiscard]] bool is_numeric(Range operand) const;

    /// Whether a range has strings or real numbers, which many operators refuse.
    [[nodiscard]] bool has_text_in(Range range) const;
    [[nodiscard]] bool has_reals_in(Range range) const;

    /// The bracket that a token lies in, within the expression in focus; or `none`.
    [[nodiscard]] std::size_t bracket_around(std::size_t token) const;

    /// Whether a token is an argument of a function whose arguments must have one type, such as std::max.
    [[nodiscard]] bool needs_exact_type(std::size_t token) const;

    /// The variables in scope at a token, those declared last first.
    [[nodiscard]] std::vector<const Variable*> visible_at(std::size_t token) const;

private:
    [[nodiscard]] bool ends_operand(std::size_t token, int level) const;

    Range focus_;
    std::size_t first_line_ = 0;
    std::size_t last_line_ = 0;
    std::vector<Mutation> mutations_;
};

/// The kinds of edit, each in its own file.
void edit_operators(Editor& editor, const Expression& expression);
void edit_operands(Editor& editor, const Expression& expression);
void edit_literals(Editor& editor, const Expression& expression);
void edit_statements(Editor& editor);
void edit_declarations(Editor& editor);

inline constexpr std::string_view assignments = "= += -= *= /= %= //= **= &= |= ^= <<= >>=";

}  // namespace grader::mutating
