#include <fmt/core.h>
#include <unistd.h>

#include "grader/base/hash.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/batch/judge_here.hpp"
#include "grader/batch/judge_there.hpp"
#include "grader/batch/stored_batch.hpp"
#include "grader/cli/batch_status.hpp"
#include "grader/cli/comparison_options.hpp"
#include "grader/cli/feedback_options.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/server_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/codec/manifest.hpp"
#include "grader/intake/roster.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/report/batch_formats.hpp"
#include "grader/report/batch_text.hpp"

namespace grader {
namespace {

class BatchCommand final : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Judge a folder or an archive of submissions"; }

    void declare(Arguments& arguments) override {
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
        arguments.repeated("--lang", "ID", languages_, "The language for the files that have its extensions");
        encoding_.declare(arguments);
        declare_limits(arguments, settings_.limits);
        comparison_.declare(arguments);
        output_.declare(arguments);
        feedback_.declare(arguments);
        problem_path_.declare(arguments);
        engine_.declare(arguments);
        store_.declare(arguments);
        server_.declare(arguments);
        arguments.examples(
            "  grader batch class.zip --dry-run\n"
            "  grader batch class.zip --roster class.csv -o grades.csv\n"
            "  grader batch homework/ --problem 1103 --partial -o report.html --feedback feedback/");
    }

