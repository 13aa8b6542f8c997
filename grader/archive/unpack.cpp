#include "grader/archive/unpack.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <limits>
#include <system_error>
#include <vector>

#include "grader/archive/names.hpp"
#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

[[noreturn]] void refuse_entry(const ArchiveEntry& entry, std::string_view why) {
    throw InputError("bad_archive", fmt::format("the archive's entry {} {}", quote(entry.path), why));
}

/// Tells the archive's faults from the disk's.
void check_written(const ArchiveEntry& entry, const std::error_code& error) {
    if (!error) return;
    if (error == std::errc::file_exists || error == std::errc::not_a_directory || error == std::errc::is_a_directory) {
        refuse_entry(entry, "clashes with another entry");
    }
    if (error == std::errc::filename_too_long) refuse_entry(entry, "has a name that is too long");
    errno = error.value();
    throw_errno("unpack " + quote(entry.path));
}

void unpack_file(ArchiveReader& reader, const ArchiveEntry& entry, const fs::path& path) {
    const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, entry.executable ? 0755 : 0644));
    if (!file) check_written(entry, {errno, std::generic_category()});
    // The archive's own limit bounds the size.
    static_cast<void>(reader.read(std::numeric_limits<std::uint64_t>::max(),
                                  [&](std::string_view piece) { write_all(file.get(), piece, path); }));
}

/// They are made after every file and folder, so that nothing is ever written through one.
void unpack_symbolic_links(const std::vector<ArchiveEntry>& links, const fs::path& root) {
    std::error_code error;
    for (const ArchiveEntry& link : links) {
        const fs::path target = (fs::path(link.path).parent_path() / link.link_target).lexically_normal();
        if (link.link_target.empty() || target.is_absolute() || *target.begin() == "..") {
            refuse_entry(link, "is a link that leads outside the archive");
        }
        fs::create_symlink(link.link_target, root / link.path, error);
        check_written(link, error);
    }
    for (const ArchiveEntry& link : links) {
        const fs::path target = fs::weakly_canonical((root / link.path).parent_path() / link.link_target, error);
        if (error) refuse_entry(link, "is a link that cannot be followed");
        if (!is_within(target, root)) refuse_entry(link, "is a link that leads outside the archive");
    }
}

}  // namespace

void unpack_archive(ArchiveReader& reader, const fs::path& folder, const std::stop_token& stop) {
    make_directories(folder);
    const fs::path root = fs::canonical(folder);
    std::vector<ArchiveEntry> links;
    while (const auto entry = reader.next()) {
        throw_if_stopped(stop);
        if (!entry->refusal.empty()) refuse_entry(*entry, entry->refusal);
        if (split(entry->path, '/').front() == "__MACOSX") continue;
        const fs::path path = root / entry->path;
        std::error_code error;
        fs::create_directories(entry->kind == ArchiveEntry::Kind::Folder ? path : path.parent_path(), error);
        check_written(*entry, error);
        if (entry->kind == ArchiveEntry::Kind::File) {
            unpack_file(reader, *entry, path);
        } else if (entry->kind == ArchiveEntry::Kind::SymbolicLink) {
            if (entry->link_target.size() > max_archive_path_bytes) refuse_entry(*entry, "is a link that is too long");
            links.push_back(*entry);
        } else if (entry->kind == ArchiveEntry::Kind::HardLink) {
            const auto original = contained_path(entry->link_target);
            if (!original || !fs::is_regular_file(root / *original, error)) {
                refuse_entry(*entry, "is a link that leads outside the archive");
            }
            fs::create_hard_link(root / *original, path, error);
            check_written(*entry, error);
        }
    }
    unpack_symbolic_links(links, root);
}

}  // namespace grader
