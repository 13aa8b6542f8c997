#include "grader/problem/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/archives.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/own_tests.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 2> foreign_formats = {
    {{"task.yaml", "the CMS task format"}, {"info.toml", "the Library Checker problem format"}}};

void read_in_format(Package& package, Format format, Problem& problem, const LoadOptions& options) {
    switch (format) {
        case Format::Icpc:
            return read_icpc(package, problem);
        case Format::Polygon:
            return read_polygon(package, problem);
        case Format::Hydro:
            return read_hydro(package, problem, options);
        case Format::Dmoj:
            return read_dmoj(package, problem, options);
        case Format::TestcaseAc:
            return read_testcase_ac(package, problem, options);
        case Format::Plain:
            return read_plain(package, problem, options);
        case Format::Unsupported:
            for (const auto& [file, name] : foreign_formats) {
                if (package.peek(file) != Package::Kind::Absent) package.unsupported(file, name);
            }
    }
}

/// The other formats' readers take the user's checker themselves, as it decides what they refuse.
void add_users_checker(Format format, const Source& checker, Problem& problem) {
    if (format == Format::Icpc || format == Format::Polygon) {
        if (!problem.checkers.empty() || problem.interactor)
            throw InputError("usage", "--checker cannot be used: " + printable_line(problem.id) + " has its own");
        problem.checkers.push_back({checker, Protocol::Testlib});
        for (TestCase& test : problem.tests) test.checker_args.clear();
    }
    if (uses_testlib(checker)) return;
    problem.warnings.push_back(
        quote(checker.name) +
        " does not include testlib.h, but is run as if it did: with the input, the output and the answer, in that "
        "order "
        "(HUSTOJ's is another), and exit code 0 to accept. grader.yaml can name a checker with another protocol");
}

void settle_file_names(const Package& package, const LoadOptions& options, Problem& problem) {
    if (!options.input_file.empty()) problem.input_file = options.input_file;
    if (!options.output_file.empty()) problem.output_file = options.output_file;
    for (const std::string& name : {problem.input_file, problem.output_file}) {
        if (name.empty()) continue;
        if (const std::string fault = file_name_fault(name); !fault.empty())
            package.fail("", "the input or output file " + fault);
        if (problem.input_file == problem.output_file)
            package.unsupported("", "one file, " + quote(name) + ", for both input and output");
        if (problem.interactor) package.unsupported("", "interaction through the file " + quote(name));
    }
}

/// They quote the names of files, which may hold any bytes.
void tidy_messages(std::vector<std::string>& messages) {
    constexpr std::size_t most = 30;
    for (std::string& message : messages) message = printable_line(message);
    if (messages.size() <= most) return;
    messages[most - 1] = fmt::format("and {} more", messages.size() - most + 1);
    messages.resize(most);
}

}  // namespace

std::string file_name_fault(std::string_view name) {
    const bool plain = name.find_first_of("/\\") == std::string_view::npos && printable_line(name) == name;
    if (plain && !name.empty() && name.size() <= 255 && name != "." && name != ".." && trim(name) == name) return "";
    return "must be a name such as sum.in, without a folder, not " + quote(name);
}

void ComparisonOverrides::apply_to(Problem& problem) const {
    for (TestCase& test : problem.tests) {
        Comparison& comparison = test.comparison;
        comparison.case_sensitive = case_sensitive.value_or(comparison.case_sensitive);
        comparison.space_change_sensitive = space_change_sensitive.value_or(comparison.space_change_sensitive);
        if (absolute_tolerance) comparison.absolute_tolerance = absolute_tolerance;
        if (relative_tolerance) comparison.relative_tolerance = relative_tolerance;
    }
}

std::string_view to_string(Format format) {
    switch (format) {
        case Format::Icpc:
            return "icpc";
        case Format::Polygon:
            return "polygon";
        case Format::Hydro:
            return "hydro";
        case Format::Dmoj:
            return "dmoj";
        case Format::TestcaseAc:
            return "testcase-ac";
        case Format::Plain:
            return "plain";
        case Format::Unsupported:
            break;
    }
    return "unknown";
}

