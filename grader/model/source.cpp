#include "grader/model/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

bool is_clutter(const std::string& name, bool folder) {
    static const std::set<std::string> folders = {"__macosx", "__pycache__", "node_modules", "debug", "release", "x64"};
    return name.starts_with('.') || (folder && (folders.contains(to_lower(name)) || name.starts_with("cmake-build-")));
}

std::string read_source_file(const fs::path& path) {
    const bool executable = is_native_executable(try_read_file(path, 4).value_or(""));
    return read_file(path, executable ? max_executable_bytes : max_source_file_bytes);
}

[[noreturn]] void refuse_file_count(std::string_view name) {
    throw InputError("source_too_large", fmt::format("{} has more than {} files", name, max_source_files));
}

std::vector<SourceFile> read_source_folder(const fs::path& folder, const fs::path& boundary) {
    std::vector<SourceFile> files;
    std::size_t seen = 0;
    std::error_code error;
    fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink, error);
    for (const fs::recursive_directory_iterator end; !error && at != end; at.increment(error)) {
        std::error_code ignored;
        if (++seen > 16 * max_source_files || files.size() > max_source_files) refuse_file_count(folder.string());
        if (is_clutter(at->path().filename(), at->is_directory(ignored)) ||
            (at->is_symlink(ignored) && !is_within(fs::canonical(at->path(), ignored), boundary))) {
            at.disable_recursion_pending();
        } else if (at->is_regular_file(ignored)) {
            files.push_back({at->path().lexically_relative(folder), read_source_file(at->path())});
        }
    }
    if (error) throw InputError("unreadable_file", fmt::format("cannot read {}: {}", folder.string(), error.message()));
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
    return files;
}

bool is_safe_path(std::string_view path) {
    const std::vector<std::string_view> parts = split(path, '/');
    return path.size() <= 1024 && path.find('\0') == std::string_view::npos &&
           std::none_of(parts.begin(), parts.end(), [](std::string_view part) {
               return part.empty() || part == "." || part == ".." || part.size() > 255;
           });
}

bool is_blank(const SourceFile& file) {
    return file.content.size() <= 64 * KiB ? trim(decode_text(file.content)).empty() : trim(file.content).empty();
}

}  // namespace

bool is_native_executable(std::string_view content) {
    return content.starts_with("\177ELF");
}

bool is_header_name(std::string_view path) {
    static const std::set<std::string> extensions{".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc"};
    return extensions.contains(lower_extension_of(path));
}

Source read_source(const fs::path& path, const fs::path& boundary) {
    Source source;
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        source.name = fs::canonical(path).filename();
        source.files = read_source_folder(path, fs::weakly_canonical(boundary.empty() ? path : boundary));
    } else {
        source.name = path.filename();
        source.files.push_back({source.name, read_source_file(path)});
    }
    check_source(source);
    return source;
}

void check_source(const Source& source) {
    if (source.files.size() > max_source_files) refuse_file_count(source.name);
    std::set<std::string_view> paths;
    std::size_t text_bytes = 0;
    std::size_t all_bytes = 0;
    for (const SourceFile& file : source.files) {
        if (!is_safe_path(file.path) || !paths.insert(file.path).second) {
            throw InputError("bad_source_path", quote(file.path) + " is not a unique, relative file name");
        }
        all_bytes += file.content.size();
        if (is_native_executable(file.content)) continue;
        text_bytes += file.content.size();
        if (file.content.size() > max_source_file_bytes) {
            throw InputError("source_too_large", fmt::format("{} is over the limit of {} for a source file", file.path,
                                                             format_size(max_source_file_bytes)));
        }
    }
    for (const std::string_view path : paths) {
        const std::string folder = std::string(path) + "/";
        if (const auto next = paths.lower_bound(folder); next != paths.end() && next->starts_with(folder)) {
            throw InputError("bad_source_path", quote(path) + " is both a file and a folder");
        }
    }
    if (text_bytes > max_source_bytes || all_bytes > max_executable_bytes) {
        const std::size_t limit = text_bytes > max_source_bytes ? max_source_bytes : max_executable_bytes;
        throw InputError("source_too_large",
                         fmt::format("{} is over the limit of {}", source.name, format_size(limit)));
    }
    if (std::all_of(source.files.begin(), source.files.end(), is_blank)) {
        throw InputError("empty_source", source.name + " is empty");
    }
}

Source with_neutral_name(Source source) {
    if (source.files.size() == 1) source.files[0].path = "submission" + std::string(extension_of(source.name));
    return source;
}

Source with_own_name(Source source) {
    if (source.files.size() == 1 && source == with_neutral_name(source) && !extension_of(source.name).empty() &&
        is_safe_path(source.name)) {
        source.files[0].path = source.name;
    }
    return source;
}

std::string digest_of(const Source& source) {
    if (source.files.size() == 1) return sha256_hex(source.files[0].content);
    Hasher hasher("source 1");
    for (const SourceFile& file : source.files) hasher.add(file.path, file.content);
    return hasher.hex();
}

}  // namespace grader
