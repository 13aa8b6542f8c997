#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "grader/base/fd.hpp"
#include "grader/model/batch.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// The teacher's word on whose some work is.
struct OwnerCorrection {
    std::string work;   ///< A participant as they were recognised, or the path of a file.
    std::string owner;  ///< A participant, or a name or id on the roster.
};

inline constexpr std::size_t max_owner_corrections = 10'000;

struct IntakeOptions {
    std::vector<std::string> problems;  ///< The ids that a path may name.
    /// By extension, in lower case with its dot: the language family of every kind of source file, and the language
    /// that the user chose for some.
    std::map<std::string, std::string> families;
    std::map<std::string, std::string> chosen_languages;
    std::set<std::string> helper_families;  ///< Those whose files may be scripts that only serve another program.

    std::string problem;      ///< The one problem that is to be judged; empty to read it from each path.
    std::string pattern;      ///< As in "{participant}/hw/{problem}.*"; empty to recognise the layout.
    std::string roster;       ///< The bytes of a CSV file; empty for none.
    std::string grade_sheet;  ///< Likewise, if there is one beside the roster.
    std::string encoding;     ///< Of names, sources and a roster that are not Unicode; empty if it was not stated.
    std::string platform;     ///< One of model/platform.hpp, or "none"; empty to recognise it.
    std::string name_column;  ///< As in RosterOptions.
    std::vector<OwnerCorrection> owners;
    std::optional<Assignment> assignment;  ///< Its problems must be among `problems`.

    /// The teacher's own files, such as the roster, which may lie among the submissions and are then ignored. A folder
    /// stands for the .txt files in it. The paths are canonical.
    std::set<fs::path> own_files;
};

/// A folder or archive, sorted into submissions. Their sources wait in a nameless temporary file.
class Intake {
public:
    /// Throws InputError if the options cannot be used, or `path` is neither a folder nor an archive.
    /// Whatever is wrong inside it becomes a skipped file.
    Intake(const fs::path& path, const IntakeOptions& options, const std::stop_token& stop);

    /// From an archive in an open file, such as an upload that was called `name`.
    Intake(const std::string& name, Fd archive, const IntakeOptions& options, const std::stop_token& stop);
    ~Intake();

    /// With the default settings.
    [[nodiscard]] const BatchManifest& manifest() const;

    /// Of one of the manifest's entries. Thread-safe.
    [[nodiscard]] Source source_of(const BatchEntry& entry) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader
