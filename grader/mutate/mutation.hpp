#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "grader/mutate/syntax/syntax.hpp"

namespace grader::mutating {

/// New text for some bytes of a source. One that replaces no bytes inserts whole statements, at a Syntax::gap_after.
struct Replacement {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
    bool regroups = false;  ///< It joins two statements or parts one, so a schema must copy their whole block.

    bool operator==(const Replacement&) const = default;
    auto operator<=>(const Replacement& other) const {
        return std::tie(begin, end, text) <=> std::tie(other.begin, other.end, other.text);
    }
};

/// One small edit.
struct Mutation {
    enum class Kind { Operator, Constant, Name, Operand, Text, Statement, Reset, Initialise, Widen, Enlarge };

    Kind kind = Kind::Operator;
    double cost = 0;  ///< How unusual the mistake that it undoes is: from 1, an everyday one, to about 7.
    std::vector<Replacement> replacements;  ///< The first is where the mistake lies.
    std::size_t line = 0;                   ///< Of the first.
    /// It can only matter to a run that reaches one of these lines. Both are 0 if it can matter to any.
    std::size_t first_line = 0;
    std::size_t last_line = 0;
};

/// A program with some mutations; with none, the original.
using Variant = std::vector<const Mutation*>;

/// Every edit that makes sense, each once, from the cheapest. Most of them compile.
std::vector<Mutation> mutations_of(const Syntax& syntax);

/// Edits of string literals that would bring an output nearer to the expected one. They never add digits.
std::vector<Mutation> mutations_towards(const Syntax& syntax, std::string_view expected, std::string_view output);

/// Whether two mutations touch the same text, so that they cannot both be made.
bool overlap(const Mutation& one, const Mutation& other);

/// In the order of the text.
std::vector<Replacement> replacements_of(const Variant& variant);

/// The bytes of `text` from `begin` to `end`, with sorted replacements that lie between them.
std::string replaced(std::string_view text, std::span<const Replacement> replacements, std::size_t begin = 0,
                     std::size_t end = none);

/// A variant's change to whole lines. The texts have no final line end; `after` is empty if the lines are deleted.
struct LineChange {
    std::size_t line = 0;
    std::string before;
    std::string after;
};

struct EditedText {
    std::string text;
    std::vector<LineChange> changes;
};

/// The variant as a person would write it: with the source's own line ends, and no blank line where a statement was.
EditedText edited_text(std::string_view text, const Variant& variant);

}  // namespace grader::mutating
