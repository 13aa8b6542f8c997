#include "grader/model/audience.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace grader {
namespace {

void hide_figures(Report& report) {
    report.cpu = {};
    report.memory = 0;
    report.score = coarse_score(report.score);
    report.worker.reset();
    for (std::size_t i = 0; report.groups && i < report.groups->size(); ++i)
        (*report.groups)[i].score = coarse_score((*report.groups)[i].score);
    if (!report.compile) return;
    // These would tell that someone else has handed in the same source.
    report.compile->cached = false;
    report.compile->wall = {};
}

}  // namespace

double coarse_score(double score) {
    return std::floor(score * 100 + 1e-4) / 100;
}

/// A hint, a warning or the cause of a JE can quote a secret test or name it, and a folder of one test names that test.
Report as_seen_by(Report report, Audience audience) {
    if (audience == Audience::Operator) return report;
    const auto is_shown_whole = [](const TestResult& test) { return test.full_feedback.value_or(test.sample); };
    const TestResult* failure = report.first_failure();
    if (failure != nullptr && !is_shown_whole(*failure)) report.hints.clear();
    report.warnings.clear();
    const bool live = audience == Audience::LiveParticipant;
    if (live) hide_figures(report);
    if (report.verdict == Verdict::JE) report.message = "The judge failed, through no fault of this submission.";
    for (std::size_t i = 0; report.groups && i < report.groups->size(); ++i) {
        std::string& name = (*report.groups)[i].name;
        const std::string folder = name + "/";
        const auto is_inside = [&](const TestResult& test) { return !test.sample && test.name.starts_with(folder); };
        if (name.find('/') != std::string::npos && std::ranges::count_if(report.tests, is_inside) == 1)
            name = fmt::format("group {} (secret)", i + 1);
    }
    for (std::size_t i = 0; i < report.tests.size(); ++i) {
        TestResult& test = report.tests[i];
        if (!is_shown_whole(test)) {
            test = {.name = test.sample ? test.name : fmt::format("{} (secret)", i + 1),
                    .verdict = test.verdict,
                    .message = std::string(in_words(test.verdict)),
                    .team_message = live ? "" : test.team_message,
                    .hint = test.hint};
        }
        if (!test.team_message.empty()) test.message = test.team_message;
    }
    return report;
}

Explanation as_seen_by(Explanation explanation, Audience audience) {
    if (audience == Audience::Operator) return explanation;
    explanation.growth.clear();
    explanation.notes.clear();
    if (std::optional<Counterexample>& example = explanation.counterexample) {
        const bool is_public = std::ranges::any_of(explanation.report.tests, [&](const TestResult& test) {
            return test.full_feedback.value_or(test.sample) && example->origin == "test " + test.name;
        });
        if (!is_public) example->origin = "a secret test";
        if (!is_public && (!example->minimal || example->input.size() >= example->original_bytes)) {
            // A diagnosis and a count of runs can quote the input's values.
            example.reset();
            explanation.diagnosis.reset();
            explanation.hot_lines.clear();
            explanation.notes.emplace_back("The input that fails is a secret test, so it is not shown.");
        }
    }
    explanation.report = as_seen_by(std::move(explanation.report), audience);
    return explanation;
}

SkippedFile as_seen_by(SkippedFile file, Audience audience) {
    const std::string blamed = problem_blamed_in(file.reason);
    if (audience != Audience::Operator && !blamed.empty())
        file.reason = blamed + ", through no fault of this submission";
    return file;
}

}  // namespace grader
