#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/model/solution_path.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/problem/solution_readme.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {
namespace {

/// Whether `name` is the path of a solution, or of the folder that BaekjoonHub made for one, and not a problem.
bool is_solution(const Catalog& catalog, const std::string& name) {
    std::error_code ignored;
    if (catalog.contains(name)) return false;
    if (fs::is_directory(name, ignored)) return filed_solution(whole_path_of(name)).has_value();
    return fs::is_regular_file(name, ignored) && !is_archive_name(name);
}

Problem problem_to_show(const Catalog& catalog, std::string name) {
    fs::path near = ".";
    if (name.empty() || is_solution(catalog, name)) {
        const fs::path solution = name.empty() ? "." : name;
        near = fs::is_directory(solution) ? solution : fs::absolute(solution).parent_path();
        name = problem_shown_by(solution, catalog.id_in_path(solution));
    }
    Problem problem = *catalog.load_id_or_path(name, {.only_to_show = true});
    if (!problem.statements.empty()) return problem;
    if (const auto statement = statement_beside_solution(problem.id, near)) problem.statements.push_back(*statement);
    return problem;
}

}  // namespace

ExitCode show_command(Arguments& arguments) {
    std::string name;
    std::string language;
    ProblemPathOptions problem_path;
    ServerOptions server;
    arguments.operand("PROBLEM", name, false,
                      "An id, the path of a folder or archive, or a solution (default: read from the working folder)");
    arguments.option("--lang", "CODE", language, "The statement's language, such as en or ko (default: en)");
    arguments.declare(problem_path, server);
    const Invocation& invocation = arguments.parse("Print a problem's statement with its examples");

    const std::string wanted = language.empty() ? "en" : language;
    std::string document;
    if (const auto daemon = server.connect(invocation)) {
        if (name.empty()) name = problem_shown_by(".", daemon->first_known_problem(ids_suggested_by(".")));
        document = trim(daemon->get(api_path("problems", name) + http::query_text({{"language", wanted}})));
    } else {
        document = problem_to_text(problem_to_show(Catalog(problem_path.folders()), name), wanted);
    }
    print(invocation.json ? document + "\n" : problem_for_people(document, language, output_style()));
    return exit_accepted;
}

}  // namespace grader
