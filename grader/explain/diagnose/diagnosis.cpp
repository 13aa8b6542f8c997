#include "grader/explain/diagnose/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/layout.hpp"

namespace grader::explaining {
namespace {

using std::chrono::seconds;

constexpr std::uint64_t errors_kept = 256 * KiB;
constexpr std::size_t most_addresses = 64;

/// The stack must overflow before the memory runs out, or nothing would be reported.
RunLimits raised_limits(const Harness& harness, const Failure& failure) {
    const TestResult& real = failure.seen.outcome.result;
    const bool hungry = real.verdict == Verdict::MLE;
    const std::uint64_t stack = hungry ? 128 * MiB : std::clamp(8 * real.memory, 128 * MiB, GiB);
    RunLimits limits =
        run_limits({std::min<Duration>(20 * real.cpu + seconds(5), seconds(30)),
                    harness.limits.memory + (hungry ? 256 * MiB : harness.limits.memory + stack + 256 * MiB),
                    harness.limits.output + 64 * MiB});
    limits.stack = stack;
    return limits;
}

/// The end of what the debugging build writes to standard error.
std::string debugging_errors(Pool& pool, const Harness& harness, const std::shared_ptr<const Program>& debugging,
                             const Failure& failure, const std::stop_token& stop) {
    const TestCase& test = harness.problem().tests[failure.test];
    const RunLimits limits = raised_limits(harness, failure);
    const Fd input = sealed_file(failure.input);
    const Scheduler::Slot slot = pool.scheduler().acquire(stop);
    if (harness.is_interactive()) {
        TestRunner runner(pool, harness.problem(), harness.prepared->checking, debugging,
                          {limits.cpu, limits.memory, limits.output});
        const RunResult run = runner.run(test, input.get(), failure.seen.answer.get(), stop).run;
        return run.error_output + run.error_tail;
    }

    Runner runner(pool, debugging, limits.output + 16 * MiB);
    runner.reset_folder(test.files);
    const int standard_input = runner.stage_input(input.get());
    Command command = debugging->command(runner.box(), limits);
    command.argv.insert(command.argv.end(), test.args.begin(), test.args.end());
    // Through a file, so that the report is whole however much the program itself wrote before it.
    std::string script = "exec \"$@\" 2>.errors";
    if (failure.seen.verdict() == Verdict::TLE) {
        const auto wait = std::clamp(std::chrono::ceil<seconds>(harness.limits.cpu), seconds(1), seconds(3));
        script = fmt::format("exec timeout --foreground -k 5 -s ABRT {} \"$@\" 2>.errors", wait.count());
    }
    command.argv.insert(command.argv.begin(), {"/bin/sh", "-c", script, "sh"});
    const Fd output = make_memory_file();
    command.input = standard_input;
    command.output = output.get();
    runner.box().run(command, stop);

    const Fd errors = runner.box().open(".errors");
    if (!errors) return {};
    const std::uint64_t size = size_of(errors.get());
    std::string text(std::min(size, errors_kept), '\0');
    text.resize(read_at(errors.get(), text.data(), text.size(), size - text.size()));
    return text;
}

/// The executable is the submitter's work, so addr2line reads it in a box too.
std::vector<CodePlace> look_up(Pool& pool, const Program& debugging, const std::vector<std::uint64_t>& addresses,
                               const std::stop_token& stop) {
    const Scheduler::Slot slot = pool.scheduler().acquire(stop);
    Box box(pool, debugging.view());
    const Fd output = make_memory_file();
    Command command{.argv = {"/usr/bin/env", "addr2line", "-i", "-e", debugging.command(box, {}).argv[0]},
                    .output = output.get()};
    for (std::size_t i = 0; i < std::min(addresses.size(), most_addresses); ++i) {
        command.argv.push_back(fmt::format("{:#x}", addresses[i]));
    }
    box.run(command, stop);
    return places_in(read_start(output.get()));
}

/// A place's text may start with words of the trace, as in "at Main.solve(Main.java".
bool names_file(std::string_view place, std::string_view path) {
    if (!place.ends_with(path)) return false;
    place.remove_suffix(path.size());
    return place.empty() || place.back() == '/' || place.back() == '(' || place.back() == ' ';
}

/// The user's files by the paths under which they were built.
using BuiltFiles = std::vector<std::pair<std::string, const SourceFile*>>;

BuiltFiles built_files(const Language& language, const Source& source) {
    const grader::Layout layout = lay_out(source, language);
    BuiltFiles files;
    for (const SourceFile& file : source.files) {
        files.emplace_back(file.path, &file);
        for (const auto& [built, original] : layout.original_names) {
            if (original == file.path) files.back().first = built;
        }
    }
    return files;
}

const SourceFile* file_at(const CodePlace& place, const BuiltFiles& files) {
    for (const char* library : {"/usr/", "/rustc/", "java.base/"}) {
        if (has_text(place.file, library)) return nullptr;
    }
    for (const auto& [path, file] : files) {
        if (names_file(place.file, path)) return file;
    }
    // The JVM gives no folders.
    for (const auto& [path, file] : files) {
        if (place.file.ends_with("(" + fs::path(path).filename().string())) return file;
    }
    return nullptr;
}

/// The innermost of the user's lines or, for a recursion, the one that repeats most.
void add_place(Diagnosis& diagnosis, std::vector<CodePlace> places, const BuiltFiles& files,
               const std::string& encoding) {
    std::erase_if(places, [&](const CodePlace& place) { return file_at(place, files) == nullptr; });
    if (places.empty()) return;
    const auto repeats = [&](const CodePlace& place) {
        return diagnosis.kind == "stack_overflow" ? std::ranges::count(places, place) : 0;
    };
    const CodePlace& place = *std::ranges::max_element(places, {}, repeats);
    const SourceFile& file = *file_at(place, files);
    diagnosis.source_line = source_line_of(file, encoding, place.line);
    if (diagnosis.source_line.empty()) return;
    diagnosis.file = file.path;
    diagnosis.line = place.line;
}

/// Whether a message has just two numbers, the index and the size, and they are equal.
bool is_just_past_the_end(std::string message) {
    std::ranges::replace_if(
        message, [](char c) { return !is_digit(c) && c != '-'; }, ' ');
    const std::vector<std::string> numbers = split_words(message);
    return numbers.size() == 2 && numbers[0] == numbers[1] && numbers[0] != "0";
}

std::optional<Crash> crash_by_ending(const Failure& failure) {
    const RunResult& run = failure.seen.outcome.run;
    if (failure.seen.verdict() == Verdict::MLE) return crash_of_kind("out_of_memory", "");
    if (failure.seen.verdict() != Verdict::RTE) return std::nullopt;
    if (run.signal == SIGFPE) return crash_of_kind("division_by_zero", "");
    if (run.signal == SIGSEGV || run.signal == SIGBUS) return crash_of_kind("invalid_memory_access", "");
    if (run.signal != 0) return Crash{"killed_by_signal", "The program " + failure.seen.outcome.result.message + "."};
    return Crash{"exit_code",
                 fmt::format("The program exits with code {}; any code but 0 is a run-time error.", run.exit_code)};
}

}  // namespace

std::string source_line_of(const SourceFile& file, const std::string& encoding, std::size_t line) {
    const std::string text = decode_text(file.content, encoding);
    const std::vector<std::string_view> lines = split(text, '\n');
    return line == 0 || line > lines.size() ? "" : shorten(trim(lines[line - 1]), 300);
}

std::optional<Diagnosis> diagnose(Engine& engine, const Harness& harness, const Source& source,
                                  const std::shared_ptr<const Program>& debugging, const Failure& failure,
                                  const std::stop_token& stop) {
    const Language& language = *harness.language;
    const Verdict verdict = failure.seen.verdict();
    std::optional<Crash> crash;
    if (debugging && (verdict != Verdict::TLE || (language.sanitized && !harness.is_interactive()))) {
        crash = language.convention->read_crash(debugging_errors(engine.pool(), harness, debugging, failure, stop));
    }
    if (crash && !crash->addresses.empty()) {
        const std::vector<CodePlace> found = look_up(engine.pool(), *debugging, crash->addresses, stop);
        crash->places.insert(crash->places.end(), found.begin(), found.end());
    }
    // The debugging build's frames and allocations are larger: running out of room may be its own doing.
    const bool ran_to_the_end = verdict == Verdict::WA && language.sanitized;
    if (crash && ran_to_the_end && (crash->kind == "stack_overflow" || crash->kind == "out_of_memory")) crash.reset();
    const RunResult& real = failure.seen.outcome.run;
    if (!crash) crash = language.convention->read_crash(real.error_output + real.error_tail);
    if (!crash || crash->kind.empty()) {
        std::optional<Crash> ending = verdict == Verdict::TLE ? Crash{"timeout"} : crash_by_ending(failure);
        if (ending && crash) ending->places = std::move(crash->places);
        crash = std::move(ending);
    }
    if (!crash) return std::nullopt;
    Diagnosis diagnosis{crash->kind, crash->message};
    if (diagnosis.kind == "index_out_of_range" && is_just_past_the_end(diagnosis.message)) {
        diagnosis.message += " That is one past the end: the array is one too short, or the index goes one too far.";
    }
    add_place(diagnosis, std::move(crash->places), built_files(language, source), source.encoding);
    return diagnosis;
}

}  // namespace grader::explaining
