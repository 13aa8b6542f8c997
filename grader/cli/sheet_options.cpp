#include "grader/cli/sheet_options.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"

namespace grader {

void SheetOptions::declare(Arguments& arguments) {
    arguments.option("--gradebook", "FILE", file,
                     "The course platform's own grade export; -o writes it with the grades filled in");
    arguments.option("--column", "TEXT", reading.column,
                     "With --gradebook: the heading of the grades, or a part of it");
    arguments.option("--name-column", "TEXT", reading.name_column,
                     "The heading or number of the names' column, or GIVEN,FAMILY");
}

bool SheetOptions::is_output(const OutputOptions& output, const Invocation& invocation) const {
    if (file.empty() && !reading.column.empty()) throw InputError("usage", "--column goes with --gradebook");
    if (file.empty()) return false;
    if (std::error_code absent; fs::equivalent(file, output.file, absent))
        throw InputError("usage", "the results would overwrite " + quote(file) + "; give them another name");
    if (!output.format_name.empty()) return output.format(invocation) == OutputFormat::Csv;
    return !output.file.empty() && output_format_of(output.file).value_or(OutputFormat::Csv) == OutputFormat::Csv;
}

std::string read_roster_file(const std::string& file) {
    std::string bytes = read_file(file, intake::max_roster_bytes);
    if (bytes.empty()) throw InputError("bad_roster", quote(file) + " is empty");
    return bytes;
}

void write_filled_sheet(const FilledSheet& sheet, const std::string& file) {
    Output output(file);
    output.write(sheet.bytes);
    output.commit();
    fmt::print(stderr, "Filled in {} under {}.\n", count_in_words(sheet.filled, "grade"), quote(sheet.column));
    for (const std::string& note : sheet.notes) fmt::print(stderr, "  {}\n", printable_line(note));
}

}  // namespace grader
