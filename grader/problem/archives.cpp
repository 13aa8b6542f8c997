#include "grader/problem/archives.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "grader/archive/unpack.hpp"
#include "grader/base/cache.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/file_state.hpp"
#include "grader/problem/package.hpp"

namespace grader {
namespace {

/// Repetitive tests pack very well, so the ratio counts only for large contents.
ArchiveLimits limits_for_archive(std::uint64_t size) {
    return {max_package_entries, std::clamp(200 * std::min(size, GiB), 512 * MiB, 4 * GiB)};
}

/// By the sizes that it declares, before anything is written. One that lies is stopped as it is unpacked.
void refuse_if_oversized(const fs::path& archive, const ArchiveLimits& limits) {
    std::uint64_t total = 0;
    for (ArchiveReader survey(archive, limits); survey.next();) {
        total += survey.declared_size();
        if (total <= limits.unpacked_bytes) continue;
        throw InputError("archive_too_large", fmt::format("{} unpacks to more than {}", quote(archive.string()),
                                                          format_size(limits.unpacked_bytes)));
    }
}

fs::path without_wrapping(fs::path folder) {
    for (int depth = 0; depth < 4; ++depth) {
        std::vector<fs::directory_entry> entries;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (!is_litter(name_of(entry.path().native()))) entries.push_back(entry);
        }
        if (entries.size() != 1 || entries[0].is_symlink() || !entries[0].is_directory()) break;
        folder = entries[0];
    }
    return folder;
}

}  // namespace

UnpackedProblem unpack_problem(const fs::path& archive) {
    const ArchiveLimits limits = limits_for_archive(fs::file_size(archive));
    Hasher key("unpacked problem 1");
    if (!add_file_state(key, archive)) key.add("content", sha256_hex_of_file(open_file(archive, O_RDONLY).get()));
    const auto entry = Cache().obtain("package-" + key.hex(), {}, [&](const fs::path& folder) {
        refuse_if_oversized(archive, limits);
        ArchiveReader reader(archive, limits);
        unpack_archive(reader, folder);
    });
    return {without_wrapping(entry->path()), entry, entry->path()};
}

}  // namespace grader
