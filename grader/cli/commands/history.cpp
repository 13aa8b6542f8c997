#include <fmt/chrono.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/text_table.hpp"

namespace grader {
namespace {

/// The newest `most` results that are nobody else's: those judged one at a time, and those of one's own repository.
std::vector<JobSummary> own_attempts(Store& store, const JobFilter& filter, std::size_t most) {
    std::map<std::string, bool> own_batches;
    const auto is_own = [&](const JobSummary& job) {
        if (job.batch.empty()) return job.participant.empty();
        const auto [known, fresh] = own_batches.try_emplace(job.batch);
        if (const auto batch = fresh ? store.find_batch(job.batch) : std::nullopt)
            known->second = manifest_from_text(batch->manifest).own_repository;
        return known->second;
    };
    std::vector<JobSummary> attempts;
    JobPage page;
    do {
        page = store.list(filter, page.next, 500);
        std::ranges::copy_if(page.jobs, std::back_inserter(attempts), is_own);
    } while (attempts.size() < most && !page.next.empty());
    attempts.resize(std::min(attempts.size(), most));
    return attempts;
}

std::string history_document(const std::vector<JobSummary>& attempts) {
    Json rows = Json::array();
    for (const JobSummary& job : attempts) {
        rows.push_back({{"id", job.id},
                        {"judged_at", utc_timestamp(*job.finished_at)},
                        {"problem", job.problem.id},
                        {"name", job.submission.name},
                        {"language", job.submission.language},
                        {"verdict", to_string(*job.verdict)},
                        {"score", job.score},
                        {"passed", job.passed},
                        {"total", job.total},
                        {"cpu_ms", std::chrono::duration<double, std::milli>(job.cpu).count()},
                        {"memory_kib", job.memory / KiB}});
    }
    return document_text({{"attempts", rows}}) + "\n";
}

std::string history_for_people(const std::vector<JobSummary>& attempts) {
    if (attempts.empty()) return "There are no attempts.\n";
    std::vector<TextRow> rows{{{"When"}, {"Problem"}, {"Result"}, {"Passed"}, {"Time"}, {"Memory"}, {"Id"}, {"File"}}};
    for (const JobSummary& job : attempts) {
        const bool ran = job.verdict != Verdict::CE && job.verdict != Verdict::JE;
        const std::tm time = fmt::localtime(std::chrono::system_clock::to_time_t(*job.finished_at));
        rows.push_back({{fmt::format("{:%F %R}", time)},
                        {job.problem.id},
                        {std::string(to_string(*job.verdict)), job.verdict},
                        {fmt::format("{}/{}", job.passed, job.total)},
                        {ran ? format_duration(job.cpu) : "-"},
                        {ran ? format_size(job.memory) : "-"},
                        {job.id},
                        {job.submission.name}});
    }
    return lay_out_table(std::move(rows), output_style()) + "\nTo get a source back: grader history --source ID\n";
}

std::string source_document(const Source& source) {
    Json files = Json::array();
    for (const SourceFile& file : source.files)
        files.push_back({{"path", file.path}, {"base64", to_base64(file.content)}});
    return document_text({{"name", source.name}, {"files", files}}) + "\n";
}

/// One file is written as `target`, several beneath it.
void restore_source(const Source& source, const fs::path& target) {
    if (std::error_code ignored; fs::exists(fs::symlink_status(target, ignored)))
        throw InputError("unwritable_output",
                         quote(target.native()) + " exists, and is left as it is; give -o a new name");
    check_source(source);
    for (const SourceFile& file : source.files)
        write_file(source.files.size() == 1 ? fs::absolute(target) : target / file.path, file.content);
}

void give_back_source(Store& store, const std::string& id, const std::string& target, bool json) {
    const std::optional<JobRequest> request = store.request_of(id);
    if (!request)
        throw InputError("unknown_submission", "there is no attempt " + quote(id) + "; `grader history` lists them");
    const Source& source = request->job.source;
    if (!target.empty()) restore_source(source, target);
    if (json) return print(source_document(source));
    if (!target.empty()) return;
    if (source.files.size() != 1)
        throw InputError("usage",
                         "this attempt has " + count_in_words(source.files.size(), "file") + "; give -o FOLDER");
    const std::string& content = source.files[0].content;
    print(isatty(STDOUT_FILENO) == 1 ? printable(replace_all(content, "\r\n", "\n")) : content);
}

}  // namespace

ExitCode history_command(Arguments& arguments) {
    std::string problem;
    std::string id;
    std::string target;
    std::int64_t most = 20;
    StoreOptions store_options;
    arguments.operand("PROBLEM", problem, false, "Only the attempts at this problem");
    arguments.number("-n,--limit", most, 1, 1'000'000, "How many to list, the newest first (default: 20)");
    arguments.option("--source", "ID", id, "Print the source of this attempt");
    arguments.option("-o,--output", "PATH", target, "With --source: write it to this new file or folder");
    arguments.declare(store_options);
    arguments.examples("  grader history 1103\n  grader history --source ID -o earlier.cpp");
    const Invocation& invocation = arguments.parse("List your attempts, or get an earlier source back");

    if (!target.empty() && id.empty())
        throw InputError("usage", "-o goes with --source; `grader export` writes results");
    const std::unique_ptr<Store> store = store_options.open_existing();
    if (invocation.has("--source")) {
        give_back_source(*store, id, target, invocation.json);
        return exit_accepted;
    }
    JobFilter filter{.statuses = {JobStatus::Done}, .kind = JobKind::Judge};
    if (!problem.empty()) filter.problems = {stored_problem_id(problem)};
    const auto attempts = own_attempts(*store, store->with_full_ids(filter), static_cast<std::size_t>(most));
    print(invocation.json ? history_document(attempts) : history_for_people(attempts));
    return exit_accepted;
}

}  // namespace grader
