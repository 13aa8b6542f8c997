#include "grader/compile/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/compile/dialects.hpp"
#include "grader/compile/job.hpp"
#include "grader/compile/leading_includes.hpp"

namespace grader {
namespace {

/// Leaves Cache::obtain without an entry.
struct Unrepeatable {
    Outcome outcome;
};

using Making = std::function<Outcome(const fs::path& target)>;

Hasher program_key(const std::vector<SourceFile>& files) {
    Hasher key("program 4");
    for (const SourceFile& file : files) key.add("path", file.path).add("content", file.content);
    return key;
}

Build build_through_cache(Cache& cache, const Hasher& key, const Language& language, const Toolchain& toolchain,
                          bool debugging, const Making& make, const std::stop_token& stop) {
    const auto start = std::chrono::steady_clock::now();
    std::shared_ptr<const CacheEntry> entry;
    Outcome outcome;
    try {
        entry = cache.obtain("program-" + key.hex(), stop, [&](const fs::path& folder) {
            const Outcome made = make(folder);
            if (!made.repeatable) throw Unrepeatable{made};
            made.write(folder);
        });
        outcome = Outcome::read(entry->path());
    } catch (const Unrepeatable& failure) {
        outcome = failure.outcome;
    }
    return {
        .language = language.id,
        .result = CompileResult{.ok = outcome.ok,
                                .cached = entry && !entry->fresh(),
                                .toolchain = toolchain.label,
                                .command = outcome.command,
                                .wall = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start),
                                .log = outcome.log},
        .program = outcome.ok ? make_program(language, toolchain, debugging, outcome, entry) : nullptr};
}

bool has_scripts(const Source& source) {
    return std::ranges::any_of(source.files,
                               [](const auto& file) { return file.path == "build" || file.path == "run"; });
}

Build build_scripted(Pool& pool, Cache& cache, const Source& source, const std::stop_token& stop) {
    const Language language{
        .id = "script", .family = "script", .compile_time = std::chrono::seconds(120), .run = {"{built}/run"}};
    const Toolchain toolchain{.label = "its own scripts"};
    const auto make = [&](const fs::path& target) {
        return Workshop(pool, language, toolchain, false, {}, stop).build_by_script(source, target);
    };
    return build_through_cache(cache, program_key(source.files).add("by", "script"), language, toolchain, false, make,
                               stop);
}

Build adopt_executable(Cache& cache, const Language& language, const Layout& layout, const std::stop_token& stop) {
    const auto make = [&](const fs::path& target) {
        write_file(target / "built/program", layout.files[0].content, 0755);
        return Outcome{.ok = true};
    };
    Build build = build_through_cache(cache, program_key(layout.files), language, {}, false, make, stop);
    build.result.reset();
    return build;
}

[[noreturn]] void refuse_missing_toolchain(const Language& language, const ToolchainSearch& search) {
    std::string message = fmt::format("{} cannot be judged here: {}", language.name, search.remedy);
    for (const auto& [path, reason] : search.passed_over) message += fmt::format("; {}: {}", path.string(), reason);
    throw Error("toolchain_missing", message);
}

/// By custom `.C` is C++, but it is also what a C file is called where names are written in capitals.
bool may_be_c(const Source& source) {
    return source.language.empty() && source.files.size() == 1 && source.files[0].path.ends_with(".C");
}

/// testlib.h defines thousands of lines that a program never calls, and optimising them is most of its compile. These
/// flags cut that to under half; reading through testlib is as fast as before.
Language for_testlib_program(Language language, const Layout& layout) {
    if (language.convention != Convention::Cpp || layout.sources.size() != 1 || layout.find("testlib.h") == nullptr) {
        return language;
    }
    std::ranges::replace(language.flags, std::string("-O2"), std::string("-O1"));
    if (!may_alter_library(layout)) language.flags.emplace_back("-fwhole-program");
    return language;
}

}  // namespace

