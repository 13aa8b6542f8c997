#include "grader/problem/statements.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_attachments = 200;

bool may_be_attached(const fs::path& file, const fs::path& unlinked, const Problem& problem) {
    std::error_code ignored;
    const fs::path real = fs::canonical(file, ignored);
    const bool linked = real != unlinked;
    // Only a link can have another name than the test that it is.
    const auto is_file = [&](const fs::path& part) {
        return linked ? fs::equivalent(part, real, ignored) : part == file;
    };
    const auto test = std::ranges::find_if(
        problem.tests, [&](const TestCase& each) { return is_file(each.input) || is_file(each.answer); });
    return test == problem.tests.end() ? !linked : test->sample;
}

void attach_folder(Package& package, const std::string& folder, Problem& problem) {
    if (package.peek(folder) != Package::Kind::Folder) return;
    std::error_code ignored;
    const fs::path unlinked = fs::canonical(package.root(), ignored) / folder;
    for (const Package::Entry& entry : package.list(folder)) {
        if (is_litter(entry.name) || problem.attachments.size() == max_attachments) continue;
        const std::string path = path_in(folder, entry.name);
        if (path.starts_with("attachments/templates") && std::ranges::count(path, '/') < 3)
            attach_folder(package, path, problem);
        if (entry.kind != Package::Kind::File) continue;
        if (may_be_attached(package.locate(path), unlinked / entry.name, problem))
            problem.attachments.push_back(package.locate(path));
        else
            problem.remarks.push_back(package.shown(path) + " is not offered: it is a link or a secret test");
    }
}

}  // namespace

void add_attachments(Package& package, Problem& problem) {
    for (const char* folder : {"attachments", "additional_file"}) {
        try {
            attach_folder(package, folder, problem);
        } catch (const InputError& error) {
            problem.remarks.emplace_back(error.what());  // It can be judged without them.
        }
    }
}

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
