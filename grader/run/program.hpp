#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/base/cache.hpp"
#include "grader/model/source.hpp"
#include "grader/run/placeholders.hpp"
#include "grader/sandbox/box.hpp"

namespace grader {

/// What a problem asks of a submission's working folder.
struct FolderRules {
    std::string input_file;   ///< If set, the input is in this file, and standard input is empty.
    std::string output_file;  ///< If set, the output is what the program leaves in this file.
    bool writable = true;
};

/// A built program, ready to run in any number of boxes.
struct Program {
    std::string language;  ///< The dialect used, as in "cpp17".
    std::string family;    ///< What allowances and included files go by, as in "cpp".
    std::shared_ptr<const CacheEntry> files;

    Words run;  ///< This and `environment` still hold placeholders.
    Words environment;
    Placeholders values;
    Words toolchain_paths;
    Words out_of_memory;
    std::string fork_server;  ///< See Command.

    FolderRules folder;
    std::vector<SourceFile> working_files;  ///< Copied into the working folder for each run.
    Words linked_files;                     ///< Entries of {built} that appear there as links.
    bool links_devices = false;             ///< /dev appears there as "dev".
    std::string test_code_page;             ///< If set, it gets tests that are not UTF-8 converted from this.

    /// The native executable on the host, for a language that makes one.
    [[nodiscard]] fs::path executable() const { return files->path() / "built/program"; }

    /// Where an interpreter in a box with view() finds the sources.
    static fs::path source_folder_in(const Box& box) { return box.path_of("program") / "source"; }

    /// What a box must show for this program to run.
    [[nodiscard]] View view() const;

    /// Its command in a box with that view, with a runtime's heap and stack sized from `limits`. The caller appends
    /// arguments and sets the descriptors.
    [[nodiscard]] Command command(const Box& box, const RunLimits& limits) const;

    /// Whether a run met its runtime's own out-of-memory error, or had static data that cannot be mapped.
    [[nodiscard]] bool ran_out_of_memory(const RunResult& result) const;
};

}  // namespace grader