Build Compiler::build(const Source& source, const BuildOptions& options, const std::stop_token& stop) {
    if (options.package_program && has_scripts(source)) return build_scripted(pool_, cache_, source, stop);
    const Language& language = languages_.language_of(source);
    Build build = language.dialects.empty() ? build_in(language, source, options, stop)
                                            : build_in_any_dialect(language, source, options, stop);
    if (!build.program && may_be_c(source)) {
        if (Build as_c = build_in(languages_.by_id("c"), source, options, stop); as_c.program) return as_c;
    }
    return build;
}

Build Compiler::build_in(const Language& row, const Source& source, const BuildOptions& options,
                         const std::stop_token& stop) {
    const Layout layout = lay_out(source, row);
    if (row.convention == Convention::Executable) return adopt_executable(cache_, row, layout, stop);
    const ToolchainSearch search = find_toolchain(pool_, cache_, languages_, row, stop);
    if (!search.found) refuse_missing_toolchain(row, search);
    const Language language = options.package_program ? for_testlib_program(row, layout) : row;
    const bool debugging = options.debugging && !language.debug_flags.empty();

    Language limited = language;
    limited.compile_time = options.compile_time.value_or(language.compile_time);
    limited.compile_memory = options.compile_memory.value_or(language.compile_memory);

    Hasher key = program_key(layout.files);
    key.add("row", digest_of(limited)).add("toolchain", search.found->identity).add_number("debugging", debugging);
    key.add("main", layout.main).add("entry point", layout.entry_point);
    for (const auto& [name, original] : layout.original_names) key.add(name, original);
    const CompileJob job{pool_, cache_, limited, *search.found, layout, options, stop};
    const auto make = [&](const fs::path& target) { return compile_into(job, target); };
    return build_through_cache(cache_, key, language, *search.found, options.debugging, make, stop);
}

/// The oldest dialect that takes the source. If none does, the one with the fewest errors gives the messages.
Build Compiler::build_in_any_dialect(const Language& language, const Source& source, const BuildOptions& options,
                                     const std::stop_token& stop) {
    Build best = build_in(languages_.by_id(language.dialects[0]), source, options, stop);
    if (best.program) return best;
    const NewerDialect prospect = newer_dialect_prospect(source, best.result->log);
    if (prospect == NewerDialect::CannotHelp) return best;

    std::vector<const Language*> newer;
    for (std::size_t i = 1; i < language.dialects.size(); ++i) {
        const Language& dialect = languages_.by_id(language.dialects[i]);
        if (status_of(dialect, stop).works) newer.push_back(&dialect);
    }
    Duration wall = best.result->wall;
    BuildOptions on_trial = options;
    on_trial.sources_to_come = prospect == NewerDialect::Likely && options.sources_to_come == 1 ? 1 : 0;
    const auto attempt = [&](const Language& dialect) {
        Build build = build_in(dialect, source, on_trial, stop);
        wall += build.result->wall;
        return build;
    };
    // Most sources that get here are simply wrong: the oldest and the newest dialect then stop at the same mistake.
    if (prospect == NewerDialect::MayHelp && !newer.empty()) {
        const Build newest = attempt(*newer.back());
        if (!newest.program && first_error(newest.result->log) == first_error(best.result->log)) newer.clear();
    }
    for (const Language* dialect : newer) {
        Build build = attempt(*dialect);
        const std::size_t errors = count_errors(build.result->log);
        if (build.program || (errors > 0 && errors < count_errors(best.result->log))) best = std::move(build);
        if (best.program) break;
    }
    best.result->wall = wall;
    return best;
}

LanguageStatus Compiler::status_of(const Language& language, const std::stop_token& stop) {
    const Language& row = languages_.by_id(language.first_dialect());
    const ToolchainSearch search = find_toolchain(pool_, cache_, languages_, row, stop);
    const Toolchain toolchain = search.found.value_or(Toolchain());
    return {search.found.has_value(), toolchain.label, toolchain.tool, search.passed_over, search.remedy};
}

}  // namespace grader
