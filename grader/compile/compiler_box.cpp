#include "grader/compile/compiler_box.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/convention.hpp"

namespace grader {
namespace {

constexpr std::uint32_t compiler_log_kept = 32 * KiB;
constexpr const char* built_in_scratch = ".built";

RunLimits compiler_limits(const Language& language) {
    return {.cpu = language.compile_time,
            .wall = 2 * language.compile_time + std::chrono::seconds(1),
            .memory = language.compile_memory,
            .output = 512 * MiB,
            .stack = 64 * MiB};
}

View compiler_view(const Toolchain& toolchain, const std::vector<View::Share>& shares) {
    return {.shares = shares, .toolchains = {toolchain.visible.begin(), toolchain.visible.end()}, .scratch_bytes = GiB};
}

/// So that no file's name is taken for an option or a list of options.
std::string as_argument(const std::string& path) {
    return path.starts_with('-') || path.starts_with('@') || path.starts_with('+') ? "./" + path : path;
}

/// The command as a person would type it.
std::string shown_command(const Language& language, Placeholders values) {
    values["tool"] = {language.tools.empty() ? "" : language.tools[0]};
    values["shortcuts"] = {};
    values["built"] = values["scratch"] = {"."};
    Words words = expand(language.compile.empty() ? language.run : language.compile, values);
    for (std::string& word : words) {
        const std::string without_equals = replace_all(word, "=", "");
        if (shell_word(without_equals) != without_equals)
            word = has_text(word, "\n") ? "SYNTAX-CHECK" : shell_word(word);
    }
    return join(words, " ");
}

/// Gives a script LF line ends and an interpreter.
std::string runnable_script(const std::string& content) {
    if (is_native_executable(content)) return content;
    const std::string text = decode_text(content);
    return text.starts_with("#!") ? text : "#!/bin/sh\n" + text;
}

}  // namespace

void CompileOutcome::fail(const std::string& reason) {
    ok = false;
    if (!log.empty() && !log.ends_with('\n')) log += '\n';
    log += reason + "\n";
}

CompileOutcome CompileOutcome::read(const fs::path& folder) {
    const Record record = Record::read(folder);
    return {.ok = record.text("ok") == "1",
            .log = record.text("log"),
            .command = record.text("command"),
            .main = record.text("main"),
            .main_class = record.text("class"),
            .run_shortcuts = record.list("run shortcuts"),
            .fork_server = record.text("fork server"),
            .alone = record.text("alone") == "1",
            .warnings = record.list("warnings")};
}

void CompileOutcome::write(const fs::path& folder) const {
    Record record;
    record.add("ok", ok ? "1" : "0").add("log", log).add("command", command).add("main", main);
    record.add_all("run shortcuts", run_shortcuts).add("fork server", fork_server).add_all("warnings", warnings);
    record.add("class", main_class).add("alone", alone ? "1" : "0").write(folder);
}

CompilerBox::CompilerBox(Pool& pool, const Language& language, const Toolchain& toolchain, bool debugging,
                         const std::vector<View::Share>& shares, const std::stop_token& stop, Use use)
    : slot_(use == Use::CheckingToolchain ? pool.scheduler().acquire_soon(stop) : pool.scheduler().acquire(stop)),
      language_(language),
      isolation_(pool.isolation()),
      limits_(compiler_limits(language)),
      box_(pool.kept_boxes().lease(compiler_view(toolchain, shares),
                                   use == Use::Forking ? toolchain.identity + digest_of(language) : "")),
      values_(toolchain.placeholders(language, debugging)),
      own_flags_(values_["flags"]),
      stop_(stop) {
    values_["scratch"] = {box_->scratch_path()};
    values_["built"] = {built_in_scratch};
    values_["source"] = {"."};
    box_->make_folder(built_in_scratch);
}

void CompilerBox::set_options(const Words& options) {
    Words& flags = values_["flags"] = own_flags_;
    flags.insert(flags.end(), options.begin(), options.end());
}

Command CompilerBox::command(const Words& pattern) const {
    return {.argv = expand(pattern, values_),
            .environment = expand(language_.compile_environment, values_),
            .limits = limits_,
            .error_output_kept = compiler_log_kept};
}

RunResult CompilerBox::run(const Words& pattern) {
    return box_->run(command(pattern), stop_);
}

CompileOutcome CompilerBox::outcome_of(const RunResult& result, const std::vector<SourceFile>& files) {
    CompileOutcome outcome{.ok = result.succeeded(), .log = result.error_output};
    if (result.error_output_truncated) {
        outcome.log += fmt::format("\n[the compiler's messages were cut after {}; these are the last]\n",
                                   format_size(compiler_log_kept));
        outcome.log += result.error_tail.substr(result.error_tail.find('\n') + 1);
    }
    if (outcome.ok) return outcome;

    // A compiler quotes its source, so words that the source holds prove nothing.
    const std::string said = to_lower(result.error_output + result.error_tail);
    const auto reports = [&](std::string_view words) {
        return has_text(said, words) && std::ranges::none_of(files, [&](const SourceFile& file) {
                   return has_text(to_lower(file.content), words);
               });
    };
    const bool no_room = reports("no space left on device") || reports("disk quota exceeded");
    if (no_room && isolation_ != Isolation::Namespaces) {
        throw Error("disk_full", fmt::format("no space is left for compiling in {}", box_->scratch_path().string()));
    }
    const bool stopped = result.exceeded != Limit::None || result.signal != 0;
    if (stopped || outcome.log.empty()) outcome.fail("The compiler " + describe_ending(result, limits_) + ".");
    const bool too_large = reports("file size limit exceeded") || reports("file too large");
    if (too_large) {
        outcome.fail(fmt::format("The compiler wrote a file of over {}; does a huge array have an initial value?",
                                 format_size(limits_.output)));
    }
    outcome.repeatable = !stopped && !too_large && !no_room && !result.task_limit_reached &&
                         !result.allocation_refused &&
                         std::ranges::none_of(split("internal compiler error|terminated with signal|signal terminated|"
                                                    "out of memory|outofmemoryerror|memory exhausted|cannot allocate|"
                                                    "temporarily unavailable|cannot execute",
                                                    '|'),
                                              reports);
    return outcome;
}

CompileOutcome CompilerBox::build(const Layout& layout, const Words& shortcuts, const fs::path& target,
                                  const std::function<std::optional<RunResult>()>& quicker) {
    for (const SourceFile& file : layout.files) box_->put(file.path, file.content);
    Words& sources = values_["sources"] = {};
    for (const std::string& path : layout.sources) sources.push_back(as_argument(path));
    values_["main"] = {as_argument(layout.main)};
    values_["shortcuts"] = shortcuts;
    set_options(layout.compiler_options);

    std::optional<RunResult> result = quicker ? quicker() : std::nullopt;
    if (!result) result = language_.compile.empty() ? RunResult() : run(language_.compile);
    CompileOutcome outcome = outcome_of(*result, layout.files);
    outcome.command = shown_command(language_, values_);
    outcome.main = layout.main;
    outcome.alone = layout.sources.size() == 1;
    outcome.log = replace_all(outcome.log, box_->scratch_path().string() + "/", "");
    for (const auto& [name, original] : layout.original_names) {
        outcome.log = replace_all(outcome.log, name, original);
        outcome.command = replace_all(outcome.command, name, original);
    }
    if (outcome.ok) collect(layout, target, outcome);
    return outcome;
}

bool CompilerBox::builds_sample(const std::string& code, const Words& shortcuts) {
    const std::string name = "Main" + language_.extensions.at(0);
    return build(lay_out({.name = name, .files = {{name, code}}}, language_), shortcuts, TempDir().path()).ok;
}

void CompilerBox::collect(const Layout& layout, const fs::path& target, CompileOutcome& outcome) {
    box_->collect(built_in_scratch, target / "built");
    make_directories(target / "built");
    if (uses_placeholder(language_.run, "{source}")) {
        for (const SourceFile& file : layout.files) write_file(target / "source" / file.path, file.content);
    }
    language_.convention->choose_start(layout, target / "built", outcome);
    if (language_.run[0] == "{built}/program" &&
        !is_native_executable(try_read_file(target / "built/program", 4).value_or(""))) {
        outcome.fail("error: the compiler made no executable; does the source have a main function?");
    }
}

CompileOutcome CompilerBox::build_by_script(const Source& source, const fs::path& target) {
    bool has_build_script = false;
    for (const SourceFile& file : source.files) {
        const bool script = file.path == "build" || file.path == "run" || file.content.starts_with("#!");
        box_->put(fs::path(built_in_scratch) / file.path, script ? runnable_script(file.content) : file.content,
                  script || is_native_executable(file.content));
        has_build_script = has_build_script || file.path == "build";
    }
    const RunResult result = has_build_script ? run({"/bin/sh", "-c", "cd {built} && exec ./build"}) : RunResult();
    CompileOutcome outcome = outcome_of(result, source.files);
    outcome.command = has_build_script ? "./build" : "";
    if (outcome.ok && !box_->open(fs::path(built_in_scratch) / "run")) {
        outcome.fail("error: the build script left no file named run");
    }
    // A script can use any program of the host, and its key covers none: one that failed may work once that is there.
    outcome.repeatable = outcome.ok;
    if (!outcome.ok) return outcome;
    box_->collect(built_in_scratch, target / "built");
    fs::permissions(target / "built/run", fs::perms::owner_exec, fs::perm_options::add);
    return outcome;
}

Program make_program(const Language& language, const Toolchain& toolchain, bool debugging,
                     const CompileOutcome& outcome, std::shared_ptr<const CacheEntry> files) {
    Program program{.language = language.id,
                    .family = language.family,
                    .files = std::move(files),
                    .run = language.run,
                    .environment = language.environment,
                    .values = toolchain.placeholders(language, debugging),
                    .toolchain_paths = toolchain.visible,
                    .out_of_memory = language.out_of_memory};
    if (debugging) {
        program.environment.insert(program.environment.end(), language.debug_environment.begin(),
                                   language.debug_environment.end());
    }
    program.values["main"] = {outcome.main};
    program.values["class"] = {outcome.main_class};
    program.values["shortcuts"] = outcome.run_shortcuts;
    if (language.has_fork_server && uses_placeholder(language.run, "{shortcuts}") &&
        language.run.back() == "{source}/{main}") {
        program.fork_server = outcome.fork_server;
    }
    program.values["alone"] = {outcome.alone ? "1" : ""};
    return program;
}

}  // namespace grader
