#include <cstdio>
#include <limits>

#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/export_results.hpp"
#include "grader/batch/feedback.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {
namespace {

class ExportCommand {
public:
    ExitCode run(Arguments& arguments) {
        arguments.declare(filters_, output_, feedback_);
        arguments.flag("--list-batches", list_batches_, "List the batches with their ids, and export nothing");
        arguments.declare(store_options_, server_);
        arguments.examples(
            "  grader export -o results.csv\n"
            "  grader export --problem 1103 --verdict WA,TLE --since 7d --format jsonl\n"
            "  grader export --batch ID -o grades.csv --feedback feedback/");
        const Invocation& invocation = arguments.parse("Write stored results as JSON, CSV, HTML or JUnit");

        filter_ = filters_.filter();
        const std::optional<OutputFormat> format = output_.format(invocation);
        if (feedback_.wanted() && (filter_.batch.empty() || filters_.given().size() > 1)) {
            throw InputError("usage", "--feedback needs --batch, and takes no other filter");
        }
        daemon_ = server_.connect(invocation);
        if (!daemon_) open_store();
        if (list_batches_) return list_batches(invocation.json);
        if (store_) warn_of_unseen_problems();
        write_feedback_files();
        if (format || !feedback_.wanted()) write(output_.file, format.value_or(OutputFormat::Json), invocation.stop);
        if (invocation.json && !output_.file.empty()) write("", OutputFormat::Json, invocation.stop);
        return exit_accepted;
    }

private:
    struct ReaderGone : std::exception {};

    void open_store() {
        store_ = store_options_.open_existing();
        if (std::error_code unknown; fs::equivalent(output_.file, store_->name(), unknown)) {
            throw InputError("usage", "-o names the store itself");
        }
    }

    void warn_of_unseen_problems() {
        for (const std::string& id : store_->with_full_ids(filter_).problems) {
            if (store_->list({.problems = {id}}, "", 1).jobs.empty())
                log::warn("no result for the problem " + quote(id) + " is stored");
        }
    }

    ExitCode list_batches(bool json) {
        if (feedback_.wanted() || !filters_.given().empty() || !(output_.file + output_.format_name).empty()) {
            throw InputError("usage", "--list-batches takes no filter, -o, --format or --feedback");
        }
        Json rows = daemon_ ? daemon_->batches() : Json::array();
        if (!daemon_) {
            for (const BatchRecord& batch : store_->list_batches(INT32_MAX)) rows.push_back(batch_row(batch));
        }
        print(batch_list(rows, json));
        return exit_accepted;
    }

    void write_feedback_files() {
        if (daemon_ && feedback_.wanted() && !is_feedback_zip(feedback_.target)) {
            throw InputError("usage", "a daemon sends the feedback as one archive: use --feedback FILE.zip");
        }
        feedback_.check();
        if (!feedback_.wanted()) return;
        if (!daemon_) return feedback_.write(load_gradebook(*store_, filter_.batch));
        Output archive(feedback_.target);
        daemon_->download(
            api_path("batches", filter_.batch) + "/feedback" + (feedback_.hide_secret ? "?hide_secret=true" : ""),
            archive.sink());
        archive.commit();
    }

    void write(const std::string& file, OutputFormat format, const std::stop_token& stop) {
        Output output(file);
        const TextSink sink = [&](std::string_view text) {
            throw_if_stopped(stop);
            if (std::ferror(stdout) != 0) throw ReaderGone();
            output.write(text);
        };
        try {
            if (daemon_) {
                daemon_->export_results(filters_.given(), format, sink);
            } else {
                export_results(*store_, filter_, format, sink);
            }
            output.commit();
        } catch (const ReaderGone&) {
            // As in `grader export | head`.
        }
    }

    bool list_batches_ = false;
    FilterOptions filters_;
    OutputOptions output_;
    FeedbackOptions feedback_;
    StoreOptions store_options_;
    ServerOptions server_;

    JobFilter filter_;
    std::unique_ptr<Store> store_;
    std::unique_ptr<DaemonClient> daemon_;
};

}  // namespace

ExitCode export_command(Arguments& arguments) {
    return ExportCommand().run(arguments);
}

}  // namespace grader
