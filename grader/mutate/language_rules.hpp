#pragma once

#include <span>
#include <string>
#include <string_view>

#include "grader/compile/languages.hpp"

/// Small edits of a program's source, and the means to run thousands of edited programs in seconds.
namespace grader::mutating {

/// A token that is often written where another was meant, in either direction.
struct TokenSwap {
    std::string_view one;
    std::string_view other;
    double cost;  ///< As Mutation::cost.
};

/// Text to put around an operand, which "@" stands for.
struct Wrapper {
    enum class Fits {
        Number,    ///< Any number that is read.
        Factor,    ///< The left side of * or <<.
        Dividend,  ///< The left side of /.
        Result,    ///< All that is assigned or returned, and any argument of a statement that is one call.
    };

    std::string_view pattern;
    Fits fits;
    double cost;
    std::string_view needs{};  ///< If any, the program must have one of these words, such as the name of a header.
};

/// What a driver has to know of the program that it is joined to.
struct DriverSettings {
    std::size_t lines = 0;
    std::size_t switches = 0;
    std::string main_class;
};

/// How one language is edited and run. Each file in languages/ makes its own.
struct LanguageRules {
    bool indented = false;          ///< Blocks and comments are Python's. Variants then need no compiler.
    bool strict_types = false;      ///< As in Java: no narrowing, no number as a condition, no unreachable code.
    bool constant_globals = false;  ///< As in C: a global's initial value must be a constant.
    std::string_view keywords;      ///< Separated by spaces.
    std::string_view wide_integer;  ///< The 64-bit type.
    std::string_view exit;          ///< A statement that ends the program.
    std::span<const TokenSwap> swaps;
    std::span<const Wrapper> wrappers;

    Words schema_flags;              ///< For the compiler: build quickly, and list every error on a line of its own.
    Words warning_flags;             ///< For the compiler: warn of likely mistakes.
    std::size_t most_mutations = 0;  ///< That one schema should hold.
    double build_cost = 0;           ///< Added to the cost of a mutation that needs a build of its own.
    std::string_view probes;         ///< The prefix of the driver's `hit(LINE)` and `on[SWITCH]`.
    std::string_view discard;        ///< A function that takes any value, where only a call can be a for loop's step.
    std::string_view entry_point;    ///< The driver's, as Source::entry_point.

    /// A schema with the driver that driver.hpp describes. Adds no line before the schema's last.
    std::string (*with_driver)(std::string schema, const DriverSettings& settings) = nullptr;
};

/// Null for a family that cannot be edited.
const LanguageRules* rules_for(std::string_view family);

LanguageRules c_rules();
LanguageRules cpp_rules();
LanguageRules java_rules();
LanguageRules python_rules();

}  // namespace grader::mutating
