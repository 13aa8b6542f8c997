#include <cstdio>
#include <limits>

#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/export_results.hpp"
#include "grader/batch/file_set.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/sheet_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/base64.hpp"

namespace grader {
namespace {

class ExportCommand {
public:
    ExitCode run(Arguments& arguments) {
        arguments.declare(filters_, output_, sheet_, files_);
        arguments.flag("--list-batches", list_batches_, "List the batches with their ids, and export nothing");
        arguments.declare(encoding_, store_options_, server_);
        arguments.examples(
            "  grader export -o results.csv\n"
            "  grader export --problem 1103 --verdict WA,TLE --since 7d --format jsonl\n"
            "  grader export --batch ID -o grades.csv --feedback feedback/\n"
            "  grader export --batch ID --gradebook canvas.csv -o filled.csv");
        const Invocation& invocation = arguments.parse("Write stored results as JSON, CSV, HTML or JUnit");

        filter_ = filters_.filter();
        const bool fills_sheet = sheet_.is_output(output_, invocation);
        if (!fills_sheet && !(sheet_.file + sheet_.reading.name_column).empty())
            throw InputError("usage", "a grade sheet is filled in by --gradebook FILE -o OUT.csv");
        const std::optional<OutputFormat> format = fills_sheet ? std::nullopt : output_.format(invocation);
        if ((files_.wanted() || fills_sheet) && (filter_.batch.empty() || filters_.given().size() > 1)) {
            throw InputError("usage", "--feedback, --sources and --gradebook need --batch, and take no other filter");
        }
        daemon_ = server_.connect(invocation);
        if (!daemon_) open_store();
        if (list_batches_) return list_batches(invocation.json);
        if (store_) warn_of_unseen_problems();
        write_class_files();
        if (fills_sheet) write_filled_sheet(filled_sheet(), output_.file);
        if (format || !(files_.wanted() || fills_sheet))
            write(output_.file, format.value_or(OutputFormat::Json), invocation.stop);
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
        if (files_.wanted() || !filters_.given().empty() || !(output_.file + output_.format_name).empty()) {
            throw InputError("usage", "--list-batches takes no filter, -o, --format or --feedback");
        }
        Json rows = daemon_ ? daemon_->batches() : Json::array();
        if (!daemon_) {
            for (const BatchRecord& batch : store_->list_batches(INT32_MAX)) rows.push_back(batch_row(batch));
        }
        print(batch_list(rows, json));
        return exit_accepted;
    }

    void write_class_files() {
        const std::pair<std::string, std::string> archives[] = {
            {files_.feedback, files_.hide_secret ? "/feedback?hide_secret=true" : "/feedback"},
            {files_.sources, "/sources"}};
        for (const auto& [target, route] : archives) {
            if (daemon_ && !target.empty() && !is_zip_target(target))
                throw InputError("usage",
                                 "a daemon sends these files as one archive: use FILE.zip, not " + quote(target));
        }
        files_.check();
        if (!files_.wanted()) return;
        if (!daemon_) return files_.write(load_gradebook(*store_, filter_.batch));
        for (const auto& [target, route] : archives) {
            if (target.empty()) continue;
            Output archive(target);
            daemon_->download(api_path("batches", filter_.batch) + route, archive.sink());
            archive.commit();
        }
    }

    FilledSheet filled_sheet() {
        const std::string bytes = read_roster_file(sheet_.file);
        GradeSheetOptions& options = sheet_.reading;
        options.encoding = encoding_.name();
        if (!daemon_) {
            const Gradebook book = load_gradebook(*store_, filter_.batch);
            return GradeSheet(bytes, options, book.manifest).fill(book);
        }
        const Json body{{"sheet_base64", to_base64(bytes)},
                        {"column", options.column},
                        {"name_column", options.name_column},
                        {"encoding", options.encoding}};
        return read_answer(daemon_->post(api_path("batches", filter_.batch) + "/gradebook", json_text(body)),
                           [](const Json& json) {
                               return FilledSheet{from_base64(json.at("sheet_base64").get<std::string>()).value(),
                                                  json.at("column"), json.at("filled"), json.at("notes")};
                           });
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
    ClassFileOptions files_;
    SheetOptions sheet_;
    EncodingOption encoding_;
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
