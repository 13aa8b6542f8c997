#include "grader/report/own_paths.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Where `file` stands in a line as a place in the code, as in "a.c:3:1: error", "a.cs(3,1)" or 'File "a.py", line 3'.
std::size_t find_place_in(std::string_view line, const std::string& file) {
    for (std::size_t at = line.find(file); at != std::string_view::npos; at = line.find(file, at + 1)) {
        const std::string_view lead = line.substr(0, at);
        const std::string_view rest = line.substr(at + file.size());
        const bool numbered = rest.size() > 1 && (rest[0] == ':' || rest[0] == '(') && is_digit(rest[1]);
        const bool apart = lead.empty() || lead == "./" || lead.ends_with(' ') || lead.ends_with('(');
        if (numbered && apart && !has_text(lead, " | ")) return at;
        if (lead.empty() ? rest.starts_with(": ") : trim(lead) == "File \"" && rest.starts_with("\", line ")) return at;
    }
    return std::string_view::npos;
}

}  // namespace

std::string with_own_paths(std::string_view messages, const Source& source, const fs::path& folder) {
    if (folder.empty()) return std::string(messages);
    std::vector<std::string> lines;
    for (const std::string_view line : split(messages, '\n')) {
        std::size_t at = std::string_view::npos;
        for (const SourceFile& file : source.files) at = std::min(at, find_place_in(line, file.path));
        lines.emplace_back(line);
        if (at == std::string_view::npos) continue;
        const std::size_t dot = line.substr(0, at) == "./" ? 2 : 0;
        lines.back().replace(at - dot, dot, (folder / "").native());
    }
    return join(lines, "\n");
}

Report with_own_paths(Report report, const Source& source, const fs::path& folder) {
    if (report.compile) report.compile->log = with_own_paths(report.compile->log, source, folder);
    for (TestResult& test : report.tests) {
        if (!test.detail) continue;
        std::string& errors = test.detail->error_output.text;
        errors = with_own_paths(errors, source, folder);
    }
    return report;
}

}  // namespace grader
