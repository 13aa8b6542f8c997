#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/skeleton.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {
namespace {

class NewCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Start a problem package that already passes verify"; }

    void declare(Arguments& arguments) override {
        arguments.operand("NAME", name_, true, "The folder to make; its last part is the problem's id");
    }

    ExitCode run(const Invocation& invocation) override {
        const ProblemSummary made = write_skeleton(name_);
        if (invocation.json) {
            print(problems_to_text({&made, 1}) + "\n");
            return exit_accepted;
        }
        const std::string word =
            printable_line(shell_word(name_.starts_with('/') || name_.starts_with('.') ? name_ : "./" + name_));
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

private:
    std::string name_;
};

}  // namespace

std::unique_ptr<Subcommand> make_new_command() {
    return std::make_unique<NewCommand>();
}

}  // namespace grader
