#include <fmt/core.h>
#include <unistd.h>

#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/explain_batch.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/cli/batch_status.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/codec/json.hpp"
#include "grader/intake/roster.hpp"
#include "grader/report/batch_formats.hpp"
#include "grader/report/batch_text.hpp"
#include "grader/report/explanation_text.hpp"

namespace grader {
namespace {

class BatchCommand {
public:
    ExitCode run(Arguments& arguments) {
        arguments.operand("PATH", path_, true, "A folder, or a zip or tar archive");
        arguments.repeated("--problem", "PROBLEM", named_problems_,
                           "The one problem to judge: an id or a path (default: read from each path)");
        arguments.option("--pattern", "PATTERN", pattern_, "The layout, with {participant}, {problem}, * and **");
        arguments.option("--roster", "FILE", roster_, "A CSV file of the class, to show who handed in nothing");
        arguments.flag("--dry-run", dry_run_, "Only show who and which problem each file is taken for");
        arguments.flag("--latest", settings_.latest, "Count each participant's latest attempt, not the best");
        arguments.flag("--partial", settings_.partial, "Run every test, and credit the share passed");
        arguments.flag("--all", settings_.all, "Run every test instead of stopping at the first failure");
        arguments.flag("--again", again_, "Judge everything again, even what has not changed");
        arguments.flag("--explain", explain_,
                       "Group wrong submissions by their smallest failing input, and find their lines");
        arguments.parsed(
            "--budget", "TIME", [this](const std::string& text) { budget_ = parse_duration(text, "--budget"); },
            "With --explain: as for `grader explain`, for each submission (default: 4s)");
        arguments.repeated("--lang", "ID", languages_, "The language for the files that have its extensions");
        arguments.declare(encoding_);
        declare_limits(arguments, settings_.limits);
        arguments.declare(output_, feedback_, options_);
        arguments.examples(
            "  grader batch class.zip --dry-run\n"
            "  grader batch class.zip --roster class.csv -o grades.csv\n"
            "  grader batch .          in your own BaekjoonHub repository\n"
            "  grader batch homework/ --problem 1103 --partial -o report.html --feedback feedback/");
        const Invocation& invocation = arguments.parse("Judge a folder or an archive of submissions");

        const std::optional<OutputFormat> format = output_.format(invocation);
        if (dry_run_ && (!output_.file.empty() || feedback_.wanted() || format > OutputFormat::Json)) {
            throw InputError("usage", "--dry-run judges nothing, so it has no results for -o, --format or --feedback");
        }
        if (explain_ ? dry_run_ : budget_.has_value())
            throw InputError("usage", explain_ ? "--dry-run judges nothing, so it has nothing to explain"
                                               : "--budget goes with --explain");
        if (named_problems_.size() > 1) {
            throw InputError("usage", "--problem names one problem; without it, each file's path tells its problem");
        }
        if (!named_problems_.empty()) problem_ = named_problems_[0];
        if (problem_.empty() && !options_.comparison.own_tests.empty())
            throw InputError("usage", "--tests adds to one problem's tests, so it needs --problem");
        refuse_to_overwrite_inputs();
        settings_.encoding = encoding_.name();
        settings_.all = settings_.all || settings_.partial;
        BatchStatus status;
        const std::unique_ptr<JudgeService> service =
            options_.open(invocation, std::bind_front(&BatchStatus::show_preparing, &status));
        const Intake intake(path_, intake_options(*service), invocation.stop);
        BatchRequest batch{key(), again_, intake.manifest()};
        if (batch.manifest.entries.empty() && batch.manifest.skipped.empty()) {
            throw InputError("empty_batch", quote(path_) + " holds no files to judge");
        }
        batch.manifest.settings = settings_;
        skip_unreadable_problems(*service, batch.manifest);
        if (dry_run_) {
            print(format ? manifest_to_text(batch.manifest) + "\n"
                         : manifest_for_people(batch.manifest, output_style()));
            return exit_accepted;
        }

        feedback_.check();
        // Only a trial, so that a crash leaves no draft behind.
        static_cast<void>(Output(output_.file));
        if (batch.manifest.own_repository) status.list_results();
        Gradebook book;
        try {
            book = run_batch(*service, std::move(batch), std::bind_front(&Intake::source_of, &intake),
                             std::bind_front(&BatchStatus::show, &status), invocation.stop);
            const auto show = [&](const BatchProgress& progress) {
                status.line().show(fmt::format("Explaining {} of {}", progress.done + 1, progress.total), true);
            };
            if (explain_)
                explain_batch(*service, book, std::bind_front(&Intake::source_of, &intake),
                              budget_.value_or(std::chrono::seconds(4)), show);
        } catch (const Interrupted&) {
            if (is_stored()) status.show_stopped();
            throw;
        }
        status.line().clear();
        write_results(book, format, invocation);
        return book.verdicts.contains(Verdict::JE) || book.judged < book.submissions ? exit_failed : exit_accepted;
    }

private:
    void refuse_to_overwrite_inputs() const {
        for (const std::string& written : {output_.file, feedback_.target}) {
            for (const std::string& read : {path_, roster_}) {
                std::error_code absent;
                if (!fs::is_regular_file(read, absent) || !fs::equivalent(written, read, absent)) continue;
                throw InputError("usage", "the results would overwrite " + quote(read) + "; give them another name");
            }
        }
    }

