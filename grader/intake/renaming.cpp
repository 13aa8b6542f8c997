#include "grader/intake/renaming.hpp"

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

std::string_view without_copy_mark(std::string_view stem, bool from_canvas, const ProblemNames& problems) {
    // From the eighth copy on, Canvas adds a UUID in place of a number.
    constexpr std::size_t uuid_size = 37;
    const auto is_mark = [&](std::size_t at, std::string_view number) {
        return at != std::string_view::npos && at > 0 && is_number(number) && number.size() <= 2 &&
               problems.find(stem) == nullptr;
    };
    const std::size_t dash = stem.rfind('-');
    if (from_canvas && stem.size() > uuid_size && stem[stem.size() - uuid_size] == '-' &&
        stem.find_first_not_of("0123456789abcdef-", stem.size() - uuid_size) == std::string_view::npos) {
        stem.remove_suffix(uuid_size);
    } else if (from_canvas && is_mark(dash, stem.substr(dash + 1)) && stem[dash + 1] != '0') {
        stem = stem.substr(0, dash);
    }
    for (std::size_t open = stem.rfind('(');
         stem.ends_with(')') && is_mark(open, stem.substr(open + 1, stem.size() - open - 2)) &&
         !trim(stem.substr(0, open)).empty();
         open = stem.rfind('(')) {
        stem = trim(stem.substr(0, open));
    }
    return stem;
}

void undo_renaming(Collection& collection, const LayoutRules& rules) {
    std::map<std::string, std::vector<FoundFile*>> scopes;
    for (FoundFile& file : collection.files) {
        if (!file.family.empty() && (file.hand_in || !file.scope.empty())) scopes[file.scope].push_back(&file);
    }
    for (const auto& [scope, files] : scopes) {
        std::string includes;  // A header may really be called "util-1.h".
        for (const FoundFile* file : files) {
            if (files.size() == 1) break;
            const std::string text = collection.content_of(*file);
            for (const std::string_view line : split(text, '\n')) {
                const bool loads = has_text(line, "include") || has_text(line, "require") || has_text(line, "import");
                if (loads && line.find_first_of("\"'<") != std::string_view::npos) includes += line;
            }
        }
        for (FoundFile* file : files) {
            const std::string stem(stem_of(file->name));
            const bool from_canvas =
                rules.platform == "canvas" && file->hand_in && file->hand_in->own_name == file->name;
            const std::string plain(without_copy_mark(stem, from_canvas, rules.problems));
            if (plain == stem || has_text(includes, stem)) continue;
            file->copy_mark = stem.substr(plain.size());
            file->name = path_in(folder_of(file->name), plain + std::string(extension_of(file->name)));
        }
    }
}

}  // namespace grader::intake
