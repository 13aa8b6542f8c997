#pragma once

#include <string>
#include <vector>

namespace grader {

/// A command as its help describes it.
struct CommandReference {
    struct Option {
        std::string short_name;  ///< Both without dashes; for an operand, `long_name` is its placeholder.
        std::string long_name;
        std::string value;  ///< A placeholder, choices between '|', or empty for a flag.
        std::string help;
    };

    std::string name;
    std::string summary;
    std::vector<Option> operands;
    std::vector<Option> options;
    std::string examples;
};

/// The manual page in roff, and the shells' completion scripts. They are made from the commands themselves, so that
/// they cannot fall behind.
std::string manual_page(const std::vector<CommandReference>& commands);
std::string bash_completion(const std::vector<CommandReference>& commands);
std::string zsh_completion(const std::vector<CommandReference>& commands);
std::string fish_completion(const std::vector<CommandReference>& commands);

}  // namespace grader
