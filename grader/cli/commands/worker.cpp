#include "grader/cli/terminal.hpp"
#include "grader/cli/worker_options.hpp"
#include "grader/daemon/daemon.hpp"

namespace grader {

ExitCode worker_command(Arguments& arguments) {
    WorkerOptions options;
    options.declare(arguments, 1);
    arguments.examples(
        "  grader worker --store postgresql://grader@db.example.org/grader\n"
        "  GRADER_STORE=postgresql://... grader worker -j 8 --languages c,cpp");
    const Invocation& invocation = arguments.parse("Judge the jobs that daemons queue in a shared store");

    log_as_a_service(invocation);
    run_worker(options.settings(), invocation.stop);
    if (invocation.json) print("{\"schema\":1,\"status\":\"stopped\"}\n");
    return exit_accepted;
}

}  // namespace grader
