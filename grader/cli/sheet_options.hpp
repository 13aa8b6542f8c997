#pragma once

#include "grader/cli/output_options.hpp"
#include "grader/intake/grade_sheet.hpp"

namespace grader {

/// --gradebook, --column and --name-column
struct SheetOptions {
    std::string file;
    GradeSheetOptions reading;

    void declare(Arguments& arguments);

    /// Whether the output is that file, filled in: it is unless another format is asked for. Throws InputError if the
    /// flags do not go together.
    [[nodiscard]] bool is_output(const OutputOptions& output, const Invocation& invocation) const;
};

/// Of a roster or a grade sheet. Throws InputError if it is empty or too large.
std::string read_roster_file(const std::string& file);

/// Writes the sheet, and on standard error what was done to it.
void write_filled_sheet(const FilledSheet& sheet, const std::string& file);

}  // namespace grader