std::optional<Format> marked_format(Package& package) {
    const auto has = [&](std::string_view path) { return package.peek(path) != Package::Kind::Absent; };
    const auto unless_plain = [&](Format format) {
        return package.yaml("grader.yaml")["format"].text_or("") == "plain" ? Format::Plain : format;
    };
    if (has("domjudge-problem.ini")) return Format::Icpc;
    if (has("problem.yaml")) return is_hydro(package) ? unless_plain(Format::Hydro) : Format::Icpc;
    if (has("problem.xml")) return Format::Polygon;
    if (has("data") && (has("problem_statement") || has("output_validators") || has(".timelimit"))) return Format::Icpc;
    if (is_testcase_ac(package)) return Format::TestcaseAc;
    if (has("init.yml")) return unless_plain(Format::Dmoj);
    if (is_hydro(package)) return unless_plain(Format::Hydro);
    if (has("grader.yaml")) return Format::Plain;
    if (std::ranges::any_of(foreign_formats, [&](const auto& format) { return has(format.first); }))
        return Format::Unsupported;
    return std::nullopt;
}

std::optional<Format> detect_format(Package& package) {
    if (const std::optional<Format> format = marked_format(package)) return format;
    return has_plain_tests(package) ? std::optional(Format::Plain) : std::nullopt;
}

std::vector<std::string> problem_names(Package& package, Format format) {
    switch (format) {
        case Format::Icpc:
            return icpc_names(package);
        case Format::Polygon:
            return polygon_names(package);
        case Format::TestcaseAc:
            return {package.yaml("metadata.yaml")["title"].text_or("")};
        case Format::Hydro:
            return {hydro_name(package)};
        case Format::Dmoj:
        case Format::Plain:
            return {package.yaml("grader.yaml")["name"].text_or("")};
        case Format::Unsupported:
            break;
    }
    return {""};
}

std::shared_ptr<const Problem> load_problem_as(const fs::path& path, const std::string& id,
                                               std::optional<Format> format, const LoadOptions& options) {
    UnpackedProblem place{path, nullptr};
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
        if (!is_archive_name(path.native())) {
            throw InputError("unknown_problem",
                             printable_line(path.string()) + " is not a problem: expected a folder or a zip archive");
        }
        place = unpack_problem(path);
    }
    Package package(place.folder, path);
    package.seeks_testlib = !options.only_to_show;
    auto problem = std::make_shared<Problem>();
    problem->id = id;
    problem->directory = package.root();
    problem->storage = place.storage;
    problem->reference = options.reference;
    if (!format) format = marked_format(package).value_or(Format::Plain);
    read_in_format(package, *format, *problem, options);
    add_attachments(package, *problem);
    if (!options.own_tests.empty()) add_own_tests(options.own_tests, *problem);
    if (options.checker) add_users_checker(*format, *options.checker, *problem);
    settle_file_names(package, options, *problem);

    if (problem->name.empty()) problem->name = id;
    if (problem->tests.empty()) package.fail("", "has no tests");
    if (problem->tests.size() > max_package_tests)
        package.fail("", fmt::format("has more than {} tests", max_package_tests));
    if (options.comparison.any() && (!problem->checkers.empty() || problem->interactor)) {
        throw InputError("usage", "the comparison cannot be changed: " + printable_line(id) + " has its own checker");
    }
    options.comparison.apply_to(*problem);
    tidy_messages(problem->warnings);
    tidy_messages(problem->remarks);
    return problem;
}

std::string id_of_path(const fs::path& path) {
    std::error_code ignored;
    fs::path whole = fs::absolute(path, ignored).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    const std::string_view name = name_of(whole.native());
    return std::string(fs::is_directory(path, ignored) ? name : without_archive_extension(name));
}

std::shared_ptr<const Problem> load_problem(const fs::path& path, const LoadOptions& options) {
    return load_problem_as(path, id_of_path(path), std::nullopt, options);
}

}  // namespace grader
