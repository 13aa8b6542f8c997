#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/archive/names.hpp"
#include "grader/base/fd.hpp"
#include "grader/base/units.hpp"
#include "grader/intake/hand_in.hpp"

namespace grader::intake {

/// What a whole batch may hold, and what each archive inside it may, with those inside that one.
struct IntakeLimits {
    std::size_t entries = 0;
    std::uint64_t unpacked_bytes = 0;
    std::uint64_t source_bytes = 0;
};

inline constexpr IntakeLimits batch_limits{200'000, 16 * GiB, 1 * GiB};
inline constexpr IntakeLimits inner_archive_limits{20'000, 1 * GiB, 128 * MiB};
inline constexpr std::size_t max_inner_archive_depth = 4;
inline constexpr std::size_t max_batch_path_bytes = 1000;
inline constexpr std::size_t max_platform_record_bytes = 128 * MiB;

/// The family of files that are only ever included by others.
inline constexpr std::string_view header_family = "header";

struct FoundFile {
    std::string path;           ///< Unique, in NFC; an archive on the way counts as a folder.
    std::string family;         ///< Empty unless it is a source or a header, and was read.
    std::string refusal;        ///< Why it cannot be judged; empty if it may be.
    std::int64_t modified = 0;  ///< Seconds since 1970.
    std::uint64_t offset = 0;   ///< Of its content in Collection::contents.
    std::size_t size = 0;

    bool unread = false;  ///< As in SkippedFile.

    std::optional<HandIn> hand_in;  ///< See download.hpp.

    // Who and what it was taken for: see layout.hpp.
    std::string participant;
    bool unnamed = false;  ///< No name of its own path is a person's, so `participant` is one from around it.
    std::string problem;
    std::string scope;           ///< Files can make up one program only if they share this.
    std::string name;            ///< Its path beneath the scope, as the participant wrote it.
    std::string copy_mark;       ///< What was added to that name on the way, such as " (1)".
    bool in_own_folder = false;  ///< The scope holds one participant's work on one problem.

    [[nodiscard]] bool is_program_source() const { return !family.empty() && family != header_family; }

    /// For a file that may well be a program.
    void refuse_unread(std::string reason) {
        refusal = std::move(reason);
        unread = true;
    }
};

struct Collection {
    std::vector<FoundFile> files;  ///< In the natural order of their paths.
    std::size_t ignored = 0;
    Fd contents;

    [[nodiscard]] std::string content_of(const FoundFile& file) const;
};

/// By extension, as in IntakeOptions.
using Families = std::map<std::string, std::string>;

/// Both throw InputError only if nothing at all can be read. `own_files` is as in IntakeOptions.
Collection collect_folder(const fs::path& folder, const Families& families, NameDecoder& names,
                          const std::set<fs::path>& own_files, const std::stop_token& stop);
Collection collect_archive(const std::string& name, Fd archive, const Families& families, NameDecoder& names,
                           const std::stop_token& stop);

}  // namespace grader::intake
