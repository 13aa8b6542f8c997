#include "grader/check/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/check/comparison.hpp"
#include "grader/check/decimal.hpp"

namespace grader {
namespace {

constexpr std::size_t most_message_bytes = 2 * KiB;
constexpr std::size_t most_feedback_bytes = 64 * KiB;

enum KattisExit { kattis_accepted = 42, kattis_rejected = 43 };
enum TestlibExit {
    testlib_ok = 0,
    testlib_wrong = 1,
    testlib_bad_format = 2,
    testlib_failed = 3,
    testlib_dirt = 4,
    testlib_points = 7,
    testlib_early_end = 8,
};

/// The rest of the last line that starts with `prefix`.
std::optional<std::string_view> line_after(std::string_view text, std::string_view prefix) {
    std::optional<std::string_view> found;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with(prefix)) found = line.substr(prefix.size());
    }
    return found;
}

constexpr std::string_view partial_words = "partially correct (";

/// How testlib starts its result when it exits with this code; empty if it has no such words.
std::string_view result_words(int exit_code) {
    switch (exit_code) {
        case testlib_wrong:
            return "wrong answer";
        case testlib_bad_format:
        case testlib_dirt:
            return "wrong output format";
        case testlib_early_end:
            return "unexpected eof";
        case testlib_failed:
            return "FAIL";
        case testlib_points:
            return "points ";
        default:
            return "";
    }
}

/// Where a partial result starts in a checker's error output. Its exit code is its points, or 50 more, and so can look
/// like any other result's. Debugging output may come before a result, and the submission may be quoted after one.
std::size_t find_partial_result(std::string_view said, int exit_code) {
    const std::size_t at = said.find(partial_words);
    if (at == 0 || at == std::string_view::npos || exit_code == testlib_ok) return at;
    const std::string_view rest = said.substr(at + partial_words.size());
    const std::optional<int> points = parse_integer<int>(rest.substr(0, rest.find(')')));
    const std::string_view other = result_words(exit_code);
    const bool agrees = points && (*points % 256 == exit_code || (*points % 256 + 50) % 256 == exit_code);
    return agrees && (other.empty() || said.find(other) > at) ? at : std::string_view::npos;
}

/// Python and Java exit with 1 on an uncaught exception, which is also testlib's code for a wrong answer.
bool shows_uncaught_exception(std::string_view error_output) {
    return !error_output.starts_with("wrong answer") &&
           (line_after(error_output, "Traceback (most recent call last)") ||
            line_after(error_output, "Exception in thread "));
}

}  // namespace

std::string as_message(std::string_view words) {
    return printable(shorten(trim(words), most_message_bytes));
}

std::string with_last_words(std::string sentence, const RunResult& result) {
    const std::string all = result.error_output + result.error_tail;
    const std::string_view words = trim(all);
    if (words.empty()) return sentence;
    const std::string_view last = trim(words.substr(words.rfind('\n') + 1));
    return std::move(sentence) + ": " + printable_line(shorten(last, most_message_bytes));
}

Checker::Checker(Pool& pool, const Problem& problem, const PackageProgram& package,
                 std::shared_ptr<const Program> program, Role role)
    : pool_(pool), problem_(problem), package_(package), program_(std::move(program)), role_(role) {}

void Checker::stage(int input, int answer, int output, bool first_pass) {
    const bool output_as_file = package_.protocol == Protocol::Testlib && output >= 0;
    if (first_pass) {
        const std::uint64_t needed = size_of(input) + size_of(answer) + (output_as_file ? size_of(output) : 0) +
                                     4 * problem_.checker_limits.output + 16 * MiB;
        if (needed > room_) {
            runner_.emplace(pool_, program_, 2 * needed);
            room_ = 2 * needed;
        }
        runner_->reset_folder({});
        box().make_folder("feedback");
    } else {
        for (const char* file : {"test.in", "test.ans", "test.out", "feedback/nextpass.in"}) box().remove(file);
    }
    box().put_copy("test.in", input);
    box().put_copy("test.ans", answer);
    if (output_as_file) box().put_copy("test.out", output);
}

Command Checker::command(const TestCase& test) {
    // A package's `run` script may change its folder, so the paths are absolute.
    const std::string folder = box().scratch_path().string() + "/";
    std::vector<std::string> args = {folder + "test.in", folder + "test.out", folder + "test.ans"};
    if (package_.protocol == Protocol::Kattis) args = {folder + "test.in", folder + "test.ans", folder + "feedback/"};
    args.insert(args.end(), test.checker_args.begin(), test.checker_args.end());
    return runner_->command(args, problem_.checker_limits);
}

Decision Checker::check(const TestCase& test, int output, const std::stop_token& stop) {
    const Fd given = package_.protocol == Protocol::Kattis ? sealed_copy(output) : Fd();
    Command call = command(test);
    call.input = given.get();
    return decision(box().run(call, stop));
}

Fd Checker::transcript() {
    if (package_.protocol == Protocol::Kattis) return {};
    Fd file = box().open("test.out");
    return file ? std::move(file) : sealed_file("");
}

Decision Checker::failure(std::string_view fault, std::string_view words) const {
    return {Verdict::JE, fmt::format("the {} {} {}{}{}", role_ == Role::Checker ? "checker" : "interactor",
                                     quote(package_.source.name), fault, words.empty() ? "" : ": ", words)};
}

