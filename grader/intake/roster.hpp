#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::intake {

inline constexpr std::size_t max_roster_bytes = 4 << 20;

struct RosterLine {
    std::string name;
    std::string id;
    std::vector<std::string> aliases;  ///< All that the line calls the person: names, numbers, logins.

    bool operator==(const RosterLine&) const = default;
};

/// Reads a class list as a spreadsheet saves it: in any encoding that decode() reads, with commas, semicolons or
/// tabs, and with or without a title and a header. Throws InputError("bad_roster").
std::vector<RosterLine> read_roster(std::string_view bytes, const std::string& encoding,
                                    std::vector<std::string>& warnings);

/// Equal for names that differ only in letter case, spaces and punctuation.
std::string name_key(std::string_view name);

}  // namespace grader::intake
