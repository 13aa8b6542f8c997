#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/cli/reference.hpp"

namespace grader {
namespace {

/// The values that an option takes, between spaces; empty if its help shows a placeholder, which is in capitals.
std::string choices_of(const CommandReference::Option& option) {
    return option.value == to_lower(option.value) ? replace_all(option.value, "|", " ") : "";
}

std::vector<std::string> spellings_of(const CommandReference::Option& option) {
    std::vector<std::string> spellings = {"--" + option.long_name};
    if (!option.short_name.empty()) spellings.push_back("-" + option.short_name);
    return spellings;
}

std::string fish_word(std::string_view text) {
    return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

}  // namespace

std::string bash_completion(const std::vector<CommandReference>& commands) {
    std::string names;
    std::string values;
    std::string flags;
    for (const CommandReference& command : commands) {
        names += command.name + " ";
        flags += fmt::format("        {}:*:-*) words='--help", command.name);
        for (const CommandReference::Option& option : command.options) {
            flags += " --" + option.long_name;
            if (choices_of(option).empty()) continue;
            values +=
                fmt::format("        {}:--{}:*) words='{}' ;;\n", command.name, option.long_name, choices_of(option));
        }
        flags += "' ;;\n";
    }
    return fmt::format(R"(_grader() {{
    local words=
    case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:${{COMP_WORDS[COMP_CWORD]}} in
{}{}    esac
    ((COMP_CWORD > 1)) || words='{}--help --version'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "${{COMP_WORDS[COMP_CWORD]}}")
}}
complete -o default -F _grader grader
)",
                       values, flags, names);
}

std::string zsh_completion(const std::vector<CommandReference>& commands) {
    std::string names;
    std::string cases;
    for (const CommandReference& command : commands) {
        names += "        " + shell_word(command.name + ":" + command.summary) + "\n";
        cases += "    " + command.name + ") _arguments";
        for (const CommandReference::Option& option : command.options) {
            const std::string help =
                replace_all(replace_all(replace_all(option.help, "[", "\\["), "]", "\\]"), ":", "\\:");
            const std::string choices = choices_of(option);
            const std::string value = option.value.empty() ? ""
                                      : choices.empty()    ? ":value:_files"
                                                           : ":value:(" + choices + ")";
            for (const std::string& spelling : spellings_of(option)) {
                cases += " \\\n        " + shell_word(fmt::format("*{}[{}]{}", spelling, help, value));
            }
        }
        cases += " '*:file:_files' ;;\n";
    }
    return fmt::format(R"(#compdef grader
if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fish_completion(const std::vector<CommandReference>& commands) {
    std::string script;
    for (const CommandReference& command : commands) {
        script += fmt::format("complete -c grader -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                              fish_word(command.summary));
        for (const CommandReference::Option& option : command.options) {
            script += fmt::format("complete -c grader -n '__fish_seen_subcommand_from {}' -l {}", command.name,
                                  option.long_name);
            if (!option.short_name.empty()) script += " -s " + option.short_name;
            if (!option.value.empty())
                script += choices_of(option).empty() ? " -r" : " -x -a " + fish_word(choices_of(option));
            script += " -d " + fish_word(option.help) + "\n";
        }
    }
    return script;
}

}  // namespace grader