Decision Checker::decision(const RunResult& result) {
    if (result.signal != 0 || result.exceeded != Limit::None || result.cancelled) {
        return failure(with_last_words(describe_ending(result, run_limits(problem_.checker_limits)), result));
    }
    return package_.protocol == Protocol::Kattis ? kattis_decision(result) : testlib_decision(result);
}

std::optional<std::string> Checker::feedback(const char* file) {
    const Fd opened = box().open(fs::path("feedback") / file);
    if (!opened) return std::nullopt;
    return std::string(trim(read_start(opened.get(), most_feedback_bytes)));
}

Decision Checker::kattis_decision(const RunResult& result) {
    std::string words = as_message(feedback("judgemessage.txt").value_or(""));
    if (result.exit_code != kattis_accepted && result.exit_code != kattis_rejected) {
        const std::string fault = describe_ending(result, {}) + ", not 42 (accepted) or 43 (wrong answer)";
        return failure(with_last_words(fault, result), words);
    }
    const bool accepted = result.exit_code == kattis_accepted;
    const std::string for_team = as_message(feedback("teammessage.txt").value_or(""));
    if (words.empty()) words = for_team;
    if (words.empty() && !accepted) words = as_message(result.error_output);
    if (words.empty() && !accepted) words = "rejected by " + quote(package_.source.name) + ", with no reason given";
    Decision decision{accepted ? Verdict::AC : Verdict::WA, std::move(words)};
    decision.team_message = for_team;

    if (const auto text = feedback("score.txt"); text && (accepted || !text->empty())) {
        decision.score = parse_decimal(*text);
        if (!decision.score) return failure("wrote a score that is not a number", quote(*text));
    }
    if (const auto text = feedback("score_multiplier.txt"); text && (accepted || !text->empty())) {
        if (decision.score) return failure("wrote both score.txt and score_multiplier.txt");
        decision.score_multiplier = parse_decimal(*text);
        if (decision.score_multiplier.value_or(-1) < 0 || *decision.score_multiplier > 1) {
            return failure("wrote a score multiplier that is not a number from 0 to 1", quote(*text));
        }
    }
    if (const Fd next = box().open("feedback/nextpass.in")) {
        if (!accepted) return failure("rejected the output, yet asked for another pass");
        decision.next_input = sealed_copy(next.get());
    }
    return decision;
}

Decision Checker::testlib_decision(const RunResult& result) const {
    const std::string all = result.error_output + result.error_tail;
    const std::size_t partial_at = find_partial_result(all, result.exit_code);
    const bool partial = partial_at != std::string::npos;
    const std::size_t start = partial ? partial_at : all.find(result_words(result.exit_code));
    // Words in the middle of a traceback are no result.
    const bool whole = start == std::string::npos || (!partial && shows_uncaught_exception(all.substr(0, start)));
    const std::string_view said = std::string_view(all).substr(whole ? 0 : start);
    const std::string words = as_message(said);

    if (partial && !problem_.scoring) return {Verdict::WA, words};
    if (partial || result.exit_code == testlib_points) {
        const std::string_view rest =
            partial ? said.substr(partial_words.size()) : line_after(said, "points ").value_or("");
        const std::optional<double> points = parse_decimal(rest.substr(0, rest.find_first_of(") \t\r")));
        if (points.value_or(-1) < 0) return failure("gave points that are not a number from 0 up", words);
        if (!problem_.scoring) return failure("gave points, but the problem has no scoring", words);
        return *points > 0 ? Decision{Verdict::AC, words, points} : Decision{Verdict::WA, words};
    }
    switch (result.exit_code) {
        case testlib_ok:
            return {Verdict::AC, words};
        case testlib_wrong:
        case testlib_bad_format:
        case testlib_dirt:
        case testlib_early_end:
            if (shows_uncaught_exception(said)) return failure(with_last_words("crashed", result));
            return {Verdict::WA, words.empty() ? "rejected by " + quote(package_.source.name) : words};
        case testlib_failed:
            return failure("reported a fault in the problem", words);
        default:
            return failure(with_last_words(describe_ending(result, {}) + ", which is no testlib verdict", result));
    }
}

OutputCheck::OutputCheck(Pool& pool, const Problem& problem,
                         const std::vector<std::shared_ptr<const Program>>& programs) {
    for (std::size_t index = 0; index < problem.checkers.size(); ++index) {
        checkers_.push_back(std::make_unique<Checker>(pool, problem, problem.checkers[index], programs.at(index),
                                                      Checker::Role::Checker));
    }
}

Decision OutputCheck::check(const TestCase& test, int input, int answer, int output, bool first_pass,
                            const std::stop_token& stop) {
    Decision combined;
    if (checkers_.empty()) {
        const std::optional<Difference> difference = first_difference(answer, output, test.comparison);
        if (difference) combined = {.verdict = Verdict::WA, .message = difference->message, .difference = difference};
    }
    for (const auto& checker : checkers_) {
        checker->stage(input, answer, output, first_pass);
        Decision decision = checker->check(test, output, stop);
        if (decision.verdict != Verdict::AC) return decision;
        if (!decision.message.empty()) combined.message = std::move(decision.message);
        if (!decision.team_message.empty()) combined.team_message = std::move(decision.team_message);
        if (decision.score) combined.score = decision.score;
        if (decision.score_multiplier) combined.score_multiplier = decision.score_multiplier;
        if (decision.next_input) combined.next_input = std::move(decision.next_input);
    }
    return combined;
}

}  // namespace grader
