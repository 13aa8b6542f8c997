#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/report/style.hpp"

namespace grader {

struct TextCell {
    std::string text;
    std::optional<Verdict> colour;
};
using TextRow = std::vector<TextCell>;

/// In aligned columns, made printable. The first row is the heading.
std::string lay_out_table(std::vector<TextRow> rows, const Style& style);

}  // namespace grader
