#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/mutate/language_rules.hpp"

namespace grader::mutating {

inline constexpr std::size_t none = static_cast<std::size_t>(-1);

struct Token {
    enum class Kind { Name, Keyword, Number, String, Character, Symbol, Open, Close, End };

    Kind kind = Kind::End;
    std::string_view text;
    std::size_t begin = 0;  ///< In bytes.
    std::size_t line = 0;
    bool starts_line = false;    ///< It is the first on its line, which no backslash joins to the one before.
    std::size_t partner = none;  ///< The bracket that matches it.

    [[nodiscard]] std::size_t end() const { return begin + text.size(); }
    bool operator==(std::string_view other) const { return text == other; }

    /// `words` are separated by spaces.
    [[nodiscard]] bool among(std::string_view words) const;
};

/// An index before the first token or past the last gives an empty one, so that every token has neighbours.
struct Tokens : std::vector<Token> {
    const Token& operator[](std::size_t index) const {
        static constexpr Token outside;
        return index < size() ? data()[index] : outside;
    }
};

/// Ends with one Token::Kind::End. Empty if the brackets do not match or nest too deeply.
Tokens tokenize(std::string_view text, const LanguageRules& rules);

/// The tokens from `begin` up to `end`.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
};

struct Statement {
    enum class Kind { Simple, Declaration, Branch, Loop, Block, Function, Other };

    Kind kind = Kind::Other;
    Range tokens;
    std::size_t parent = none;
    std::vector<std::size_t> children;  ///< A block's statements, or the bodies of any other kind.
    bool runs = false;                  ///< It is inside a function, or in a script.
};

struct Expression {
    enum class Role {
        Condition,
        Action,    ///< All of a simple statement.
        Step,      ///< In the head of a for loop, before or after the condition.
        Value,     ///< An initial value or an argument.
        Constant,  ///< The compiler needs its value.
        Size,      ///< Of a declared array.
    };

    Role role = Role::Action;
    Range tokens;
    std::size_t statement = none;
};

struct Variable {
    enum class Element { Integer, Real, Character, Boolean, Other };

    std::string_view name;
    Range scope;
    Element element = Element::Other;
    std::size_t rank = 0;  ///< How many indexes lead to an element.
    std::string type;      ///< As spelled, without qualifiers; empty in a language without declarations.
    Range type_tokens;
    std::size_t token = 0;  ///< Where it is declared, or first assigned.
    std::size_t statement = none;
    std::size_t declarator_end = 0;  ///< Just past its name and sizes.
    std::optional<Range> value;      ///< Its initial one.
    bool constant = false;
    bool function = false;
    bool unset = false;  ///< A local that is declared with no value.

    [[nodiscard]] bool holds_numbers() const { return element == Element::Integer || element == Element::Real; }
};

/// The outline of a source that compiles: enough to tell where an edit makes sense. It works from tokens, and passes
/// over what it does not understand. The text must outlive it.
struct Syntax {
    std::string_view text;
    const LanguageRules* rules = nullptr;
    Tokens tokens;
    std::vector<Statement> statements;  ///< Each comes before those inside it.
    std::vector<Expression> expressions;
    std::vector<Variable> variables;
    std::multimap<std::string_view, std::size_t> variables_by_name;

    [[nodiscard]] std::string text_of(Range range) const;

    /// Past the token, or past its partner if it opens a bracket.
    [[nodiscard]] std::size_t after(std::size_t token) const;

    /// The first of `words` outside all brackets, or `range.end`.
    [[nodiscard]] std::size_t find(Range range, std::string_view words) const;

    /// The non-empty pieces between the commas that are outside all brackets.
    [[nodiscard]] std::vector<Range> list_in(Range range) const;
    [[nodiscard]] Range inside(std::size_t open) const { return {open + 1, tokens[open].partner}; }

    /// The variable that a name means at a token; null if there is none.
    [[nodiscard]] const Variable* variable(std::string_view name, std::size_t at) const;

    /// The nearest statement of a kind around this one, within its function; or `none`.
    [[nodiscard]] std::size_t enclosing(std::size_t statement, Statement::Kind kind) const;

    /// Where text goes that is to follow a token on a new line: past a comment that ends the token's line.
    [[nodiscard]] std::size_t gap_after(std::size_t token) const;

    /// The white space that starts a token's line.
    [[nodiscard]] std::string indent_of(std::size_t token) const;

    std::size_t add_statement(Statement::Kind kind, std::size_t begin, std::size_t parent, bool runs);
};

/// Has no statements if the text cannot be read.
Syntax parse(std::string_view text, const LanguageRules& rules);

void parse_braces(Syntax& syntax);
void parse_indentation(Syntax& syntax);

}  // namespace grader::mutating
