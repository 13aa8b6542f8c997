#include "grader/problem/package.hpp"

#include <dirent.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::ptrdiff_t max_package_depth = 24;
constexpr std::uint64_t max_bytes_in_memory = 512 * MiB;

}  // namespace

bool is_litter(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') || name == "__MACOSX" ||
           name == "__pycache__" || name == "Thumbs.db" || name == "desktop.ini" || name.ends_with(":Zone.Identifier");
}

Package::Package(const fs::path& root, fs::path origin) : origin_(std::move(origin)) {
    std::error_code error;
    root_ = fs::canonical(root, error);
    if (error) throw InputError("unreadable_file", "cannot read " + origin_.string() + ": " + error.message());
}

Package::Kind Package::kind_on_disk(const fs::path& path) const {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    if (error) return Kind::Unusable;
    if (target != root_ && !target.native().starts_with((root_ / "").native())) return Kind::OutsideLink;
    const fs::file_status status = fs::symlink_status(target, error);
    return fs::is_regular_file(status) ? Kind::File : fs::is_directory(status) ? Kind::Folder : Kind::Unusable;
}

std::vector<Package::Entry> Package::read_folder(std::string_view folder) {
    if (std::ranges::count(folder, '/') >= max_package_depth) {
        fail(folder, fmt::format("folders are nested more than {} deep; is a link making a loop?", max_package_depth));
    }
    const fs::path path = root_ / folder;
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(path.c_str()), closedir);
    if (!listing) {
        const std::string cause = std::generic_category().message(errno);
        throw InputError("unreadable_file", "cannot read " + shown(folder) + ": " + cause);
    }
    std::vector<Entry> entries;
    while (const dirent* entry = readdir(listing.get())) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        if (++entries_seen_ > max_package_entries) fail("", fmt::format("has more than {} files", max_package_entries));
        entries.push_back({std::string(name), entry->d_type == DT_REG   ? Kind::File
                                              : entry->d_type == DT_DIR ? Kind::Folder
                                                                        : kind_on_disk(path / name)});
    }
    std::ranges::sort(entries, {}, &Entry::name);
    return entries;
}

const std::vector<Package::Entry>& Package::list(std::string_view folder) {
    if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
    return listings_.emplace(folder, has_folder(folder) ? read_folder(folder) : std::vector<Entry>()).first->second;
}

Package::Kind Package::peek(std::string_view path) {
    if (path.empty()) return Kind::Folder;
    if (path.starts_with('/') || path.size() > 4096) return Kind::Absent;
    const std::vector<Entry>& entries = list(folder_of(path));
    const auto found = std::ranges::lower_bound(entries, name_of(path), std::less<>(), &Entry::name);
    return found != entries.end() && found->name == name_of(path) ? found->kind : Kind::Absent;
}

Package::Kind Package::kind(std::string_view path) {
    const Kind found = peek(path);
    if (found == Kind::OutsideLink) fail(path, "is a link that leaves the package");
    if (found == Kind::Unusable) fail(path, "is a broken link or a special file");
    return found;
}

std::vector<std::string> Package::files_beneath(std::string_view folder) {
    std::vector<std::string> files;
    for (const Entry& entry : list(folder)) {
        if (is_litter(entry.name)) continue;
        if (entry.kind != Kind::Folder) {
            files.push_back(entry.name);
            continue;
        }
        for (const std::string& file : files_beneath(path_in(folder, entry.name)))
            files.push_back(path_in(entry.name, file));
    }
    return files;
}

fs::path Package::locate(std::string_view path) {
    if (kind(path) == Kind::Absent) fail(path, "is not in the package");
    return path_in(root_.native(), path);
}

std::string Package::read(std::string_view path, std::size_t limit) {
    const fs::path file = locate(path);
    std::string content;
    try {
        content = read_file(file, limit);
    } catch (const InputError& error) {
        throw InputError(error.code(), replace_all(error.what(), file.native(), shown(path)));
    }
    bytes_read_ += content.size();
    if (bytes_read_ > max_bytes_in_memory) {
        fail(path, "with it, programs and included files are over the limit of " + format_size(max_bytes_in_memory));
    }
    return content;
}

Yaml Package::yaml(std::string_view path) {
    return has_file(path) ? Yaml::parse(decode_text(read(path, max_settings_bytes)), shown(path)) : Yaml();
}

std::string Package::shown(std::string_view path) const {
    return printable_line(path.empty() ? origin_.native() : (origin_ / path).native());
}

void Package::fail(std::string_view path, std::string_view cause) const {
    throw InputError("bad_problem", fmt::format("{}: {}", shown(path), printable_line(cause)));
}

void Package::unsupported(std::string_view path, std::string_view feature, std::string_view remedy) const {
    throw InputError("unsupported_problem",
                     fmt::format("{}: {}", shown(path), printable_line(not_supported(feature, remedy))));
}

}  // namespace grader
