#include "grader/compile/convention.hpp"

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/compile_job.hpp"
#include "grader/compile/installation.hpp"

namespace grader {

const Convention* plain_convention() {
    static const Convention plain;
    return &plain;
}

bool Convention::compiles(const SourceFile& file, const Language& language) const {
    return language.has_extension(file.path);
}

void Convention::adapt_file(SourceFile& file, const Language& language, std::size_t /*number*/, bool alone) const {
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c); };
    if (language.needs_plain_name && alone && !std::ranges::all_of(stem_of(file.path), is_plain))
        file.path = "submission";
    const bool known = language.has_extension(file.path) || language.extensions.empty();
    file.path = fs::path(file.path).replace_extension(known ? lower_extension_of(file.path) : language.extensions[0]);
}

CompileOutcome Convention::compile(const CompileJob& job, const fs::path& target) const {
    return job.open_box().build(job.layout, {}, target);
}

Installation Convention::installation_of(const fs::path& found, const Language& language) const {
    const fs::path tool = without_links(found);
    return {tool, paths_needed_by(tool, language)};
}

}  // namespace grader
