#include "grader/compile/neighbours.hpp"

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/installation.hpp"

namespace grader {

void add_neighbours(Source& source, const fs::path& path, const Languages& languages) {
    const Language* language = languages.for_file(path);
    std::error_code ignored;
    if (language == nullptr || !fs::is_regular_file(path, ignored) || is_native_executable(source.files[0].content))
        return;
    const Convention& convention = *language->convention;
    const fs::path folder = without_links(fs::absolute(path).parent_path());

    for (std::size_t next = 0; next < source.files.size() && next <= max_source_files; ++next) {
        const SourceFile user{source.files[next].path, decode_text(source.files[next].content, source.encoding)};
        for (const fs::path imported : convention.imports(user)) {
            SourceFile file{imported.lexically_normal()};
            // Only code is taken, so that a submission beside the tests cannot include an answer.
            const bool is_code =
                convention.compiles(file, *language) || is_header_name(file.path) || file.path.ends_with(".json");
            if (!is_code || imported.is_absolute() || file.path.starts_with("../") ||
                std::ranges::count(source.files, file.path, &SourceFile::path) > 0 ||
                !fs::is_regular_file(folder / file.path, ignored) ||
                !is_within(without_links(folder / file.path), folder)) {
                continue;
            }
            file.content = read_file(folder / file.path, max_source_file_bytes);
            if (convention.is_module(file)) source.files.push_back(std::move(file));
        }
    }
    if (source.files.size() == 1) return;
    source.entry_point = source.files[0].path;
    std::ranges::sort(source.files, {}, &SourceFile::path);
    check_source(source);
}

}  // namespace grader
