#include <fmt/core.h>
#include <unistd.h>

#include "grader/base/hash.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/assignment_file.hpp"
#include "grader/batch/explain_batch.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/cli/batch_status.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/sheet_options.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/batch_formats.hpp"
#include "grader/report/batch_text.hpp"
#include "grader/report/explanation_text.hpp"

namespace grader {
namespace {

class BatchCommand {
public:
    ExitCode run(Arguments& arguments) {
        declare(arguments);
        const Invocation& invocation = arguments.parse("Judge a folder or an archive of submissions");

        const bool fills_sheet = sheet_.is_output(output_, invocation);
        const std::optional<OutputFormat> format = fills_sheet ? OutputFormat::Csv : output_.format(invocation);
        check_flags(format);
        settings_.encoding = encoding_.name();
        BatchStatus status;
        const std::unique_ptr<JudgeService> service =
            options_.open(invocation, std::bind_front(&BatchStatus::show_preparing, &status));
        const Intake intake(path_, intake_options(*service), invocation.stop);
        BatchRequest batch{key(), again_, intake.manifest()};
        if (batch.manifest.entries.empty() && batch.manifest.skipped.empty()) {
            throw InputError("empty_batch", quote(path_) + " holds no files to judge");
        }
        use_settings(batch.manifest, settings_);
        if (fills_sheet || !sheet_.reading.column.empty()) grade_sheet_.emplace(read_grade_sheet(batch.manifest));
        skip_unreadable_problems(*service, batch.manifest);
        if (dry_run_) {
            if (grade_sheet_) fmt::print(stderr, "The grades would go under {}.\n", quote(grade_sheet_->heading()));
            print(format ? manifest_to_text(batch.manifest) + "\n"
                         : manifest_for_people(batch.manifest, output_style()));
            return exit_accepted;
        }

        files_.check();
        // Only a trial, so that a crash leaves no draft behind.
        static_cast<void>(Output(output_.file));
        if (batch.manifest.own_repository) status.list_results();
        if (!batch.manifest.own_repository) fmt::print(stderr, "{}", findings_before_judging(batch.manifest, {}));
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
        book.source_of = [&](const Gradebook::Attempt& attempt) { return intake.source_of(attempt.entry); };
        write_results(book, format, invocation);
        if (fills_sheet) write_filled_sheet(grade_sheet_.value().fill(book), output_.file);
        return book.verdicts.contains(Verdict::JE) || book.judged < book.submissions ? exit_failed : exit_accepted;
    }

private:
    void declare(Arguments& arguments) {
        arguments.operand("PATH", path_, true, "A folder, or a zip or tar archive");
        arguments.repeated("--problem", "PROBLEM", named_problems_,
                           "The one problem to judge: an id or a path (default: read from each path)");
        arguments.option("--pattern", "PATTERN", pattern_, "The layout, with {participant}, {problem}, * and **");
        arguments.option("--roster", "FILE", roster_, "A CSV file of the class, to show who handed in nothing");
        arguments.option("--platform", "NAME", platform_,
                         "The course platform that the download is from, or none (default: recognise it)");
        arguments.repeated("--owner", "WORK=PERSON", owners_,
                           "Correct whose work a participant's name or a file's path stands for");
        arguments.option("--assignment", "FILE", assignment_,
                         "A YAML file of the problems' points, the deadline and extensions");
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
        arguments.declare(output_, sheet_, files_, options_);
        arguments.examples(
            "  grader batch class.zip --dry-run\n"
            "  grader batch class.zip --roster class.csv -o grades.csv\n"
            "  grader batch submissions.zip --assignment hw3.yaml --gradebook canvas.csv -o filled.csv\n"
            "  grader batch .          in your own BaekjoonHub repository\n"
            "  grader batch homework/ --problem 1103 --partial -o report.html --feedback feedback/");
    }

