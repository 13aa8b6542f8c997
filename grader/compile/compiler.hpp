#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/cache.hpp"
#include "grader/compile/languages.hpp"
#include "grader/compile/toolchain.hpp"
#include "grader/model/report.hpp"
#include "grader/model/source.hpp"
#include "grader/run/program.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

struct BuildOptions {
    /// With sanitizers, library assertions and line tables where the language has them. Never for a verdict.
    bool debugging = false;
    /// One of a problem's own programs: `build` and `run` scripts are honoured.
    bool package_program = false;
    /// How many sources the caller is about to build, this one included: tells whether precompiling a header will pay.
    /// 0 if the source is not expected to build.
    std::size_t sources_to_come = 1;
    std::optional<Duration> compile_time;  ///< This and the next replace the language's own limits.
    std::optional<std::uint64_t> compile_memory;
    Words compiler_options;  ///< They follow the language's own flags.
    /// No verdict rests on this build, so it may use a header that was precompiled without `compiler_options`.
    bool for_search = false;

    std::vector<SourceFile> included;  ///< A problem's files, laid over the source.
    FolderRules folder;
    /// Whether the tests are in a code page too. Asked only if a string in the source is in one.
    std::function<bool()> tests_have_code_page;
};

struct Build {
    std::string language;                    ///< The dialect used, or tried.
    std::optional<CompileResult> result;     ///< Absent for a ready-made executable.
    std::shared_ptr<const Program> program;  ///< Null on a compile error.
    Words warnings;                          ///< What was assumed, and how to correct it.
    Words hints;                             ///< Likely causes, should it fail.
};

struct LanguageStatus {
    bool works = false;
    std::string toolchain;  ///< As in "g++ 12.2.0"; this and `path` are empty if it does not work or needs none.
    fs::path path;
    std::vector<PassedOver> passed_over;  ///< Tools earlier on PATH that failed, and why.
    std::string remedy;                   ///< If it does not work: as in "install nodejs, version 12 or later".
};

/// Builds sources in the sandbox, through the cache. Thread-safe.
class Compiler {
public:
    Compiler(Pool& pool, Cache& cache, const Languages& languages)
        : pool_(pool), cache_(cache), languages_(languages) {}

    /// Takes its own slots. Throws InputError if the language is unknown, and Error if the toolchain is missing or
    /// the host fails; neither is cached.
    Build build(const Source& source, const BuildOptions& options, const std::stop_token& stop);

    /// Whether a language works here, by its self-test in the sandbox. Takes its own slots; a success is cached.
    LanguageStatus status_of(const Language& language, const std::stop_token& stop);

private:
    Build build_in(const Language& row, const Source& source, const BuildOptions& options, const std::stop_token& stop);
    Build build_in_any_dialect(const Language& language, const Source& source, const BuildOptions& options,
                               const std::stop_token& stop);

    Pool& pool_;
    Cache& cache_;
    const Languages& languages_;
};

}  // namespace grader
