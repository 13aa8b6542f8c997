#include "grader/batch/file_set.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/archive/names.hpp"
#include "grader/archive/zip_writer.hpp"
#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader {

void write_zip(const FileSet& files, const TextSink& sink) {
    ZipWriter zip(sink);
    files([&](const std::string& path, std::string_view content) { zip.add(path, content); });
    zip.finish();
}

void write_files(const FileSet& files, const fs::path& target) {
    if (is_zip_target(target)) {
        AtomicFile file(target);
        write_zip(files, [&](std::string_view piece) { file.write(piece); });
        file.commit();
        return;
    }
    make_directories(target);
    files([&](const std::string& path, std::string_view content) {
        make_directories((target / path).parent_path());
        AtomicFile file(target / path);
        file.write(content);
        file.commit();
    });
}

bool is_zip_target(const fs::path& target) {
    return lower_extension_of(target.native()) == ".zip";
}

std::string unique_file_name(std::string_view text, std::set<std::string>& taken) {
    std::string stem = shorten(printable_line(text), 200);
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; }, '_');
    if (stem.empty() || stem.starts_with('.') || stem.starts_with('-')) stem.insert(0, "_");
    std::string name = stem;
    for (int copy = 2; !taken.insert(fold_name(name)).second; ++copy) name = fmt::format("{} ({})", stem, copy);
    return name;
}

}  // namespace grader
