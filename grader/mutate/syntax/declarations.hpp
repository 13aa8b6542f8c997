#pragma once

#include <map>

#include "grader/mutate/syntax/syntax.hpp"

namespace grader::mutating {

/// Reads the declarations of C, C++ and Java into a Syntax.
class DeclarationReader {
public:
    /// Turns the angle brackets of types, as in `vector<int>`, into one pair of brackets around keywords.
    explicit DeclarationReader(Syntax& syntax);

    /// Where the type that starts a declaration ends; nothing if `range` is no declaration.
    [[nodiscard]] std::optional<std::size_t> type_end(Range range) const;

    /// Adds the variables of a declaration, which are visible up to `scope_end`, with their sizes and values.
    void read(Range range, std::size_t statement, std::size_t scope_end);

    /// Notes a typedef, a `using` or a macro, which may name a type.
    void add_alias(std::string_view name, Range meaning);

private:
    void describe_type(Range tokens, Variable& variable) const;
    void add_values(Range range, Expression::Role role, std::size_t statement);

    Syntax& syntax_;
    std::map<std::string_view, Variable> aliases_;
};

}  // namespace grader::mutating
