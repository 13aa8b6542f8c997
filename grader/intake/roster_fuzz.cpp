#include "grader/base/fuzzing.hpp"
#include "grader/intake/roster.hpp"

namespace grader::intake {
namespace {

void fuzz_roster(std::string_view input) {
    std::vector<std::string> warnings;
    try {
        const Roster roster = read_roster(input, {}, warnings);
        const std::vector<RosterLine>& lines = roster.lines;
        fuzzing::require(!roster.table.encoding.empty() || with_numbers(roster.table, 1, {}) == input,
                         "a sheet is kept byte for byte");
        fuzzing::require(!lines.empty() && !with_numbers(roster.table, 3, {{lines.back().row, "7"}}).empty(),
                         "any row takes a grade");
        fuzzing::require(!lines.empty(), "a roster lists somebody");
        for (const RosterLine& line : lines) {
            fuzzing::require(!line.name.empty(), "a person has a name");
            fuzzing::require(is_utf8(line.name) && is_utf8(line.id) && is_utf8(join(line.aliases, " ")),
                             "names are UTF-8", line.name);
        }
    } catch (const InputError& refusal) {
        warnings.emplace_back(refusal.what());
    }
    for (const std::string& warning : warnings) fuzzing::require_one_printable_line(warning);
}

fuzzing::Seeds roster_seeds() {
    using namespace std::string_literals;
    return {
        "\xEF\xBB\xBF\"Student ID\",\"Full name\",Email\r\n\"0001\",\"Kim, Minsu\",kim@example.org\r\n,\r\n0002,이\r\n",
        "sep=;\nName;Note;ID\nKim Minsu;\"a;\n\"\"b\"\"\";0001\n이;;2.02601E+11\n",
        "Students\t\t\n\nNo\tName\tID\n1\t Kim\u00a0Minsu \t=\"0001\"\n2\t\u110b\u1175\t'0002\n\tTotal\t2\n",
        "\xC0\xCC\xB8\xA7,\xC7\xD0\xB9\xF8\rKim Minsu,0001\r\xC0\xCC,0002\r",
        "First name|Last name|ID number (own)\nKim|Minsu|0001.0\n민수|김|0002\n",
        "1,0001,Kim,Minsu\n# note\n2,0002,이\n",
        "\xFF\xFEn\0a\0m\0e\0\n\0k\0i\0m\0"s};
}

}  // namespace

GRADER_FUZZ(Roster, fuzz_roster, roster_seeds, 2000)

}  // namespace grader::intake
