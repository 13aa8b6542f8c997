#include "grader/compile/cpp/dialects.hpp"

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

bool uses_newer_syntax(const SourceFile& file) {
    if (file.path.ends_with("testlib.h")) return false;
    const std::string code = bare_code(decode_text(file.content));
    return has_any_word(code, "concept requires consteval constinit co_await co_yield co_return char8_t __VA_OPT__") ||
           std::ranges::any_of(split("<=>|ranges::|views::|numbers::|using enum|(this |__cplusplus|__cpp_", '|'),
                               [&](std::string_view mark) { return has_text(code, mark); });
}

/// No name that the standard library gained after C++17 is this short or has a capital after its first letter.
bool is_users_own_name(std::string_view name) {
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
    return name.size() <= 3 || (std::ranges::any_of(name.substr(1), is_capital) && std::ranges::any_of(name, is_small));
}

bool is_plain_mistake(std::string_view error) {
    constexpr std::string_view undeclared = "' was not declared in this scope";
    if (error.starts_with('\'') && has_text(error, undeclared)) {
        return is_users_own_name(error.substr(1, error.find(undeclared) - 1));
    }
    const auto starts = split(
        "expected ';'|expected ',' or ';'|expected '}' at end|stray |missing terminating|"
        "extended character|redeclaration of|conflicting declaration|ld returned|unterminated",
        '|');
    return has_text(error, "No such file or directory") ||
           std::ranges::any_of(starts, [&](std::string_view start) { return error.starts_with(start); });
}

}  // namespace

NewerDialect newer_dialect_prospect(const Source& source, std::string_view log) {
    if (has_text(log, "ld returned")) return NewerDialect::CannotHelp;
    const bool compiler_says_so = std::ranges::any_of(split("++20|++2a|++23|++2b|-fconcepts|-fcoroutines", '|'),
                                                      [&](std::string_view mark) { return has_text(log, mark); });
    if (compiler_says_so || std::ranges::any_of(source.files, uses_newer_syntax)) return NewerDialect::Likely;
    constexpr std::string_view mark = "error: ";
    const std::string_view line = first_error(log);
    if (line.empty()) return NewerDialect::CannotHelp;
    const std::string_view error = line.substr(line.find(mark) + mark.size());
    return is_plain_mistake(replace_all(replace_all(error, "‘", "'"), "’", "'")) ? NewerDialect::CannotHelp
                                                                                 : NewerDialect::MayHelp;
}

std::string_view first_error(std::string_view log) {
    for (const std::string_view line : split(log, '\n')) {
        if (has_text(line, ": error: ") || has_text(line, ": fatal error: ")) return line;
    }
    return {};
}

std::size_t count_errors(std::string_view log) {
    return std::ranges::count_if(split(log, '\n'), [](std::string_view line) { return has_text(line, " error: "); });
}

}  // namespace grader
