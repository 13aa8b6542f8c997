#include "grader/compile/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/paths.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/compile_job.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/cpp/dialects.hpp"

namespace grader {
namespace {

/// Leaves Cache::obtain without an entry.
struct Unrepeatable {
    CompileOutcome outcome;
};

using Making = std::function<CompileOutcome(const fs::path& target)>;

Hasher program_key(const std::vector<SourceFile>& files) {
    Hasher key("program 7");
    for (const SourceFile& file : files) key.add("path", file.path).add("content", file.content);
    return key;
}

/// `complete` adds to a program what its entry in the cache does not hold.
Build build_through_cache(Cache& cache, const Hasher& key, const Language& language, const Toolchain& toolchain,
                          bool debugging, const Making& make, const std::function<void(Program&)>& complete,
                          const std::stop_token& stop) {
    const auto start = std::chrono::steady_clock::now();
    std::shared_ptr<const CacheEntry> entry;
    CompileOutcome outcome;
    try {
        entry = cache.obtain("program-" + key.hex(), stop, [&](const fs::path& folder) {
            const CompileOutcome made = make(folder);
            if (!made.repeatable) throw Unrepeatable{made};
            made.write(folder);
        });
        outcome = CompileOutcome::read(entry->path());
    } catch (const Unrepeatable& failure) {
        outcome = failure.outcome;
    }
    std::shared_ptr<Program> program;
    if (outcome.ok) {
        program = std::make_shared<Program>(make_program(language, toolchain, debugging, outcome, entry));
        complete(*program);
    }
    return {
        .language = language.id,
        .result = CompileResult{.ok = outcome.ok,
                                .cached = entry && !entry->fresh(),
                                .toolchain = toolchain.label,
                                .command = outcome.command,
                                .wall = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start),
                                .log = outcome.log},
        .program = program,
        .warnings = outcome.warnings};
}

bool has_scripts(const Source& source) {
    return std::ranges::any_of(source.files,
                               [](const auto& file) { return file.path == "build" || file.path == "run"; });
}

/// `python` is what its scripts find under that name.
Build build_scripted(Pool& pool, Cache& cache, const Source& source, const Toolchain& python,
                     const std::stop_token& stop) {
    Language language{
        .id = "script", .family = "script", .compile_time = std::chrono::seconds(120), .run = {"{built}/run"}};
    if (!python.tool.empty())
        language.environment = language.compile_environment = {"PATH={bin}:/usr/local/bin:/usr/bin:/bin"};
    const Toolchain toolchain{.tool = python.tool, .label = "its own scripts", .visible = python.visible};
    const auto make = [&](const fs::path& target) {
        return CompilerBox(pool, language, toolchain, false, {}, stop).build_by_script(source, target);
    };
    const auto link_own_files = [](Program& program) {
        for (const fs::directory_entry& entry : fs::directory_iterator(program.files->path() / "built")) {
            program.linked_files.push_back(entry.path().filename());
        }
    };
    return build_through_cache(cache, program_key(source.files).add("by script with", python.identity), language,
                               toolchain, false, make, link_own_files, stop);
}

Build adopt_executable(Cache& cache, const Language& language, const Layout& layout, const BuildOptions& options,
                       const std::stop_token& stop) {
    const auto make = [&](const fs::path& target) {
        write_file(target / "built/program", layout.files[0].content, 0755);
        return CompileOutcome{.ok = true};
    };
    const auto complete = [&](Program& program) {
        program.folder = options.folder;
        program.working_files = options.included;
    };
    Build build = build_through_cache(cache, program_key(layout.files), language, {}, false, make, complete, stop);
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

bool has_literal_in(const Layout& layout, const Language& language, bool (*test)(std::string_view)) {
    return std::ranges::any_of(layout.files, [&](const SourceFile& file) {
        return layout.is_code(file) && has_literal(file.content, language.hash_comments, test);
    });
}

bool mentions(const Layout& layout, std::string_view text) {
    return std::ranges::any_of(
        layout.files, [&](const SourceFile& file) { return layout.is_code(file) && has_text(file.content, text); });
}

/// The files that a program may open by name. Each is copied for every run, so a submission's folder gives only those
/// that its code names.
std::vector<SourceFile> working_files_of(const Layout& layout, const BuildOptions& options) {
    std::vector<SourceFile> files;
    for (const SourceFile& file : layout.files) {
        const bool given =
            options.package_program || std::ranges::count(options.included, file.path, &SourceFile::path) > 0;
        const bool wanted = layout.is_code(file) ? !options.included.empty() && !is_header_name(file.path)
                                                 : given || mentions(layout, name_of(file.path));
        if (wanted) files.push_back(file);
    }
    return files;
}

}  // namespace

Build Compiler::build(const Source& source, const BuildOptions& options, const std::stop_token& stop) {
    if (options.package_program && has_scripts(source)) {
        std::optional<Toolchain> python;
        if (std::ranges::any_of(source.files,
                                [](const SourceFile& file) { return has_text(file.content, "python"); })) {
            python = find_toolchain(pool_, cache_, languages_, languages_.by_id("python3"), stop).found;
        }
        return build_scripted(pool_, cache_, source, python.value_or(Toolchain()), stop);
    }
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
    Layout layout = lay_out(source, row, {options.included});
    if (row.ready_made) return adopt_executable(cache_, row, layout, options, stop);

    // With tests in a code page too, the program must print what it would where it was written.
    const bool shares_code_page = !layout.code_page.empty() && options.tests_have_code_page &&
                                  has_literal_in(layout, row, is_beyond_ascii) && options.tests_have_code_page();
    if (shares_code_page && row.convention->has_byte_strings()) layout = lay_out(source, row, {options.included, true});

    const ToolchainSearch search = find_toolchain(pool_, cache_, languages_, row, stop);
    if (!search.found) refuse_missing_toolchain(row, search);
    const Toolchain& toolchain = *search.found;
    Language language = row;
    row.convention->adapt_flags(language, toolchain, layout, options);
    language.compile_time = options.compile_time.value_or(row.compile_time);
    language.compile_memory = options.compile_memory.value_or(row.compile_memory);

    Hasher key = program_key(layout.files);
    key.add("row", digest_of(language)).add("toolchain", toolchain.identity);
    key.add_number("debugging", options.debugging && !language.debug_flags.empty());
    layout.compiler_options = options.compiler_options;
    for (const std::string& option : layout.compiler_options) key.add("option", option);
    if (options.for_search) key.add_number("for search", 1);
    key.add("main", layout.main).add("entry point", layout.entry_point);
    for (const auto& [name, original] : layout.original_names) key.add(name, original);
    const CompileJob job{pool_, cache_, language, toolchain, layout, options, stop};
    const auto make = [&](const fs::path& target) { return row.convention->compile(job, target); };
    const auto complete = [&](Program& program) {
        program.folder = options.folder;
        program.working_files = working_files_of(layout, options);
        program.links_devices = mentions(layout, "dev/stdin") && has_literal_in(layout, row, [](std::string_view text) {
                                    return text == "./dev/stdin" || text == "dev/stdin";
                                });
        if (shares_code_page) program.test_code_page = layout.code_page;
    };
    Build build = build_through_cache(cache_, key, language, toolchain, options.debugging, make, complete, stop);
    build.warnings.insert(build.warnings.begin(), layout.warnings.begin(), layout.warnings.end());
    if (build.program && build.program->links_devices) {
        build.warnings.emplace_back(
            "'./dev/stdin' was taken to mean standard input, as on Baekjoon; elsewhere write '/dev/stdin'");
    }
    for (const auto& [path, reason] : search.passed_over) {
        build.hints.push_back(fmt::format("{} was used, not {}: {}.", toolchain.tool.native(), path.native(), reason));
    }
    return build;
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
    BuildOptions tentative = options;
    tentative.sources_to_come = prospect == NewerDialect::Likely && options.sources_to_come == 1 ? 1 : 0;
    const auto attempt = [&](const Language& dialect) {
        Build build = build_in(dialect, source, tentative, stop);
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