    void check_flags(std::optional<OutputFormat> format) {
        if (dry_run_ && (!output_.file.empty() || files_.wanted() || format > OutputFormat::Json)) {
            throw InputError(
                "usage", "--dry-run judges nothing, so it has no results for -o, --format, --feedback or --sources");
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
        if (!sheet_.reading.name_column.empty() && roster_.empty() && sheet_.file.empty())
            throw InputError("usage", "--name-column goes with --roster or --gradebook");
        refuse_to_overwrite_inputs();
    }

    void refuse_to_overwrite_inputs() const {
        for (const std::string& written : {output_.file, files_.feedback, files_.sources}) {
            for (const std::string& read : {path_, roster_, sheet_.file, assignment_}) {
                std::error_code absent;
                if (!fs::is_regular_file(read, absent) || !fs::equivalent(written, read, absent)) continue;
                throw InputError("usage", "the results would overwrite " + quote(read) + "; give them another name");
            }
        }
        if (!files_.sources.empty() &&
            is_within(fs::weakly_canonical(fs::absolute(files_.sources)), fs::weakly_canonical(path_)))
            throw InputError("usage",
                             "--sources must be outside " + quote(path_) + ", where the next run would judge them");
    }

    /// What this command reads or writes besides the submissions.
    [[nodiscard]] std::set<fs::path> own_files(const std::string& problem_id) const {
        std::vector<fs::path> paths{roster_, sheet_.file, assignment_, output_.file, files_.feedback};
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
        options.platform = to_lower(platform_);
        options.name_column = sheet_.reading.name_column;
        for (const std::string& correction : owners_) {
            const std::size_t sign = correction.rfind('=');
            if (sign == std::string::npos)
                throw InputError("usage", "--owner takes WORK=PERSON, not " + quote(correction));
            options.owners.push_back({correction.substr(0, sign), correction.substr(sign + 1)});
        }
        if (!assignment_.empty()) use_assignment(options, assignment_from_file(), service);
        options.own_files = own_files(options.problem);
        const std::string& roster = roster_.empty() ? sheet_.file : roster_;
        if (!roster.empty()) options.roster = read_roster_file(roster);
        if (!roster_.empty() && !sheet_.file.empty()) options.grade_sheet = read_roster_file(sheet_.file);
        return options;
    }

    /// A problem's path in it starts from the file's own folder.
    [[nodiscard]] Assignment assignment_from_file() const {
        Assignment assignment = read_assignment(read_file(assignment_, max_assignment_bytes), settings_.encoding);
        const auto resolve = [&](std::string& id) {
            if (id.starts_with("./") || id.starts_with("../"))
                id = (fs::absolute(assignment_).parent_path() / id).lexically_normal();
        };
        for (Assignment::Problem& problem : assignment.problems) resolve(problem.id);
        for (GradeOverride& given : assignment.overrides) resolve(given.problem);
        return assignment;
    }

    /// --name-column is about the roster, if there is one beside the sheet.
    [[nodiscard]] GradeSheet read_grade_sheet(const BatchManifest& manifest) const {
        return {read_roster_file(sheet_.file),
                {sheet_.reading.column, roster_.empty() ? sheet_.reading.name_column : "", settings_.encoding},
                manifest};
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
        files_.write(book);
        if (format && !sheet_.is_output(output_, invocation)) write(output_.file, *format);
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
    std::string platform_;
    std::vector<std::string> owners_;
    std::string assignment_;
    std::optional<GradeSheet> grade_sheet_;
    std::vector<std::string> languages_;
    bool dry_run_ = false;
    bool again_ = false;
    bool explain_ = false;
    std::optional<Duration> budget_;
    BatchSettings settings_;
    EncodingOption encoding_;
    OutputOptions output_;
    ClassFileOptions files_;
    SheetOptions sheet_;
    ServiceOptions options_;
};

}  // namespace

ExitCode batch_command(Arguments& arguments) {
    return BatchCommand().run(arguments);
}

}  // namespace grader
