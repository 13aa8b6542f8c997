// docs/openapi.json describes this form. The store keeps a queued job's options in it too.
#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

/// A file of a request.
struct EncodedFile : SourceFile {};

void describe_base64(Form& form, const char* key, std::string& bytes) {
    std::string text = to_base64(bytes);
    form(key, text);
    if (!form.reads()) return;
    std::optional<std::string> decoded = from_base64(text);
    if (!decoded) form.at(key).refuse("is not Base64");
    bytes = std::move(*decoded);
}

void describe(Form& form, EncodedFile& file) {
    describe_base64(form("path", file.path), "base64", file.content);
    form.refuse_others();
}

void describe_source(Form& form, Source& source) {
    form("name", source.name).optional("language", source.language).optional("entry_point", source.entry_point);
    form.optional("encoding", source.encoding);
    std::vector<EncodedFile> files;
    for (const SourceFile& file : source.files) files.push_back({file});
    form.optional("files", files);
    if (!form.reads()) return;

    if (source.name.empty()) form.at("name").refuse("is empty");
    if (!source.encoding.empty()) source.encoding = checked_encoding(source.encoding);
    if (form.has("source") + form.has("source_base64") + form.has("files") != 1) {
        form.refuse("must have exactly one of 'source', 'source_base64' and 'files'");
    }
    if (form.has("source")) files.push_back({{source.name, form.get<std::string>("source")}});
    if (form.has("source_base64")) {
        describe_base64(form, "source_base64", files.emplace_back(EncodedFile{{source.name}}).content);
    }
    source.files.assign(files.begin(), files.end());
}

void describe_task(Form& /*form*/, JudgeTask& /*task*/) {}

void describe_task(Form& form, ExplainTask& task) {
    if (form.holds("budget_ms", task.budget)) form.milliseconds("budget_ms", *task.budget, {1, 60'000});
    form.optional("seed", task.seed).optional("no_fix", task.no_fix);
    // Not every JSON reader holds a larger one exactly.
    if (task.seed >= std::uint64_t{1} << 53) form.at("seed").refuse("must be below 2^53");
}

/// Text goes under `key`, and other bytes under `base64_key`.
void describe_data(Form& form, const char* key, const char* base64_key, std::optional<std::string>& bytes) {
    if (form.reads() && form.has(key) && form.has(base64_key))
        form.at(base64_key).refuse("cannot go with " + quote(key));
    if (form.reads() ? !form.has(base64_key) : !bytes || is_utf8(*bytes)) return void(form.optional(key, bytes));
    describe_base64(form, base64_key, bytes ? *bytes : bytes.emplace());
}

void describe_task(Form& form, RunTask& task) {
    form("tests", task.tests).optional("args", task.args).optional("compiler_options", task.compiler_options);
    form.optional("diagnose", task.diagnose);
}

}  // namespace

static void describe(Form& form, InlineTest& test) {
    std::optional<std::string> input = test.input;
    describe_data(form, "input", "input_base64", input);
    if (form.reads()) test.input = std::move(*input);
    describe_data(form, "expected", "expected_base64", test.expected);
    form.refuse_others();
}

void describe(Form& form, Judge0Rules& rules) {
    form("wall_us", rules.wall)("extra_cpu_us", rules.extra_cpu)("stack_bytes", rules.stack)("tasks", rules.tasks);
    form("merge_stderr", rules.merge_error_output)("scripted", rules.scripted)("request", rules.request);
}

static void describe(Form& form, LimitOverrides& limits) {
    constexpr Form::Range positive{1, Form::any_amount.most};
    if (form.holds("cpu_ms", limits.cpu)) form.milliseconds("cpu_ms", *limits.cpu, positive);
    if (form.holds("memory_kib", limits.memory)) form.kibibytes("memory_kib", *limits.memory, positive);
    if (form.holds("output_kib", limits.output)) form.kibibytes("output_kib", *limits.output, positive);
    form.refuse_others();
}

void describe_options(Form& form, Job& job) {
    if (job.kind() != JobKind::Run) form.optional("all", job.all);
    form.optional("limits", job.limits);
    std::visit([&](auto& task) { describe_task(form, task); }, job.task);
}

void describe_labels(Form& form, Job& job) {
    if (job.kind() != JobKind::Judge) return;
    form.optional("batch", job.batch).optional("participant", job.participant).optional("path", job.path);
}

void describe(Form& form, Job& job) {
    job.kind() == JobKind::Run ? form.optional("problem", job.problem) : form("problem", job.problem);
    describe_source(form, job.source);
    describe_options(form, job);
    describe_labels(form, job);
}

}  // namespace grader