    /// What this command reads or writes besides the submissions.
    [[nodiscard]] std::set<fs::path> own_files(const std::string& problem_id) const {
        std::vector<fs::path> paths{roster_, output_.file, feedback_.target};
        if (options_.local != nullptr && !problem_id.empty()) {
            const std::shared_ptr<const Problem> problem = options_.local->load(problem_id);
            for (const TestCase& test : problem->tests) paths.insert(paths.end(), {test.input, test.answer});
        }
        std::set<fs::path> files;
        for (const fs::path& path : paths) {
            std::error_code absent;
            if (fs::path real = fs::canonical(path, absent); !absent) files.insert(std::move(real));
        }
        return files;
    }

    [[nodiscard]] IntakeOptions intake_options(JudgeService& service) const {
        IntakeOptions options = intake_options_for(service, problem_, Languages::load(), languages_);
        options.pattern = pattern_;
        options.encoding = settings_.encoding;
        options.own_files = own_files(options.problem);
        if (roster_.empty()) return options;
        options.roster = read_file(roster_, intake::max_roster_bytes);
        if (options.roster.empty()) throw InputError("bad_roster", "the roster " + quote(roster_) + " is empty");
        return options;
    }

    /// Others may use the same daemon or database, with the same paths on their own machines.
    [[nodiscard]] std::string key() const {
        const bool on_daemon = options_.daemon != nullptr;
        Hasher hasher("batch 1");
        hasher.add("path", fs::weakly_canonical(path_).native()).add("problem", problem_);
        if (on_daemon || is_postgres_url(options_.store.location())) {
            hasher.add("host", try_read_file("/proc/sys/kernel/hostname").value_or("")).add_number("user", getuid());
        }
        return hasher.add_number("on a daemon", on_daemon).hex();
    }

    [[nodiscard]] bool is_stored() const { return options_.local == nullptr || options_.local->keeps_batches(); }

    void write_results(const Gradebook& book, std::optional<OutputFormat> format, const Invocation& invocation) const {
        const auto write = [&](const std::string& file, OutputFormat chosen) {
            Output output(file);
            write_batch(book, chosen, output.sink());
            output.commit();
        };
        feedback_.write(book);
        if (format) write(output_.file, *format);
        if (format && output_.file.empty()) return;
        if (invocation.json) return write("", OutputFormat::Json);
        const Style style = output_style();
        print(batch_for_people(book, style) + failure_groups_for_people(book, style) +
              (is_stored() ? style.dim("Batch " + book.id) + "\n" : ""));
        if (book.manifest.own_repository) print(next_step(book, invocation));
    }

    /// A line with the command that a learner is likely to want now; empty if there is none.
    [[nodiscard]] std::string next_step(const Gradebook& book, const Invocation& invocation) const {
        if (options_.daemon) return "";
        const Gradebook::Attempt* failing = nullptr;
        book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
            std::error_code ignored;
            if (failing == nullptr && attempt.failed() && fs::exists(fs::path(path_) / attempt.entry.path, ignored))
                failing = &attempt;
        });
        if (failing == nullptr) {
            return book.submissions > 0 ? "Next: grader history\n"
                                        : "Next, with a clone of testcase-ac: grader batch --problems testcase-ac -- " +
                                              word_to_paste(path_) + "\n";
        }
        const BatchEntry& entry = failing->entry;
        const std::string file = (fs::path(path_) / entry.path).lexically_normal();
        return fmt::format("Next: grader {} {}{}{} {}\n", failing->verdict == Verdict::CE ? "judge" : "explain",
                           flags_to_repeat(invocation), entry.language.empty() ? "" : "--lang " + entry.language + " ",
                           word_to_paste(problem_.empty() ? entry.problem : problem_),
                           word_to_paste(file.starts_with('-') ? "./" + file : file));
    }

    std::string path_;
    std::vector<std::string> named_problems_;
    std::string problem_;
    std::string pattern_;
    std::string roster_;
    std::vector<std::string> languages_;
    bool dry_run_ = false;
    bool again_ = false;
    bool explain_ = false;
    std::optional<Duration> budget_;
    BatchSettings settings_;
    EncodingOption encoding_;
    OutputOptions output_;
    FeedbackOptions feedback_;
    ServiceOptions options_;
};

}  // namespace

ExitCode batch_command(Arguments& arguments) {
    return BatchCommand().run(arguments);
}

}  // namespace grader
