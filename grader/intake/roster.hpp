#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/intake/headings.hpp"
#include "grader/intake/table.hpp"

namespace grader::intake {

struct RosterLine {
    std::string name;
    std::string id;
    std::vector<std::string> aliases;  ///< All that the line calls the person: names, numbers, logins.
    std::string platform_id;           ///< What the names in a download from Roster::platform know them by.
    std::size_t row = 0;               ///< In the table.
};

struct Roster {
    Table table;
    std::vector<Heading> columns;  ///< Empty without a header.
    std::string platform;          ///< Whose export it is, if it has that platform's ids.
    std::vector<RosterLine> lines;

    /// The first with this heading.
    [[nodiscard]] std::optional<std::size_t> column(Heading heading) const;
    [[nodiscard]] std::string_view cell(const RosterLine& line, Heading heading) const {
        return table.rows[line.row].at(column(heading));
    }
};

struct RosterOptions {
    std::string encoding;
    std::string name_column;  ///< A heading or a number from 1, or two with a comma for given and family name.
    std::string_view subject = "the roster";
};

/// Reads a class list or a grade sheet, with or without a title and a header. Throws InputError("bad_roster").
Roster read_roster(std::string_view bytes, const RosterOptions& options, std::vector<std::string>& warnings);

}  // namespace grader::intake
