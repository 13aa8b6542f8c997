#include "grader/problem/statements.hpp"

#include "grader/base/text.hpp"

namespace grader {

void add_statements(Package& package, std::string_view folder, Problem& problem) {
    for (const std::string_view format : {"md", "txt", "tex", "html", "pdf"}) {
        for (const Package::Entry& entry : package.list(folder)) {
            const std::vector<std::string_view> parts = split(entry.name, '.');
            if (entry.kind != Package::Kind::File || parts.back() != format || parts.size() < 2 || parts.size() > 3)
                continue;
            if (parts[0] != "problem" && parts[0] != "statement" && parts[0] != "description") continue;
            problem.statements.push_back({std::string(parts.size() == 3 ? parts[1] : "en"), std::string(format),
                                          package.locate(path_in(folder, entry.name))});
        }
    }
}

}  // namespace grader
