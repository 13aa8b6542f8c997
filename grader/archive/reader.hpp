#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grader/archive/names.hpp"
#include "grader/base/fd.hpp"
#include "grader/base/units.hpp"

struct archive;

namespace grader {

struct ArchiveLimits {
    std::size_t entries = 200'000;
    std::uint64_t unpacked_bytes = 8 * GiB;
};

inline constexpr std::size_t max_archive_path_bytes = 1024;

struct ArchiveEntry {
    enum class Kind { File, Folder, SymbolicLink, HardLink };

    /// Relative NFC UTF-8 with '/' and no "..". With a refusal it is the name as written, fit only for a message.
    std::string path;
    Kind kind = Kind::File;
    std::string link_target;    ///< Decoded, but not checked.
    std::int64_t modified = 0;  ///< Seconds since 1970.
    bool executable = false;
    std::string refusal;  ///< Why it must not be used, as in "is encrypted"; empty if it may.
};

/// Reads a zip, or a tar that is plain or compressed with gzip, bzip2, xz or zstd, an entry at a time. It goes by the
/// content and never starts another program. It throws InputError, naming the archive or the entry, with the code
/// "bad_archive", or "archive_too_large" past a limit.
class ArchiveReader {
public:
    explicit ArchiveReader(const fs::path& file, const ArchiveLimits& limits = {});

    /// From an open regular file; `name` is for messages.
    ArchiveReader(std::string name, Fd file, const ArchiveLimits& limits = {});

    /// Nothing at the end. After it has thrown, the rest of the archive is lost.
    std::optional<ArchiveEntry> next(NameDecoder& names);
    std::optional<ArchiveEntry> next() {
        NameDecoder names;
        return next(names);
    }

    /// Hands over the current file piece by piece. Returns false, part-way, if it has more than `limit` bytes. After
    /// it has thrown, the next entry may still be good.
    [[nodiscard]] bool read(std::uint64_t limit, const std::function<void(std::string_view)>& sink);

    /// The current file, or nothing if it has more than `limit` bytes.
    std::optional<std::string> read(std::size_t limit);

    /// The size that the current entry states, which in a zip may be false.
    [[nodiscard]] std::uint64_t declared_size() const { return declared_size_; }

    /// What has been counted against ArchiveLimits::unpacked_bytes.
    [[nodiscard]] std::uint64_t unpacked_bytes() const { return unpacked_; }

private:
    void count_unpacked(std::uint64_t bytes);

    std::string name_;
    ArchiveLimits limits_;
    Fd file_;
    std::shared_ptr<archive> handle_;
    std::string current_;
    std::uint64_t declared_size_ = 0;
    bool counted_ahead_ = false;
    std::size_t entries_ = 0;
    std::uint64_t unpacked_ = 0;
};

}  // namespace grader
