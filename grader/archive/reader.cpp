#include "grader/archive/reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "grader/archive/library.hpp"
#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t archive_block_bytes = 64 * KiB;

std::shared_ptr<archive> new_read_handle() {
    std::shared_ptr<archive> handle(LIBARCHIVE(archive_read_new)(), LIBARCHIVE(archive_read_free));
    LIBARCHIVE(archive_read_support_format_zip)(handle.get());
    LIBARCHIVE(archive_read_support_format_tar)(handle.get());
    // For a compression that it was built without, libarchive would start a program.
    if (LIBARCHIVE(archive_zlib_version)() != nullptr) LIBARCHIVE(archive_read_support_filter_gzip)(handle.get());
    if (LIBARCHIVE(archive_bzlib_version)() != nullptr) LIBARCHIVE(archive_read_support_filter_bzip2)(handle.get());
    if (LIBARCHIVE(archive_liblzma_version)() != nullptr) LIBARCHIVE(archive_read_support_filter_xz)(handle.get());
    if (LIBARCHIVE(archive_libzstd_version)() != nullptr) LIBARCHIVE(archive_read_support_filter_zstd)(handle.get());
    return handle;
}

Fd open_archive_file(const fs::path& path) {
    Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0) {
        const std::string cause = std::generic_category().message(errno);
        throw InputError("bad_archive", fmt::format("cannot read {}: {}", quote(path.string()), cause));
    }
    if (!S_ISREG(status.st_mode)) {
        throw InputError("bad_archive", fmt::format("{} is not a regular file", quote(path.string())));
    }
    return file;
}

ArchiveEntry describe_entry(archive_entry* header, NameDecoder& decode_name) {
    ArchiveEntry entry;
    const char* name = LIBARCHIVE(archive_entry_pathname)(header);
    const std::string_view written = name != nullptr ? name : "";
    entry.path = decode_name(written.substr(0, 4 * max_archive_path_bytes));
    entry.modified = LIBARCHIVE(archive_entry_mtime)(header);
    entry.executable = (LIBARCHIVE(archive_entry_perm)(header) & S_IXUSR) != 0;

    const auto type = LIBARCHIVE(archive_entry_filetype)(header);
    if (const char* original = LIBARCHIVE(archive_entry_hardlink)(header)) {
        entry.kind = ArchiveEntry::Kind::HardLink;
        entry.link_target = decode_name(original);
    } else if (type == AE_IFLNK) {
        const char* target = LIBARCHIVE(archive_entry_symlink)(header);
        entry.kind = ArchiveEntry::Kind::SymbolicLink;
        entry.link_target = decode_name(target != nullptr ? target : "");
    } else if (type == AE_IFDIR || written.ends_with('\\')) {
        entry.kind = ArchiveEntry::Kind::Folder;
    } else if (type != AE_IFREG) {
        entry.refusal = "is a device, pipe or socket";
    }

    const auto path = contained_path(entry.path);
    if (entry.path.size() > max_archive_path_bytes) {
        entry.path = shorten(entry.path, max_archive_path_bytes);
        entry.refusal = fmt::format("has a name of more than {} bytes", max_archive_path_bytes);
    } else if (!path) {
        entry.refusal = "escapes the archive's folder";
    } else if (path->empty() && entry.kind != ArchiveEntry::Kind::Folder) {
        entry.refusal = "has no readable name";
    } else {
        entry.path = *path;
        if (LIBARCHIVE(archive_entry_is_encrypted)(header) != 0) entry.refusal = "is encrypted";
    }
    return entry;
}

}  // namespace

ArchiveReader::ArchiveReader(const fs::path& file, const ArchiveLimits& limits)
    : ArchiveReader(file.string(), open_archive_file(file), limits) {}

ArchiveReader::ArchiveReader(std::string name, Fd file, const ArchiveLimits& limits)
    : name_(std::move(name)), limits_(limits), file_(std::move(file)), handle_(new_read_handle()) {
    const Utf8Locale locale;
    ::lseek(file_.get(), 0, SEEK_SET);
    if (LIBARCHIVE(archive_read_open_fd)(handle_.get(), file_.get(), archive_block_bytes) >= ARCHIVE_WARN) return;
    throw InputError("bad_archive", fmt::format("{} is not a readable zip or tar archive: {}", quote(name_),
                                                libarchive_error(handle_.get())));
}

void ArchiveReader::count_unpacked(std::uint64_t bytes) {
    unpacked_ += std::min(bytes, limits_.unpacked_bytes + 1);
    if (unpacked_ <= limits_.unpacked_bytes) return;
    throw InputError("archive_too_large", fmt::format("{} unpacks to more than {}, reached at {}", quote(name_),
                                                      format_size(limits_.unpacked_bytes), quote(current_)));
}

std::optional<ArchiveEntry> ArchiveReader::next(NameDecoder& names) {
    const Utf8Locale locale;
    while (true) {
        count_unpacked(0);
        archive_entry* header = nullptr;
        const int status = LIBARCHIVE(archive_read_next_header)(handle_.get(), &header);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            const std::string place = current_.empty() ? "" : " after " + quote(current_);
            throw InputError("bad_archive",
                             fmt::format("{} is damaged{}: {}", quote(name_), place, libarchive_error(handle_.get())));
        }
        if (++entries_ > limits_.entries) {
            throw InputError("archive_too_large",
                             fmt::format("{} has more than {} entries", quote(name_), limits_.entries));
        }
        ArchiveEntry entry = describe_entry(header, names);
        current_ = entry.path;
        declared_size_ = static_cast<std::uint64_t>(std::max<std::int64_t>(LIBARCHIVE(archive_entry_size)(header), 0));
        // A zip's entry is passed over for free, and its size may be a lie; a tar's is unpacked even to pass it.
        counted_ahead_ = (LIBARCHIVE(archive_format)(handle_.get()) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP;
        if (counted_ahead_) count_unpacked(declared_size_);
        if (!entry.path.empty() || !entry.refusal.empty()) return entry;
    }
}

bool ArchiveReader::read(std::uint64_t limit, const std::function<void(std::string_view)>& sink) {
    if (declared_size_ > limit) return false;
    const auto read_data = LIBARCHIVE(archive_read_data);
    std::array<char, archive_block_bytes> buffer;
    for (std::uint64_t total = 0;;) {
        const auto count = read_data(handle_.get(), buffer.data(), buffer.size());
        if (count == 0) return true;
        if (count < 0) {
            throw InputError("bad_archive", fmt::format("cannot unpack {} from {}: {}", quote(current_), quote(name_),
                                                        libarchive_error(handle_.get())));
        }
        const auto size = static_cast<std::size_t>(count);
        if (!counted_ahead_) count_unpacked(size);
        total += size;
        if (total > limit) return false;
        sink({buffer.data(), size});
    }
}

std::optional<std::string> ArchiveReader::read(std::size_t limit) {
    std::string content;
    if (!read(limit, [&](std::string_view piece) { content += piece; })) return std::nullopt;
    return content;
}

}  // namespace grader
