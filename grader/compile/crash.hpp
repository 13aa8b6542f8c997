#pragma once

#include <optional>

#include "grader/compile/code_text.hpp"

namespace grader {

struct CodePlace {
    std::string file;
    std::size_t line = 0;

    bool operator==(const CodePlace&) const = default;
};

/// What a sanitizer or a runtime said as a program died.
struct Crash {
    std::string kind;  ///< As Diagnosis::kind; empty if it was only told to abort.
    std::string message;
    std::string exception;                 ///< Its type, if it was one.
    std::vector<CodePlace> places;         ///< Innermost first, the library's included.
    std::vector<std::uint64_t> addresses;  ///< Further places, likewise, that still have to be looked up.
};

/// `line` is the exception's text; if `named`, it starts with the exception's type.
Crash crash_of_exception(std::string_view line, std::vector<CodePlace> places, bool named = true);

/// Every "FILE:LINE" in a text, in order.
std::vector<CodePlace> places_in(std::string_view text);

/// The plain words for a kind of crash, followed by the runtime's own.
Crash crash_of_kind(std::string_view kind, std::string_view detail);

std::size_t leading_number(std::string_view text);

/// From the last `marker` on; empty if there is none.
std::string_view from_last(std::string_view text, std::string_view marker);

/// What follows the first `opening`, up to `closing` or the end of the line; empty if there is no `opening`.
std::string_view text_after(std::string_view text, std::string_view opening, std::string_view closing = "\n");

}  // namespace grader
