// A problem of the DMOJ judge: an init.yml, with its data beside it or in the archive that it names.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/base/text.hpp"
#include "grader/problem/archives.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/others/other_judges.hpp"
#include "grader/problem/others/subtasks.hpp"
#include "grader/problem/plain/plain.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

/// Removes the last run of digits, and all that follows it, from `text`; nothing if there is none or a space follows.
std::optional<std::uint64_t> take_last_number(std::string_view& text) {
    const std::size_t last = text.find_last_of("0123456789 ");
    if (last == std::string_view::npos || text[last] == ' ') return std::nullopt;
    const std::size_t first = text.find_last_not_of("0123456789", last) + 1;
    const std::string_view digits = text.substr(first, last + 1 - first);
    text = text.substr(0, first);
    return parse_integer<std::uint64_t>(digits);
}

class DmojReader {
public:
    DmojReader(Package& package, Problem& problem, const LoadOptions& options)
        : package_(package), problem_(problem), options_(options), init_(package.yaml("init.yml")) {}

    void read() {
        check_keys(init_,
                   "archive test_cases pretest_test_cases interactive unbuffered symlinks file_io binary_data "
                   "output_limit_length");
        problem_.limits.output = static_cast<std::uint64_t>(init_["output_limit_length"].number_or(24 * MiB, 1, 1e10));
        problem_.binary_data = init_["binary_data"].flag_or(false);
        add_statements(package_, "", problem_);
        read_file_names();
        if (init_["archive"]) open_archive(init_["archive"]);
        if (const Yaml& interactive = init_["interactive"]) {
            problem_.interactor = program(interactive, "interactor", "testlib");
            if (init_["unbuffered"].flag_or(false))
                warn(init_["unbuffered"], "output is not unbuffered here: a program must flush it");
        }
        for (const Yaml& entry : init_["pretest_test_cases"].items()) add_entry(entry_of(entry), true);
        if (const Yaml& cases = init_["test_cases"]; cases.is_list()) {
            for (const Yaml& entry : cases.items()) add_entry(entry_of(entry), false);
        } else {
            for (const Entry& entry : found_entries(cases)) add_entry(entry, false);
        }
        read_plain_programs(package_, problem_, options_, false);
        apply_plain_settings(package_, problem_);

        if (const Yaml limits = package_.yaml("grader.yaml")["limits"]; !limits["time"] || !limits["memory"]) {
            problem_.warnings.push_back(
                fmt::format("a DMOJ problem states no limits: they are {} and {} unless --time and --memory, or "
                            "grader.yaml, set them",
                            format_duration(problem_.limits.cpu), format_size(problem_.limits.memory)));
        }
        if (by_lines_ && !options_.comparison.space_change_sensitive) warn_of_token_comparison("DMOJ", problem_);
        subtasks_.finish([](double) { return 1.0; });
    }

private:
    struct Case {
        Yaml settings;
        std::string input;
        std::string answer;
    };

    /// A batch, or one case.
    struct Entry {
        Yaml settings;
        bool batched = false;
        std::vector<Case> cases;
        std::optional<double> points;  ///< From case_points.
    };

    void warn(const Yaml& place, std::string_view text) { problem_.warnings.push_back(place.located(text)); }

    void check_keys(const Yaml& map, std::string_view own, std::string_view refused = "") {
        for (const Yaml& entry : map.entries()) {
            if (entry.key().ends_with('+')) entry.unsupported("a key that Python computes");
        }
        check_keys_(map, fmt::format("in out points checker generator {}", own),
                    fmt::format("custom_judge signature_grader output_only communication {}", refused));
    }

    /// A case takes what it lacks from its batch, and that from the top of the file.
    const Yaml& inherited(const Yaml& own, const Yaml& batch, std::string_view key) const {
        return own[key] ? own[key] : batch[key] ? batch[key] : init_[key];
    }

    void read_file_names() {
        problem_.input_file = init_["file_io"]["input"].text_or("");
        problem_.output_file = init_["file_io"]["output"].text_or("");
        for (const Yaml& link : init_["symlinks"].entries()) {
            std::string& name = link.text() == "/dev/stdin" ? problem_.input_file : problem_.output_file;
            if (!name.empty() || !is_one_of(link.text(), "/dev/stdin /dev/stdout"))
                link.unsupported("the link " + quote(link.key()));
            name = link.key();
        }
    }

    void open_archive(const Yaml& setting) {
        const std::string path = fs::path(setting.text()).lexically_normal();
        if (!package_.has_file(path)) setting.fail(quote(path) + " is not in the problem's folder");
        const UnpackedProblem unpacked = unpack_problem(package_.locate(path));
        archive_.emplace(unpacked.top, package_.origin() / path);
        problem_.storage =
            std::make_shared<std::vector<std::shared_ptr<const void>>>(std::vector{problem_.storage, unpacked.storage});
    }

