#include "grader/base/text.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/cli/watch.hpp"
#include "grader/codec/events.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/own_paths.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

class JudgeCommand {
public:
    ExitCode run(Arguments& arguments) {
        arguments.declare(operands_);
        arguments.flag("--all", job_.all, "Run every test instead of stopping at the first failure");
        arguments.flag("--watch", watch_, "Judge again each time the file is saved, until Ctrl-C");
        declare_limits(arguments, job_.limits);
        options_.comparison.declare_reference(arguments);
        arguments.declare(output_, options_);
        arguments.examples(
            "  grader judge 1103 my.cpp\n"
            "  grader judge ./tests my.py --time 1s --memory 256MiB\n"
            "  grader judge 1103 my.cpp --tests mine\n"
            "  grader judge --watch 1103.cpp");
        const Invocation& invocation = arguments.parse("Judge one submission");

        if (watch_ && invocation.json)
            throw InputError("usage", "--watch prints many reports; use --format jsonl, not --json");
        format_ = output_.format(invocation);
        options_.comparison.reference_encoding = operands_.encoding();
        service_ = options_.open(invocation);
        job_.problem = options_.daemon ? operands_.problem(*options_.daemon)
                                       : operands_.problem(Catalog(options_.problem_path.folders()));
        if (watch_) watch(invocation);
        job_.source = operands_.read();
        return judge(invocation);
    }

private:
    ExitCode judge(const Invocation& invocation) {
        Output output(output_.file);
        StatusLine status;
        const Report report = service_->run(job_, as_event_listener(status.listener())).report;
        status.clear();
        if (format_) write_report(report, output);
        if (format_ && output_.file.empty()) return exit_code_of(report);
        if (invocation.json) {
            print(report_to_text(report) + "\n");
        } else {
            print(report_for_people(with_own_paths(report, job_.source, folder_of_source(operands_.file())),
                                    output_style()));
            // Only the operator is told the worker, and only they may explain.
            const bool may_explain = !options_.daemon || report.worker;
            if (may_explain && report.verdict != Verdict::JE && report.first_failure() != nullptr) {
                const std::string step = options_.daemon
                                             ? "press Explain at " + options_.daemon->page_of(report.id)
                                             : "grader explain " + flags_to_repeat(invocation) + operands_.as_typed();
                print("\nTo find out why: " + printable_line(step) + "\n");
            }
        }
        return exit_code_of(report);
    }

    void write_report(const Report& report, Output& output) const {
        if (format_ == OutputFormat::Json) {
            output.write(report_to_text(report) + "\n");
        } else {
            Exporter exporter(*format_, output.sink());
            exporter.add(report_to_text(report));
            exporter.finish();
        }
        output.commit();
    }

    [[noreturn]] void watch(const Invocation& invocation) {
        const auto work = [&](const Source& source) {
            job_.source = source;
            judge(invocation);
        };
        watch_source(
            operands_.file(), [this] { return operands_.read(); }, work, !format_, invocation.stop);
    }

    ProblemAndFile operands_;
    Job job_;
    bool watch_ = false;
    OutputOptions output_;
    ServiceOptions options_;
    std::optional<OutputFormat> format_;
    std::unique_ptr<JudgeService> service_;
};

}  // namespace

ExitCode judge_command(Arguments& arguments) {
    return JudgeCommand().run(arguments);
}

}  // namespace grader
