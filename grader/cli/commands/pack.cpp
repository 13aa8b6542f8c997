#include "grader/verify/pack/pack.hpp"

#include <unistd.h>

#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/verify/presentation.hpp"

namespace grader {
namespace {

class PackCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Write a problem as a self-contained ICPC package"; }

    void declare(Arguments& arguments) override {
        arguments.operand("PROBLEM", name_, true, "An id, or the path of a folder or archive");
        arguments.option("-o,--output", "FILE", file_, "The package to write, ending in .zip or .kpp");
        declare_limits(arguments, limits_);
        problem_path_.declare(arguments);
        engine_options_.declare(arguments);
        arguments.examples("  grader pack 1103 -o 1103.zip\n  grader pack ./tests --time 1s -o sum.zip");
    }

    ExitCode run(const Invocation& invocation) override {
        const std::string extension = to_lower(fs::path(file_).extension().native());
        if (extension != ".zip" && extension != ".kpp") throw InputError("usage", "name the package with -o FILE.zip");
        if (const fs::path folder = fs::absolute(file_).parent_path(); access(folder.c_str(), W_OK | X_OK) != 0) {
            throw InputError("usage", "cannot write " + quote(file_) + ": its folder is missing or read-only");
        }
        const std::shared_ptr<const Problem> problem = Catalog(problem_path_.folders()).load_id_or_path(name_);
        if (std::error_code absent; fs::equivalent(name_, file_, absent)) {
            throw InputError("usage", "the package would replace the problem itself, " + quote(file_));
        }

        Engine engine(engine_options_.slots(), engine_options_.isolation);
        StatusLine status;
        const auto prepared = engine.prepare(problem, status.listener(), invocation.stop, limits_);
        status.show("Packing", true);
        const PackSummary summary = pack_problem(*prepared, limits_, file_, invocation.stop);
        status.clear();

        if (invocation.json) {
            print(pack_summary_as_json(summary, file_) + "\n");
        } else {
            for (const std::string& warning : summary.warnings) log::warn(warning);
            print(pack_summary_for_people(summary, file_));
        }
        return exit_accepted;
    }

private:
    std::string name_;
    std::string file_;
    LimitOverrides limits_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_pack_command() {
    return std::make_unique<PackCommand>();
}

}  // namespace grader