    fs::path locate(const std::string& name, const Yaml& place) {
        if (name.empty()) return {};
        const std::string path = fs::path(name).lexically_normal();
        if (package_.has_file(path)) return package_.locate(path);
        if (archive_ && archive_->has_file(path)) return archive_->locate(path);
        (place ? place : init_).fail(quote(name) + " is not in the problem's folder" + (archive_ ? " or archive" : ""));
    }

    /// `types` are those of DMOJ's conventions whose arguments and exit codes are testlib's for this role.
    PackageProgram program(const Yaml& settings, std::string_view role, std::string_view types) {
        check_keys_(settings, "files lang type", "flags args_format_string");
        const std::string type = settings["type"].text_or("default");
        if (!is_one_of(type, types)) settings.unsupported(fmt::format("the {} type {}", role, quote(type)));
        if (is_one_of(settings["lang"].text_or(""), "PY2 PYPY")) settings["lang"].unsupported("Python 2");
        std::vector<std::string> files;
        for (const Yaml& file : settings["files"].items()) files.push_back(fs::path(file.text()).lexically_normal());
        if (files.empty()) settings.fail(fmt::format("the {} needs files", role));
        std::stable_partition(files.begin(), files.end(),
                              [](const std::string& file) { return !is_header_name(file); });
        return {read_program_files(package_, "", files), Protocol::Testlib};
    }

    Comparison read_checker(const Yaml& checker) {
        if (problem_.interactor || checker_replaced_) return {};
        const std::string name = (checker.is_map() ? checker["name"] : checker).text_or("standard");
        const Yaml args = checker.is_map() ? checker["args"] : Yaml();
        if (name == "bridged" && problem_.tests.empty()) {
            problem_.checkers.push_back(program(args, "checker", "default testlib"));
            checker_files_ = args["files"].words();
        }
        if (checker_files_ != (name == "bridged" ? args["files"].words() : std::vector<std::string>()))
            (checker ? checker : init_).unsupported("a checker program for only some tests", checker_remedy);
        if (name == "bridged") return {};
        if (!is_one_of(name, "standard rstripped identical floats floatsabs floatsrel")) {
            checker.unsupported((name.ends_with(".py") ? "the Python checker " : "the checker ") + quote(name),
                                checker_remedy);
        }
        Comparison comparison{.space_change_sensitive = name == "identical"};
        by_lines_ = by_lines_ || name != "identical";
        check_keys_(args, name.starts_with("floats") ? "precision error_mode" : "");
        if (!name.starts_with("floats")) return comparison;
        const std::string mode = args["error_mode"].text_or("default");
        if (!is_one_of(mode, "default absolute relative"))
            args["error_mode"].fail("error_mode must be default, absolute or relative, not " + quote(mode));
        const double error = std::pow(10, -std::trunc(args["precision"].number_or(6, -18, 300)));
        if (name != "floatsrel" && mode != "relative") comparison.absolute_tolerance = error;
        if (name != "floatsabs" && mode != "absolute") comparison.relative_tolerance = error;
        return comparison;
    }

    Entry entry_of(const Yaml& settings) {
        constexpr std::string_view only_at_top = "binary_data symlinks output_limit_length";
        check_keys(settings, "batched dependencies generator_args generator_in", only_at_top);
        Entry entry{settings, static_cast<bool>(settings["batched"])};
        for (const Yaml& own : entry.batched ? settings["batched"].items() : std::vector{settings}) {
            if (entry.batched) check_keys(own, "generator_args generator_in", fmt::format("batched {}", only_at_top));
            const Case& added = entry.cases.emplace_back(
                Case{own, inherited(own, settings, "in").text_or(""), inherited(own, settings, "out").text_or("")});
            if (const Yaml& generator = inherited(own, settings, "generator");
                generator && (added.input.empty() || added.answer.empty()))
                generator.unsupported("a test that a generator makes");
        }
        if (entry.cases.empty()) settings.fail("this batch has no cases");
        return entry;
    }

