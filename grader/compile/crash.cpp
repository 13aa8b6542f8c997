#include "grader/compile/crash.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "grader/base/text.hpp"

namespace grader {
namespace {

struct Wording {
    std::string_view key;
    std::string_view value;
};

constexpr auto plain_words = std::to_array<Wording>({
    {"index_out_of_range", "An index is out of range"},
    {"signed_overflow", "A result does not fit in its integer type"},
    {"division_by_zero", "A number is divided by zero"},
    {"stack_overflow", "The stack overflows: the recursion is endless or too deep, or a local array is too large"},
    {"uncaught_exception", "An exception is never caught"},
    {"null_pointer", "A value that is null or missing is used"},
    {"invalid_memory_access", "Memory that is not the program's is used, often through an index far out of range"},
    {"use_after_free",
     "Memory is used after its end of life, as through a reference into a vector that has since grown"},
    {"empty_container", "An element is taken from an empty container"},
    {"invalid_shift", "A shift goes beyond its integer type"},
    {"missing_return", "A function that must return a value ends without one"},
    {"assertion_failed", "An assertion fails"},
    {"unset_variable", "A variable is read before it is set"},
    {"library_misuse", "The standard library is called in a way that it forbids"},
    {"out_of_memory", "The program asks for more memory than it may have"},
    {"undefined_behaviour", "The program does something that the language leaves undefined"},
});

/// The first of these that an exception's line mentions gives its kind.
constexpr auto exception_kinds = std::to_array<Wording>({
    {"from empty", "empty_container"},
    {"from an empty", "empty_container"},
    {"EmptyStackException", "empty_container"},
    {"UnboundLocalError", "unset_variable"},
    {"IndexError", "index_out_of_range"},
    {"IndexOutOfBounds", "index_out_of_range"},
    {"index out of", "index_out_of_range"},
    {"slice bounds out of range", "index_out_of_range"},
    {"out of range for slice", "index_out_of_range"},
    {"ZeroDivisionError", "division_by_zero"},
    {" by zero", "division_by_zero"},
    {"divisor of zero", "division_by_zero"},
    {"RecursionError", "stack_overflow"},
    {"StackOverflowError", "stack_overflow"},
    {"call stack size exceeded", "stack_overflow"},
    {"stack overflow", "stack_overflow"},
    {"shift left with overflow", "invalid_shift"},
    {"shift right with overflow", "invalid_shift"},
    {" with overflow", "signed_overflow"},
    {"integer overflow", "signed_overflow"},
    {"long overflow", "signed_overflow"},
    {"MemoryError", "out_of_memory"},
    {"out of memory", "out_of_memory"},
    {"NullPointerException", "null_pointer"},
    {"nil pointer dereference", "null_pointer"},
    {" of undefined", "null_pointer"},
    {" of null", "null_pointer"},
    {"AssertionError", "assertion_failed"},
    {"assertion ", "assertion_failed"},
});

}  // namespace

std::size_t leading_number(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string_view from_last(std::string_view text, std::string_view marker) {
    const std::size_t at = text.rfind(marker);
    return at == std::string_view::npos ? std::string_view() : text.substr(at);
}

Crash crash_of_exception(std::string_view line, std::vector<CodePlace> places, bool named) {
    const auto known =
        std::ranges::find_if(exception_kinds, [&](const Wording& row) { return has_text(line, row.key); });
    Crash crash = crash_of_kind(known == exception_kinds.end() ? "uncaught_exception" : known->value, line);
    if (named) crash.exception = line.substr(0, line.find(':'));
    crash.places = std::move(places);
    return crash;
}

std::string_view text_after(std::string_view text, std::string_view opening, std::string_view closing) {
    const std::size_t at = text.find(opening);
    if (at == std::string_view::npos) return {};
    text.remove_prefix(at + opening.size());
    return text.substr(0, std::min(text.find(closing), text.find('\n')));
}

std::vector<CodePlace> places_in(std::string_view text) {
    std::vector<CodePlace> places;
    for (const std::string_view line : split(text, '\n')) {
        for (std::size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
            const std::size_t number = leading_number(line.substr(colon + 1));
            if (number == 0 || !has_text(line.substr(0, colon), ".")) continue;
            places.push_back({std::string(trim(line.substr(0, colon))), number});
            break;
        }
    }
    return places;
}

Crash crash_of_kind(std::string_view kind, std::string_view detail) {
    std::string message(std::ranges::find(plain_words, kind, &Wording::key)->value);
    if (!trim(detail).empty()) message += " (" + to_valid_utf8(shorten(trim(detail), 300)) + ")";
    return {.kind = std::string(kind), .message = message + "."};
}

}  // namespace grader
