#include "grader/client/remote_service.hpp"

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

/// A batch's reports as the daemon exported them, in a temporary file.
class DownloadedReports {
public:
    DownloadedReports(DaemonClient& daemon, const std::string& batch) {
        std::uint64_t size = 0;
        // With a second filter the export is a plain list, which has the refusals too.
        daemon.export_results(
            {{"batch", batch}, {"status", "done"}}, OutputFormat::JsonLines, [&](std::string_view piece) {
                write_all(file_.get(), piece, temp_directory());
                for (std::size_t at = piece.find('\n'); at != std::string_view::npos; at = piece.find('\n', at + 1)) {
                    starts_.push_back(size + at + 1);
                }
                size += piece.size();
            });
    }

    void walk(const std::function<void(const Report&)>& visit) {
        for (std::size_t index = 0; index + 1 < starts_.size(); ++index) {
            const Report report = report_from_text(line(index));
            line_of_[report.id] = index;
            visit(report);
        }
    }

    /// Of a report that was walked.
    [[nodiscard]] std::string text_of(const std::string& id) const { return line(line_of_.at(id)); }

private:
    [[nodiscard]] std::string line(std::size_t index) const {
        std::string text(starts_[index + 1] - starts_[index] - 1, '\0');
        text.resize(read_at(file_.get(), text.data(), text.size(), starts_[index]));
        return text;
    }

    Fd file_ = make_nameless_file();
    std::vector<std::uint64_t> starts_{0};
    std::map<std::string, std::size_t> line_of_;
};

}  // namespace

std::string RemoteService::find_problem(const std::string& name) {
    return read_answer(daemon_.get(api_path("problems", name)),
                       [](const Json& json) -> std::string { return json.at("id"); });
}

std::string RemoteService::submit(const Job& job, const Scheduling& /*scheduling*/) {
    const char* route = std::array{"submissions", "explanations", "runs"}.at(job.task.index());
    const std::string answer = daemon_.post(api_path(route), json_text(job), {{"Idempotency-Key", random_hex(16)}});
    return read_answer(answer, [](const Json& json) -> std::string { return json.at("id"); });
}

JobResult RemoteService::follow(const std::string& id, const EventListener& listener) {
    std::string notice;
    const std::string last = daemon_.follow(api_path("submissions", id) + "/events", [&](const JobEvent& event) {
        read_answer(event.data, [&](const Json& data) {
            if (event.name == "status" && data.value("message", notice) != notice) log::warn(notice = data["message"]);
            if (listener) listener(event);
        });
    });
    const auto [report, explanation, run] = read_answer(last, [](const Json& job) {
        const auto text_of = [&](const char* key) {
            return job.value(key, Json()).is_null() ? "" : json_text(job[key]);
        };
        return std::tuple(text_of("report"), text_of("explanation"), text_of("run"));
    });
    return stored_result(report, explanation, run);
}

OpenedBatch RemoteService::open_batch(BatchRequest request) {
    const std::string answer = daemon_.post(api_path("batches"), json_text(request));
    return read_answer(answer, [](const Json& json) { return json.get<OpenedBatch>(); });
}

void RemoteService::skip_in_batch(const std::string& id, const std::vector<SkippedFile>& refused) {
    daemon_.post(api_path("batches", id) + "/skipped", json_text({{"skipped", refused}}));
}

std::size_t RemoteService::unfinished_in_batch(const std::string& id) {
    return read_answer(daemon_.get(api_path("batches", id) + "?results=false"), [](const Json& batch) {
        const Json& counts = batch.at("progress");
        return counts.at("queued").get<std::size_t>() + counts.at("running").get<std::size_t>();
    });
}

Gradebook RemoteService::gradebook(const OpenedBatch& batch) {
    const auto reports = std::make_shared<DownloadedReports>(daemon_, batch.id);
    Gradebook book = make_gradebook(batch.manifest, [&](const auto& visit) { reports->walk(visit); });
    book.id = batch.id;
    book.report_text = [reports](const std::string& id) { return reports->text_of(id); };
    return book;
}

}  // namespace grader
