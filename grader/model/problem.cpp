#include "grader/model/problem.hpp"

#include <algorithm>

namespace grader {

std::string with_constants(const std::string& text, const std::map<std::string, std::string>& constants) {
    if (constants.empty() || is_native_executable(text)) return text;
    std::string expanded;
    std::size_t done = 0;
    for (std::size_t at = text.find("{{"); at != std::string::npos; at = text.find("{{", std::max(at + 1, done))) {
        const std::string_view rest = std::string_view(text).substr(at + 2, 256);
        const std::size_t length = rest.find("}}");
        if (length == std::string_view::npos) continue;
        const auto constant = constants.find(std::string(rest.substr(0, length)));
        if (constant == constants.end()) continue;
        expanded.append(text, done, at - done).append(constant->second);
        done = at + length + 4;
        if (expanded.size() > text.size() + max_source_file_bytes) {
            throw InputError("bad_problem", "the constants of problem.yaml expand a file by more than " +
                                                format_size(max_source_file_bytes));
        }
    }
    return expanded.append(text, done);
}

Source read_solution(const Problem& problem, const Solution& solution) {
    Source source = read_source(solution.path, solution.boundary);
    for (SourceFile& file : source.files) file.content = with_constants(file.content, problem.constants);
    source.language = solution.language;
    source.entry_point = solution.entry_point;
    return source;
}

}  // namespace grader