    /// Without a list, the archive's names tell: "a.3.in" is case 3, and "a.2.1.in" case 1 of batch 2.
    std::vector<Entry> found_entries(const Yaml& settings) {
        check_keys_(settings, "case_points", "input_format output_format");
        if (!archive_) package_.fail("init.yml", "needs a list of test_cases, or an archive");
        std::map<std::uint64_t, std::map<std::uint64_t, Case>> found;
        std::set<std::uint64_t> batches;
        for (const std::string& path : archive_->files_beneath("")) {
            const std::string lower = to_lower(path);
            const bool output = lower.find(".out") != std::string::npos;
            const bool input = !output && (lower.find(".in") != std::string::npos || lower.starts_with("in"));
            std::string_view rest = lower;
            const std::optional<std::uint64_t> number = take_last_number(rest);
            if (!number || !(input || output || lower.starts_with("out"))) {
                problem_.warnings.push_back(archive_->shown(path) + " is not a test, by its name");
                continue;
            }
            std::optional<std::uint64_t> batch = take_last_number(rest);
            if (!rest.empty() && is_identifier_character(rest.back())) batch.reset();
            if (batch) batches.insert(*batch);
            Case& files = found[batch.value_or(*number)][*number];
            std::string& place = input ? files.input : files.answer;
            if (!place.empty()) archive_->fail(path, "has the same numbers as " + quote(place));
            place = path;
        }
        const std::vector<Yaml> points = settings["case_points"].items();
        if (!points.empty() && points.size() < found.size())
            settings["case_points"].fail(fmt::format("case_points needs {} numbers", found.size()));
        std::vector<Entry> entries;
        for (const auto& [number, cases] : found) {
            Entry entry{.batched = batches.contains(number)};
            if (!points.empty()) entry.points = points[entries.size()].number(0, 1e9);
            for (const auto& [position, files] : cases) {
                if (files.input.empty()) archive_->fail(files.answer, "this answer has no input");
                if (files.answer.empty() && !problem_.interactor && !init_["checker"].is_map())
                    archive_->fail(files.input, "this input has no answer");
                entry.cases.push_back(files);
            }
            entries.push_back(std::move(entry));
        }
        return entries;
    }

    /// Failing a case that is worth nothing ends the judging, so all that follows it depends on it.
    void open_subtask(const Entry& entry, bool pretest, bool free) {
        using enum ScoreGroup::Aggregation;
        if (!entry.batched && run_is_free_ == free) return;
        std::vector<std::size_t> prerequisites;
        if (last_free_ != 0) prerequisites.push_back(last_free_);
        for (const Yaml& needed : entry.settings["dependencies"].items()) {
            const std::size_t number = parse_integer<std::size_t>(needed.text()).value_or(0);
            if (number < 1 || number > batches_.size())
                needed.fail("there is no earlier batch " + quote(needed.text()));
            if (free && batches_[number - 1] > last_free_) needed.unsupported("a dependency of a batch without points");
            prerequisites.push_back(batches_[number - 1]);
        }
        const std::string name =
            entry.batched ? fmt::format("batch {}", batches_.size() + 1)
                          : fmt::format("{} from {}", pretest ? "pretests" : "cases", problem_.tests.size() + 1);
        const std::size_t subtask = subtasks_.open(name, entry.batched || free ? Min : Sum, prerequisites);
        if (entry.batched) batches_.push_back(subtask);
        if (free) last_free_ = subtask;
        run_is_free_ = entry.batched ? std::nullopt : std::optional(free);
    }

    void add_entry(const Entry& entry, bool pretest) {
        const auto points_of = [&](const Yaml& own) {
            return pretest ? 0 : entry.points.value_or(inherited(own, entry.settings, "points").number_or(1, 0, 1e9));
        };
        const double points = points_of(entry.settings);
        open_subtask(entry, pretest, points == 0);
        for (const auto& [own, input, answer] : entry.cases) {
            const Comparison comparison = read_checker(inherited(own, entry.settings, "checker"));
            if (points_of(own) != points) own.unsupported("a case whose points are not those of its batch");
            subtasks_.add_test(listed_test_name(input), locate(input, own), locate(answer, own), points).comparison =
                comparison;
        }
    }

    Package& package_;
    Problem& problem_;
    const LoadOptions& options_;
    const Yaml init_;
    const bool checker_replaced_ = checker_is_replaced(package_, options_);
    std::optional<Package> archive_;
    KeyCheck check_keys_{problem_};
    Subtasks subtasks_{problem_};
    std::vector<std::string> checker_files_;
    bool by_lines_ = false;             ///< DMOJ's comparison for this problem is stricter than ours.
    std::vector<std::size_t> batches_;  ///< Their subtasks.
    std::size_t last_free_ = 0;         ///< The latest subtask that is worth nothing; 0 if there is none.
    std::optional<bool> run_is_free_;   ///< Set while the latest subtask is a run of single cases.
};

}  // namespace

void read_dmoj(Package& package, Problem& problem, const LoadOptions& options) {
    DmojReader(package, problem, options).read();
}

}  // namespace grader
