#include "grader/verify/pack/pack.hpp"

#include <unistd.h>

#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/verify/presentation.hpp"

namespace grader {

ExitCode pack_command(Arguments& arguments) {
    std::string name;
    std::string file;
    LimitOverrides limits;
    ProblemPathOptions problem_path;
    EngineOptions engine_options;
    arguments.operand("PROBLEM", name, true, "An id, or the path of a folder or archive");
    arguments.option("-o,--output", "FILE", file, "The package to write, ending in .zip or .kpp");
    declare_limits(arguments, limits);
    arguments.declare(problem_path, engine_options);
    arguments.examples("  grader pack 1103 -o 1103.zip\n  grader pack ./tests --time 1s -o sum.zip");
    const Invocation& invocation = arguments.parse("Write a problem as a self-contained ICPC package");

    const std::string extension = to_lower(fs::path(file).extension().native());
    if (extension != ".zip" && extension != ".kpp") throw InputError("usage", "name the package with -o FILE.zip");
    if (const fs::path folder = fs::absolute(file).parent_path(); access(folder.c_str(), W_OK | X_OK) != 0) {
        throw InputError("usage", "cannot write " + quote(file) + ": its folder is missing or read-only");
    }
    const std::shared_ptr<const Problem> problem = Catalog(problem_path.folders()).load_id_or_path(name);
    if (std::error_code absent; fs::equivalent(name, file, absent)) {
        throw InputError("usage", "the package would replace the problem itself, " + quote(file));
    }

    Engine engine(engine_options.slots(), engine_options.isolation);
    StatusLine status;
    const auto prepared = engine.prepare(problem, status.listener(), invocation.stop, limits);
    status.show("Packing", true);
    const PackSummary summary = pack_problem(*prepared, limits, file, invocation.stop);
    status.clear();

    if (invocation.json) {
        print(pack_summary_as_json(summary, file) + "\n");
    } else {
        for (const std::string& warning : summary.warnings) log::warn(warning);
        print(pack_summary_for_people(summary, file));
    }
    return exit_accepted;
}

}  // namespace grader