    ExitCode run(const Invocation& invocation) override {
        const std::optional<OutputFormat> format = output_.format(invocation);
        if (dry_run_ && (!output_.file.empty() || feedback_.wanted() || format > OutputFormat::Json)) {
            throw InputError("usage", "--dry-run judges nothing, so it has no results for -o, --format or --feedback");
        }
        if (named_problems_.size() > 1) {
            throw InputError("usage", "--problem names one problem; without it, each file's path tells its problem");
        }
        if (!named_problems_.empty()) problem_ = named_problems_[0];
        refuse_to_overwrite_inputs();
        settings_.encoding = encoding_.name();
        const std::unique_ptr<DaemonClient> daemon = server_.connect(invocation);
        if (daemon) comparison_.refuse_for_daemon();
        const Catalog catalog(problem_path_.folders());
        const Intake intake(path_, daemon ? options_for(*daemon) : options_for(catalog), invocation.stop);
        BatchOrder order{intake, intake.manifest(), key(daemon != nullptr), again_};
        if (order.manifest.entries.empty() && order.manifest.skipped.empty()) {
            throw InputError("empty_batch", quote(path_) + " holds no files to judge");
        }
        order.manifest.settings = settings_;
        order.manifest.settings.all = settings_.all || settings_.partial;
        if (!daemon) load_problems(catalog, order.manifest);
        if (dry_run_) {
            print(format ? manifest_to_text(order.manifest) + "\n"
                         : manifest_for_people(order.manifest, output_style()));
            return exit_accepted;
        }

        feedback_.check();
        // Only a trial, so that a crash leaves no draft behind.
        static_cast<void>(Output(output_.file));
        const Gradebook book = judge(std::move(order), daemon.get(), invocation.stop);
        write_results(book, format, invocation.json);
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
    [[nodiscard]] std::set<fs::path> own_files() const {
        std::vector<fs::path> paths{roster_, output_.file, feedback_.target};
        for (const auto& [id, problem] : problems_) {
            for (const TestCase& test : problem->tests) paths.insert(paths.end(), {test.input, test.answer});
        }
        std::set<fs::path> files;
        for (const fs::path& path : paths) {
            std::error_code absent;
            if (fs::path real = fs::canonical(path, absent); !absent) files.insert(std::move(real));
        }
        return files;
    }

    [[nodiscard]] IntakeOptions options_for(std::vector<std::string> ids, std::string problem) const {
        IntakeOptions options = intake_options_for(std::move(ids), Languages::load(), languages_);
        options.problem = std::move(problem);
        options.pattern = pattern_;
        options.encoding = settings_.encoding;
        options.own_files = own_files();
        if (roster_.empty()) return options;
        options.roster = read_file(roster_, intake::max_roster_bytes);
        if (options.roster.empty()) throw InputError("bad_roster", "the roster " + quote(roster_) + " is empty");
        return options;
    }

    IntakeOptions options_for(const Catalog& catalog) {
        std::vector<std::string> ids;
        for (ProblemSummary& listed : catalog.list()) ids.push_back(std::move(listed.id));
        if (problem_.empty()) return options_for(std::move(ids), "");
        const std::shared_ptr<const Problem> problem = catalog.load_id_or_path(problem_, comparison_.load_options());
        problems_.emplace(problem->id, problem);
        return options_for(std::move(ids), problem->id);
    }

    IntakeOptions options_for(DaemonClient& daemon) const {
        // The daemon refuses an id that it does not know, and suggests the nearest.
        if (!problem_.empty()) daemon.get("/api/v1/problems/" + http::percent_encode(problem_));
        return options_for(daemon.problem_ids(), problem_);
    }

    /// A problem that cannot be read stops its own submissions only.
    void load_problems(const Catalog& catalog, BatchManifest& manifest) {
        const LoadOptions loading = comparison_.load_options();
        std::map<std::string, std::string> faults;
        std::vector<Refusal> refusals;
        for (const BatchEntry& entry : manifest.entries) {
            if (!problems_.contains(entry.problem) && !faults.contains(entry.problem)) {
                try {
                    problems_.emplace(entry.problem, catalog.load_id_or_path(entry.problem, loading));
                } catch (const InputError& error) {
                    faults[entry.problem] = fmt::format("problem {} cannot be read: {}", entry.problem, error.what());
                }
            }
            if (faults.contains(entry.problem)) refusals.push_back({entry.path, faults[entry.problem]});
        }
        skip_entries(manifest, refusals);
    }

    /// Others may use the same daemon or database, with the same paths on their own machines.
    [[nodiscard]] std::string key(bool on_daemon) const {
        Hasher hasher("batch 1");
        hasher.add("path", fs::weakly_canonical(path_).native()).add("problem", problem_);
        if (on_daemon || is_postgres_url(store_.location())) {
            hasher.add("host", try_read_file("/proc/sys/kernel/hostname").value_or("")).add_number("user", getuid());
        }
        return hasher.add_number("on a daemon", on_daemon).hex();
    }

    /// A default store that cannot be used costs the record of the batch, not its results.
    Store& open_store() {
        try {
            open_store_ = store_.open();
        } catch (const Error& error) {
            if (!store_.location().empty()) throw;
            log::warn(fmt::format("this batch is not stored, and cannot be resumed: {}", error.what()));
            open_store_ = std::make_unique<Store>(spare_folder_.emplace().path() / "results.db");
        }
        return *open_store_;
    }

    Gradebook judge(BatchOrder order, DaemonClient* daemon, const std::stop_token& stop) {
        BatchStatus status;
        const BatchListener listener = [&](const BatchProgress& progress) { status.show(progress); };
        try {
            if (daemon != nullptr) return judge_batch_there(*daemon, std::move(order), listener, stop);
            Engine engine(engine_.slots(), engine_.isolation);
            Store& store = open_store();
            return load_gradebook(store, judge_batch_here(engine, store, std::move(order), problems_,
                                                          status.line().listener(), listener, stop));
        } catch (const Interrupted&) {
            if (!spare_folder_) status.show_stopped();
            throw;
        }
    }

    void write_results(const Gradebook& book, std::optional<OutputFormat> format, bool json) const {
        const auto write = [&](const std::string& file, OutputFormat chosen) {
            Output output(file);
            write_batch(book, chosen, output.sink());
            output.commit();
        };
        feedback_.write(book);
        if (format) write(output_.file, *format);
        if (format && output_.file.empty()) return;
        if (json) return write("", OutputFormat::Json);
        const Style style = output_style();
        print(batch_for_people(book, style) + (spare_folder_ ? "" : style.dim("Batch " + book.id) + "\n"));
    }

    std::string path_;
    std::vector<std::string> named_problems_;
    std::string problem_;
    std::string pattern_;
    std::string roster_;
    std::vector<std::string> languages_;
    bool dry_run_ = false;
    bool again_ = false;
    BatchSettings settings_;
    EncodingOption encoding_;
    ComparisonOptions comparison_;
    OutputOptions output_;
    FeedbackOptions feedback_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_;
    StoreOptions store_;
    ServerOptions server_;

    ProblemsById problems_;
    std::optional<TempDir> spare_folder_;
    std::unique_ptr<Store> open_store_;
};

}  // namespace

std::unique_ptr<Subcommand> make_batch_command() {
    return std::make_unique<BatchCommand>();
}

}  // namespace grader
