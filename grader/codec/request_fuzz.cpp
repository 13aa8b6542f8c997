#include "grader/base/fuzzing.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

Job read_fuzzed_job(const Json& body, JobKind kind) {
    Job job{.task = task_of(kind)};
    Form form = Form::reading(body);
    describe(form, job);
    form.refuse_others();
    check_source(job.source);
    return job;
}

/// A body is refused with an InputError, or else survives the store, which writes it and reads it again.
void fuzz_request(std::string_view input) {
    const auto accepts = [](const auto& read) {
        try {
            read();
            return true;
        } catch (const InputError& refusal) {
            fuzzing::require(Json::accept(error_document(refusal)), "a refusal is JSON", refusal.what());
            return false;
        }
    };
    Json body;
    if (!accepts([&] { body = parse_untrusted_json(input, 1000); })) return;
    for (const JobKind kind : {JobKind::Judge, JobKind::Explain, JobKind::Run}) {
        Job job;
        if (!accepts([&] { job = read_fuzzed_job(body, kind); })) continue;
        fuzzing::require(read_fuzzed_job(Json::parse(json_text(job)), kind) == job, "a job is kept whole");
    }
    BatchRequest request;
    if (!accepts([&] { request = body.get<BatchRequest>(); })) return;
    const std::string stored = manifest_to_text(request.manifest);
    fuzzing::require(manifest_to_text(manifest_from_text(stored)) == stored, "a manifest is kept whole", stored);
}

fuzzing::Seeds request_seeds() {
    const BatchManifest manifest{
        .name = "week 1",
        .settings = {.limits = {.cpu = Duration(1500)}, .encoding = "CP949"},
        .participants = {{"kim", "Kim", "20261"}},
        .entries = {{"kim", "sum", "kim/a.c", {"kim/a.h"}, "c", "00", 2, true, {{Verdict::WA, 12.5}}}},
        .skipped = {{"a.pdf", "", "is no source"}},
        .warnings = {"w"}};
    return {
        R"({"problem":"sum","name":"a.c","source":"int \"\\\u00e9","all":true,"batch":"b","participant":"김"})",
        R"({"problem":"p","name":"a","source_base64":"eA==","encoding":"CP949","limits":{"cpu_ms":1.5,"memory_kib":1e4}})",
        R"({"problem":"p","name":"a","entry_point":"m.py","files":[{"path":"m.py","base64":"eA=="},{"path":"d/u.py","base64":""}]})",
        R"({"problem":"p","name":"a.c","language":"c","source":"x","budget_ms":500,"seed":7,"limits":null})",
        R"({"name":"a.c","source":"x","args":["-v"],"tests":[{"input":"1","expected":""},{"input_base64":"/w=="},{}]})",
        json_text(BatchRequest{"key", true, manifest})};
}

}  // namespace

GRADER_FUZZ(Request, fuzz_request, request_seeds, 4000)

}  // namespace grader
