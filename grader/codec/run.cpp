// docs/schemas/run.schema.json describes this form.
#include "grader/codec/run.hpp"

#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/form.hpp"

namespace grader {

/// JSON's text cannot hold what is not UTF-8, so that comes a second time, in Base64.
static void describe_stream(Form& form, const char* key, const char* exact_key, const char* cut_key, Excerpt& stream) {
    std::string exact = is_utf8(stream.text) ? "" : to_base64(stream.text);
    form(key, stream.text).optional(exact_key, exact)(cut_key, stream.truncated);
    if (form.reads() && !exact.empty()) stream.text = from_base64(exact).value_or(stream.text);
}

static void describe(Form& form, ProgramRun& run) {
    form("verdict", run.verdict)("message", run.message);
    describe_stream(form, "stdout", "stdout_base64", "stdout_truncated", run.output);
    describe_stream(form, "stderr", "stderr_base64", "stderr_truncated", run.error_output);
    form("exit_code", run.exit_code)("signal", run.signal);
    form.milliseconds("cpu_ms", run.cpu).milliseconds("wall_ms", run.wall).kibibytes("memory_kib", run.memory);
}

static void describe_run(Form& form, RunReport& run) {
    form.derived("schema", json_schema_version)("verdict", run.verdict)("message", run.message);
    form("language", run.language)("compile", run.compile);
    Form limits = form.at("limits");
    limits.milliseconds("cpu_ms", run.limits.cpu).derived("wall_ms", nullptr);
    if (limits.holds("wall_ms", run.wall_limit)) limits.milliseconds("wall_ms", *run.wall_limit);
    limits.kibibytes("memory_kib", run.limits.memory).kibibytes("output_kib", run.limits.output);
    form("tests", run.tests)("warnings", run.warnings).derived("diagnosis", nullptr);
    if (!form.holds("diagnosis", run.diagnosis)) return;
    Diagnosis& cause = *run.diagnosis;
    Form found = form.at("diagnosis");
    found("kind", cause.kind)("line", cause.line)("message", cause.message);
    found.optional("file", cause.file).optional("source_line", cause.source_line);
}

std::string run_to_text(const RunReport& run) {
    Json json;
    Form form = Form::writing(json);
    describe_run(form, const_cast<RunReport&>(run));  // Writing changes nothing.
    return json_text(json);
}

RunReport run_from_text(std::string_view text) {
    return reading_own("bad_report", "a run", [&] {
        const Json json = Json::parse(text);
        Form form = Form::reading(json);
        RunReport run;
        describe_run(form, run);
        return run;
    });
}

}  // namespace grader
