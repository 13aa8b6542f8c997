#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/comparison_options.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/server_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"
#include "grader/judge/engine.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

/// The flags on a command line that `explain` takes too, as they would be typed.
std::string flags_for_explain(const Invocation& invocation) {
    std::string words;
    for (const auto& [name, value] : invocation.flags) {
        for (const char* shared :
             {"--problems", "--time", "--memory", "--output-limit", "--isolation", "--ignore-case", "--case-sensitive",
              "--space-sensitive", "--tolerance", "--absolute-tolerance", "--relative-tolerance", "--encoding",
              "--checker", "--input-file", "--output-file"}) {
            if (name == shared) words += name + " " + (value ? shell_word(*value) + " " : "");
        }
    }
    return words;
}

class JudgeCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Judge one submission"; }

    void declare(Arguments& arguments) override {
        operands_.declare(arguments);
        arguments.flag("--all", options_.all, "Run every test instead of stopping at the first failure");
        arguments.flag("--watch", watch_, "Judge again each time the file is saved, until Ctrl-C");
        declare_limits(arguments, options_.limits);
        comparison_.declare(arguments);
        problem_path_.declare(arguments);
        engine_options_.declare(arguments);
        output_.declare(arguments);
        store_.declare(arguments);
        server_.declare(arguments);
        arguments.examples(
            "  grader judge 1103 my.cpp\n"
            "  grader judge ./tests my.py --time 1s --memory 256MiB\n"
            "  grader judge --watch 1103.cpp");
    }

    ExitCode run(const Invocation& invocation) override {
        if (watch_ && invocation.json)
            throw InputError("usage", "--watch prints many reports; use --format jsonl, not --json");
        format_ = output_.format(invocation);
        client_ = server_.connect(invocation);
        if (client_) comparison_.refuse_for_daemon();
        const Catalog catalog(problem_path_.folders());
        const std::string problem = client_ ? operands_.problem(*client_) : operands_.problem(catalog);
        if (watch_) watch(catalog, problem, invocation);
        return judge(catalog, problem, operands_.read(), invocation);
    }

private:
    ExitCode judge(const Catalog& catalog, const std::string& problem, const Source& source,
                   const Invocation& invocation) {
        Output output(output_.file);
        const Report report = report_on(catalog, problem, source, invocation.stop);
        if (format_) write_report(report, output);
        if (format_ && output_.file.empty()) return exit_code_of(report);
        if (invocation.json) {
            print(report_to_text(report) + "\n");
        } else {
            print(report_for_people(report, output_style()));
            if (report.verdict != Verdict::JE && report.first_failure() != nullptr) {
                const std::string step = client_
                                             ? "press Explain at " + client_->page_of(report.id)
                                             : "grader explain " + flags_for_explain(invocation) + operands_.as_typed();
                print("\nTo find out why: " + printable_line(step) + "\n");
            }
        }
        return exit_code_of(report);
    }

    Report report_on(const Catalog& catalog, const std::string& id, const Source& source, const std::stop_token& stop) {
        StatusLine status;
        if (client_) return client_->judge({id, source, options_.all, options_.limits}, status.listener());
        const auto problem = catalog.load_id_or_path(id, comparison_.load_options());
        if (!engine_) engine_.emplace(engine_options_.slots(), engine_options_.isolation);
        Report report = engine_->judge(problem, source, options_, status.listener(), stop);
        status.clear();
        store_.keep(report, source);
        return report;
    }

    void write_report(const Report& report, Output& output) const {
        if (format_ == OutputFormat::Json) {
            output.write(report_to_text(report) + "\n");
        } else {
            const std::unique_ptr<Exporter> exporter = make_exporter(*format_, output.sink());
            exporter->add(report_to_text(report));
            exporter->finish();
        }
        output.commit();
    }

    /// It looks rather than asks to be told: Windows and network drives send no notice of a change.
    [[noreturn]] void watch(const Catalog& catalog, const std::string& problem, const Invocation& invocation) {
        Source judged;
        try {
            judged = operands_.read();
            judge(catalog, problem, judged, invocation);
        } catch (const InputError& error) {
            // The file may have been made a moment ago, to be written while it is watched.
            if (error.code() != "empty_source") throw;
            log::warn(error.what());
        }
        while (true) {
            StatusLine status;
            status.show("Waiting for " + operands_.file().string() + " to be saved; Ctrl-C ends");
            judged = next_version(judged, invocation.stop);
            status.clear();
            if (!format_) print("\n" + output_style().dim(std::string(40, '-')) + "\n");
            try {
                judge(catalog, problem, judged, invocation);
            } catch (const InputError& error) {
                log::error(error.what());
            }
        }
    }

    /// An editor may empty or remove the file while it saves, so a version counts once it is read twice running.
    Source next_version(const Source& last, const std::stop_token& stop) const {
        for (Source seen = last;;) {
            if (!pause_for(std::chrono::milliseconds(seen == last ? 100 : 20), stop)) throw Interrupted();
            try {
                Source now = operands_.read();
                if (now != last && now == seen) return now;
                seen = std::move(now);
            } catch (const InputError&) {
                seen = last;
            }
        }
    }

    ProblemAndFile operands_;
    JudgeOptions options_;
    bool watch_ = false;
    ComparisonOptions comparison_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_options_;
    OutputOptions output_;
    StoreOptions store_;
    ServerOptions server_;

    std::optional<OutputFormat> format_;
    std::unique_ptr<DaemonClient> client_;
    std::optional<Engine> engine_;
};

}  // namespace

std::unique_ptr<Subcommand> make_judge_command() {
    return std::make_unique<JudgeCommand>();
}

}  // namespace grader
