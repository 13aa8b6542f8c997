#include "grader/cli/terminal.hpp"
#include "grader/cli/worker_options.hpp"
#include "grader/daemon/daemon.hpp"

namespace grader {
namespace {

class WorkerCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Judge the jobs that daemons queue in a shared store"; }

    void declare(Arguments& arguments) override {
        options_.declare(arguments, 1);
        arguments.examples(
            "  grader worker --store postgresql://grader@db.example.org/grader\n"
            "  GRADER_STORE=postgresql://... grader worker -j 8 --languages c,cpp");
    }

    ExitCode run(const Invocation& invocation) override {
        log_as_a_service(invocation);
        run_worker(options_.settings(), invocation.stop);
        if (invocation.json) print("{\"schema\":1,\"status\":\"stopped\"}\n");
        return exit_accepted;
    }

private:
    WorkerOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_worker_command() {
    return std::make_unique<WorkerCommand>();
}

}  // namespace grader
