#include "grader/batch/judge_there.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "grader/base/files.hpp"
#include "grader/batch/stored_batch.hpp"
#include "grader/codec/manifest.hpp"

namespace grader {
namespace {

/// A batch's reports as the daemon exported them, in a temporary file.
class DownloadedReports {
public:
    DownloadedReports(DaemonClient& daemon, const std::string& batch) {
        std::uint64_t size = 0;
        daemon.export_results({{"batch", batch}}, OutputFormat::JsonLines, [&](std::string_view piece) {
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

/// Any other refusal, as of the token or the limits, would meet every submission.
bool concerns_one_submission(const InputError& error) {
    constexpr std::array<std::string_view, 6> codes{"language_not_allowed", "unknown_language", "source_too_large",
                                                    "empty_source",         "bad_source_path",  "body_too_large"};
    return std::ranges::count(codes, error.code()) > 0;
}

class RemoteBatch {
public:
    RemoteBatch(DaemonClient& daemon, BatchOrder order) : daemon_(daemon), order_(std::move(order)) {}

    /// Returns the entries that the daemon wants.
    std::vector<std::size_t> announce() {
        Json request;
        request["key"] = order_.key;
        request["again"] = std::exchange(order_.again, false);
        request["manifest"] = Json::parse(manifest_to_text(order_.manifest));
        const Json answer = Json::parse(daemon_.post("/api/v1/batches", json_text(request)));
        id_ = answer.at("id");
        order_.manifest = manifest_from_text(json_text(answer.at("manifest")));
        return answer.at("wanted");
    }

    /// False if some were refused: they are then skipped files, which the daemon has yet to hear.
    bool send(const std::vector<std::size_t>& wanted) {
        const BatchSettings& settings = order_.manifest.settings;
        std::vector<Refusal> refusals;
        for (const std::size_t index : wanted) {
            const BatchEntry& entry = order_.manifest.entries.at(index);
            try {
                daemon_.submit({entry.problem, order_.intake.source_of(entry), settings.all, settings.limits, id_,
                                entry.participant, entry.path});
            } catch (const InputError& error) {
                if (!concerns_one_submission(error)) throw;
                refusals.push_back({entry.path, error.what()});
            }
        }
        skip_entries(order_.manifest, refusals);
        return refusals.empty();
    }

    void wait(std::size_t kept, const BatchListener& listener, const std::stop_token& stop) {
        for (std::chrono::milliseconds pause(20);; pause = std::min(2 * pause, std::chrono::milliseconds(500))) {
            const Json counts = Json::parse(daemon_.get(target() + "?results=false")).at("progress");
            const std::size_t left = counts.at("queued").get<std::size_t>() + counts.at("running").get<std::size_t>();
            const std::size_t done = total() - std::min(left, total());
            listener({total(), done, std::min(kept, done)});
            if (left == 0) return;
            std::this_thread::sleep_for(pause);
            throw_if_stopped(stop);
        }
    }

    Gradebook download() {
        const auto reports = std::make_shared<DownloadedReports>(daemon_, id_);
        Gradebook book = make_gradebook(std::move(order_.manifest), [&](const auto& visit) { reports->walk(visit); });
        book.id = id_;
        book.report_text = [reports](const std::string& id) { return reports->text_of(id); };
        return book;
    }

    void cancel() {
        if (!id_.empty()) daemon_.cancel(target());
    }

    [[nodiscard]] std::size_t total() const { return order_.manifest.entries.size(); }

private:
    [[nodiscard]] std::string target() const { return "/api/v1/batches/" + http::percent_encode(id_); }

    DaemonClient& daemon_;
    BatchOrder order_;
    std::string id_;
};

}  // namespace

Gradebook judge_batch_there(DaemonClient& daemon, BatchOrder order, const BatchListener& listener,
                            const std::stop_token& stop) {
    RemoteBatch batch(daemon, std::move(order));
    try {
        std::vector<std::size_t> wanted = batch.announce();
        const std::size_t kept = batch.total() - wanted.size();
        listener({batch.total(), kept, kept});
        while (!batch.send(wanted)) wanted = batch.announce();
        batch.wait(kept, listener, stop);
        return batch.download();
    } catch (const Interrupted&) {
        batch.cancel();
        throw;
    } catch (const Json::exception& error) {
        throw Error("bad_response", std::string("the daemon's answer cannot be read: ") + error.what());
    }
}

}  // namespace grader
