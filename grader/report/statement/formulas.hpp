#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// Holds the formulas of a Markdown or HTML text while the rest is parsed, which would take their stars for emphasis
/// and their "x<y" for a tag. A formula stands between dollar signs or in \( \); in HTML also in \[ \].
class Formulas {
public:
    /// The text with a placeholder for each formula. Prices, and Markdown's code, are left alone.
    std::string take_from(std::string_view text, bool markdown);

    /// HTML with each placeholder replaced: by <code class="math">, or if `as_written` by the formula's own text.
    std::string put_into(std::string_view html, bool as_written);

private:
    struct Formula {
        std::string written;
        std::string tex;
        bool displayed = false;
    };

    std::vector<Formula> formulas_;
};

/// `tex` may hold character references, and is otherwise escaped.
std::string formula_html(std::string_view tex, bool displayed);

/// Makes markup into text, and leaves character references as they are.
std::string without_markup(std::string_view html);

}  // namespace grader
