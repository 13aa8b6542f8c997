#include "grader/api/judge0/result.hpp"

#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/run.hpp"
#include "grader/queue/job_documents.hpp"

namespace grader::judge0 {
namespace {

enum Status : std::size_t {
    in_queue = 1,
    processing,
    accepted,
    wrong_answer,
    time_limit,
    compilation_error,
    sigsegv,
    sigxfsz,
    sigfpe,
    sigabrt,
    nonzero_exit,
    other_error,
    internal_error
};

constexpr std::string_view usual_fields = "stdout time memory stderr token compile_output message status";
constexpr std::string_view other_fields =
    " source_code language_id language stdin expected_output status_id created_at finished_at exit_code exit_signal "
    "wall_time number_of_runs cpu_time_limit cpu_extra_time wall_time_limit memory_limit stack_limit "
    "max_processes_and_or_threads enable_per_process_and_thread_time_limit enable_per_process_and_thread_memory_limit "
    "max_file_size compiler_options command_line_arguments redirect_stderr_to_stdout callback_url additional_files "
    "enable_network";
constexpr std::array<std::string_view, 7> encoded_fields{"source_code", "stdin",          "expected_output", "stdout",
                                                         "stderr",      "compile_output", "message"};

Status status_of_run(const ProgramRun& run) {
    if (run.verdict == Verdict::AC) return accepted;
    if (run.verdict == Verdict::WA) return wrong_answer;
    if (run.verdict == Verdict::TLE) return time_limit;
    if (run.verdict == Verdict::OLE) return sigxfsz;
    if (run.signal == SIGSEGV) return sigsegv;
    if (run.signal == SIGFPE) return sigfpe;
    if (run.signal == SIGABRT) return sigabrt;
    return run.exit_code.value_or(0) != 0 ? nonzero_exit : other_error;
}

std::string with_milliseconds(Instant time) {
    std::string text = utc_timestamp(time);
    return text.insert(text.size() - 1, fmt::format(".{:03}", time.time_since_epoch().count() % 1000));
}

std::string in_seconds(Duration time) {
    return fmt::format("{:.3f}", in_milliseconds(time) / 1000);
}

/// Of several runs, the first failure counts, and the figures are the means up to it.
Status add_outcome(Json& all, const RunReport& run) {
    if (run.verdict == Verdict::CE && find_language(all.at("language_id"))->interpreted) {
        all.update({{"stderr", run.compile->log},
                    {"message", "The program has a syntax error"},
                    {"exit_code", 1},
                    {"time", in_seconds({})},
                    {"wall_time", in_seconds({})},
                    {"memory", 0}});
        return nonzero_exit;
    }
    if (run.compile) all["compile_output"] = text_or_null(run.compile->log);
    all["message"] = text_or_null(run.message);
    if (run.tests.empty()) return run.verdict == Verdict::CE ? compilation_error : internal_error;

    const ProgramRun* shown = run.tests.data();
    ProgramRun sum;
    unsigned count = 0;
    for (const ProgramRun& test : run.tests) {
        ++count;
        sum.cpu += test.cpu;
        sum.memory += test.memory;
        if (test.verdict == Verdict::AC) continue;
        shown = &test;
        break;
    }
    all.update({{"stdout", text_or_null(shown->output.text)},
                {"stderr", text_or_null(shown->error_output.text)},
                {"message", text_or_null(shown->message.empty() ? "" : "The program " + shown->message)},
                {"exit_code", shown->exit_code.value_or(0)},
                {"exit_signal", shown->signal ? Json(*shown->signal) : Json()},
                {"time", in_seconds(sum.cpu / count)},
                {"wall_time", in_seconds(shown->wall)},
                {"memory", sum.memory / count / KiB}});
    return status_of_run(*shown);
}

}  // namespace

Json status_json(std::size_t id) {
    return {{"id", id}, {"description", status_names.at(id - 1)}};
}

std::string token_of(const std::string& id) {
    return fmt::format("{}-{}-4000-8000-{}", id.substr(0, 8), id.substr(8, 4), id.substr(12));
}

std::string id_of(const std::string& token) {
    if (token.size() != 36 || token.find_first_not_of("0123456789abcdef-") != std::string::npos) return "";
    const std::string id = token.substr(0, 8) + token.substr(9, 4) + token.substr(24);
    return token_of(id) == token ? id : "";
}

std::optional<Submission> Submission::find(Store& store, const std::string& id) {
    std::optional<StoredJob> stored = store.find(id);
    if (!stored || stored->summary.kind != JobKind::Run) return std::nullopt;
    std::optional<JobRequest> request = store.request_of(id);
    if (!request || !std::get<RunTask>(request->job.task).judge0) return std::nullopt;
    return Submission{std::move(*stored), std::move(request->job)};
}

Json Submission::request() const {
    return Json::parse(std::get<RunTask>(job.task).judge0->request);
}

Json Submission::json(const std::vector<std::string>& fields, bool base64) const {
    const auto& task = std::get<RunTask>(job.task);
    const JobSummary& summary = stored.summary;
    const InlineTest& test = task.tests.at(0);
    Json all = request();
    Status status = summary.status == JobStatus::Queued ? in_queue : processing;
    if (summary.status == JobStatus::Done) status = add_outcome(all, run_from_text(run_text_of(stored)));
    if (summary.status == JobStatus::Cancelled) status = add_outcome(all, {.message = "The submission was cancelled"});
    if (stored.unclaimable) all["message"] = unclaimable_message(summary);
    all.update({{"token", token_of(summary.id)},
                {"status_id", static_cast<std::size_t>(status)},
                {"status", status_json(status)},
                {"language", {{"id", all.at("language_id")}}},
                {"source_code", task.judge0->scripted ? Json() : Json(job.source.files.at(0).content)},
                {"stdin", text_or_null(test.input)},
                {"expected_output", test.expected ? Json(*test.expected) : Json()},
                {"created_at", with_milliseconds(summary.submitted_at)},
                {"finished_at", summary.finished_at ? Json(with_milliseconds(*summary.finished_at)) : Json()}});

    Json chosen = Json::object();
    for (const std::string& name : fields) {
        Json& value = chosen[name] = all.value(name, Json());
        if (value.is_null() || std::ranges::count(encoded_fields, name) == 0) continue;
        const auto& bytes = value.get_ref<const std::string&>();
        if (base64) {
            value = to_base64(bytes);
        } else if (!is_utf8(bytes)) {
            throw InputError("not_text",
                             "some attributes for this submission cannot be converted to UTF-8, use "
                             "base64_encoded=true query parameter");
        }
    }
    return chosen;
}

std::vector<std::string> chosen_fields(std::string_view parameter) {
    static const std::vector<std::string> all = split_words(std::string(usual_fields).append(other_fields));
    const std::vector<std::string> named = split_words(replace_all(parameter, ",", " "));
    std::vector<std::string> unknown = named;
    std::erase_if(unknown, [](const std::string& name) { return name == "*" || std::ranges::count(all, name) > 0; });
    if (!unknown.empty()) throw InputError("bad_parameter", "invalid fields: [" + join(unknown, ", ") + "]");
    return named.empty() ? split_words(usual_fields) : std::ranges::count(named, "*") > 0 ? all : named;
}

}  // namespace grader::judge0
