// docs/schemas/report.schema.json describes this form.
#include "grader/codec/form.hpp"

namespace grader {

static void describe(Form& form, Excerpt::Start& start) {
    form("line", start.line)("inside_line", start.inside_line);
}

static void describe(Form& form, Excerpt& excerpt) {
    form("text", excerpt.text)("truncated", excerpt.truncated);
    form.optional("start", excerpt.start).optional("difference", excerpt.difference);
}

static void describe(Form& form, FailureDetail& detail) {
    form("input", detail.input)("expected", detail.expected)("output", detail.output)("stderr", detail.error_output);
}

/// A live participant's report has null for the figures that are hidden from them.
static bool has_figures(Form& form) {
    return !form.reads() || form.has("cpu_ms");
}

void describe(Form& form, TestResult& test) {
    form("name", test.name)("verdict", test.verdict);
    if (test.verdict == Verdict::Skipped) {
        form.derived("cpu_ms", nullptr).derived("wall_ms", nullptr).derived("memory_kib", nullptr);
    } else if (has_figures(form)) {
        form.milliseconds("cpu_ms", test.cpu).milliseconds("wall_ms", test.wall).kibibytes("memory_kib", test.memory);
    }
    form("message", test.message)("sample", test.sample);
    form.optional("team_message", test.team_message).optional("hint", test.hint);
    form.optional("full_feedback", test.full_feedback).optional("score", test.score);
    form.optional("score_multiplier", test.score_multiplier).optional("detail", test.detail);
}

static void describe(Form& form, GroupResult& group) {
    form("name", group.name)("verdict", group.verdict)("score", group.score)("max_score", group.max_score);
}

void describe(Form& form, CompileResult& compile) {
    form("ok", compile.ok)("cached", compile.cached)("toolchain", compile.toolchain)("command", compile.command);
    form.milliseconds("wall_ms", compile.wall)("log", compile.log);
}

static void describe(Form& form, Report::Refusal& refusal) {
    form("code", refusal.code)("scope", refusal.scope);
}

void describe(Form& form, Report& report) {
    form.derived("schema", json_schema_version)("id", report.id)("judged_at", report.judged_at);
    form.at("problem")("id", report.problem.id)("name", report.problem.name)("digest", report.problem.digest);
    Report::SubmissionInfo& submission = report.submission;
    form.at("submission")("name", submission.name)("language", submission.language)("digest", submission.digest);
    form.optional("batch", report.batch).optional("participant", report.participant).optional("path", report.path);
    form("verdict", report.verdict)("message", report.message).optional("refusal", report.refusal);
    form("score", report.score)("max_score", report.max_score)("passed", report.passed)("total", report.total);
    if (has_figures(form)) form.milliseconds("cpu_ms", report.cpu).kibibytes("memory_kib", report.memory);

    Duration wall = report.limits.wall();
    form.at("limits").milliseconds("cpu_ms", report.limits.cpu).milliseconds("wall_ms", wall);
    form.at("limits").kibibytes("memory_kib", report.limits.memory).kibibytes("output_kib", report.limits.output);
    form("isolation", report.isolation)("accounting", report.accounting).optional("worker", report.worker);
    form("compile", report.compile).optional("groups", report.groups);
    form("hints", report.hints)("warnings", report.warnings)("tests", report.tests);
}

std::string report_to_text(const Report& report) {
    return json_text(report);
}

Report report_from_text(std::string_view text) {
    return reading_own("bad_report", "a report", [&] { return Json::parse(text).get<Report>(); });
}

}  // namespace grader
