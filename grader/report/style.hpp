#pragma once

#include <string>
#include <string_view>

#include "grader/model/verdict.hpp"

namespace grader {

/// Colours for a terminal; with `colour` off, text passes through. Users' text must be made printable() first.
struct Style {
    bool colour = false;

    [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }
    [[nodiscard]] std::string dim(std::string_view text) const { return paint("2", text); }
    [[nodiscard]] std::string marked(std::string_view text) const { return paint("1;4;31", text); }

    [[nodiscard]] std::string in_colour_of(Verdict verdict, std::string_view text) const {
        if (verdict == Verdict::Skipped) return dim(text);
        const bool exceeded = verdict == Verdict::TLE || verdict == Verdict::MLE || verdict == Verdict::OLE;
        return paint(verdict == Verdict::AC   ? "1;32"
                     : verdict == Verdict::JE ? "1;35"
                     : exceeded               ? "1;33"
                                              : "1;31",
                     text);
    }

    [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const {
        return colour ? "\x1b[" + std::string(code) + "m" + std::string(text) + "\x1b[0m" : std::string(text);
    }
};

}  // namespace grader
