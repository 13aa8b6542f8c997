#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/skeleton.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {

ExitCode new_command(Arguments& arguments) {
    std::string name;
    arguments.operand("NAME", name, true, "The folder to make; its last part is the problem's id");
    std::string kind = "plain";
    arguments.choice("--template", {"plain", "checker", "interactive", "subtasks"}, kind,
                     "The kind of problem (default: plain)");
    const Invocation& invocation = arguments.parse("Start a problem package that already passes verify");

    const ProblemSummary made = write_skeleton(name, kind);
    if (invocation.json) {
        print(problems_to_text({&made, 1}) + "\n");
        return exit_accepted;
    }
    const std::string word = word_to_paste(name.starts_with('/') || name.starts_with('.') ? name : "./" + name);
    print(
        fmt::format("Made {0}, a small problem about sums. Put your own in its place:\n"
                    "  problem.yaml        name and limits\n"
                    "  statement/          the statement, in Markdown\n"
                    "  data/               examples and fixed tests\n"
                    "  generators/         programs that make tests, and the plan of calls\n"
                    "  input_validators/   what a valid input is\n"
                    "  submissions/        right and wrong solutions, by the verdict that they must get\n"
                    "Check it with: grader verify {0}\n",
                    word));
    return exit_accepted;
}

}  // namespace grader
