#include "grader/problem/load.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"

namespace grader {
namespace {

void check_complete(const Package& package, const Problem& problem) {
    if (problem.tests.empty()) package.fail("", "has no tests");
    if (problem.tests.size() > max_package_tests)
        package.fail("", fmt::format("has more than {} tests", max_package_tests));
}

}  // namespace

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
        case Format::TestcaseAc:
            return "testcase-ac";
        case Format::Plain:
            return "plain";
    }
    return "";
}

std::optional<Format> detect_format(Package& package) {
    const auto has = [&](std::string_view path) { return package.peek(path) != Package::Kind::Absent; };
    if (has("problem.yaml") || has("domjudge-problem.ini")) return Format::Icpc;
    if (has("grader.yaml") || has_plain_tests(package)) return Format::Plain;
    return std::nullopt;
}

std::string problem_name(Package& package, Format format) {
    return format == Format::Icpc ? icpc_name(package) : package.yaml("grader.yaml")["name"].text_or("");
}

bool is_problem_archive(std::string_view name) {
    const std::string extension = to_lower(extension_of(name));
    return extension == ".zip" || extension == ".kpp";
}

std::shared_ptr<const Problem> load_problem_as(const fs::path& path, const std::string& id,
                                               std::optional<Format> format, const LoadOptions& options) {
    auto problem = std::make_shared<Problem>();
    Package package(path, path);
    problem->id = id;
    problem->directory = package.root();
    problem->reference = options.reference;
    if (!format) format = detect_format(package);
    if (format == Format::Icpc)
        read_icpc(package, *problem);
    else
        read_plain(package, *problem);
    if (problem->name.empty()) problem->name = id;
    check_complete(package, *problem);
    if (options.comparison.any() && (!problem->checkers.empty() || problem->interactor)) {
        throw InputError("usage", "the comparison cannot be changed: " + id + " has its own checker");
    }
    options.comparison.apply_to(*problem);
    return problem;
}

std::shared_ptr<const Problem> load_problem(const fs::path& path, const LoadOptions& options) {
    std::error_code ignored;
    fs::path whole = fs::absolute(path, ignored).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    const std::string id = fs::is_directory(path, ignored) ? whole.filename() : whole.stem();
    return load_problem_as(path, id, std::nullopt, options);
}

}  // namespace grader
