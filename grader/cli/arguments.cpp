#include "grader/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/host.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/reference.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {
namespace {

std::string last_name(const std::string& names) {
    return names.substr(names.rfind(',') + 1);
}

/// `help` is the command line that lists the `known` ones.
[[noreturn]] void refuse_unknown(const std::string& what, const std::string& word,
                                 const std::vector<std::string>& known, const std::string& help) {
    std::optional<std::string> close = nearest(word, known);
    for (const std::string& name : known) {
        if (!close && word.size() > 3 && (name.starts_with(word) || word.starts_with(name))) close = name;
    }
    throw InputError("usage", "there is no " + what + " " + quote(word) + "; " +
                                  (close ? "did you mean " + quote(*close) + "?" : "see '" + help + "'"));
}

[[noreturn]] void refuse_extra_words(const CLI::App& parser) {
    const std::string help = parser.get_name() + " --help";
    const std::vector<std::string> extras = parser.remaining();
    std::vector<std::string> flags;
    for (const CLI::Option* option : parser.get_options()) {
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    // The value of a mistyped flag is taken for an operand, so the flag is the one to name.
    for (const std::string& word : extras) {
        if (word == "--") break;
        if (word.starts_with('-')) refuse_unknown("flag", word.substr(0, word.find('=')), flags, help);
    }
    throw InputError("usage", quote(extras.back()) + " is one argument too many; see '" + help + "'");
}

/// False after printing the help or the version.
bool parse_words(CLI::App& parser, const std::vector<std::string>& words) {
    parser.get_help_ptr()->description("Print this help");
    parser.get_formatter()->column_width(32);
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    parser.get_formatter()->label("Positionals", "Arguments");
    parser.get_formatter()->label("REQUIRED", "");
    try {
        parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
        return true;
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return false;
    } catch (const CLI::ExtrasError&) {
        refuse_extra_words(parser);
    } catch (const CLI::ParseError& error) {
        throw InputError("usage", std::string(error.what()) + "; see '" + parser.get_name() + " --help'");
    }
}

void parse_without_command(const std::vector<std::string>& words, const std::vector<NamedSubcommand>& commands) {
    CLI::App parser("An online judge that runs on your own machine.", "grader");
    parser.set_version_flag("--version", "grader " + std::string(version()))->description("Print the version");
    parser.add_flag("--json")->group("");
    for (const auto& [name, command] : commands) parser.add_subcommand(name, command->summary())->group("Commands");
    parser.footer(
        "Start with: grader judge 1103 my.cpp\nEach command has its own --help.\n'grader --generate "
        "man|bash|zsh|fish' prints the manual page or a completion script.");
    if (parse_words(parser, words))
        throw InputError("usage", "name a command, as in 'grader judge 1103 my.cpp'; see 'grader --help'");
}

void declare_command(Subcommand& command, CLI::App& parser) {
    Arguments arguments(parser);
    command.declare(arguments);
    parser.add_flag("--json")->description("Print exactly one JSON document, errors included");
    parser.add_flag("-v,--verbose")->description("Log each step to standard error");
}

std::vector<Invocation::Flag> given_flags(const CLI::App& parser) {
    std::vector<Invocation::Flag> flags;
    for (const CLI::Option* option : parser.get_options()) {
        if (option->get_positional()) continue;
        for (const std::string& value : option->results()) {
            flags.push_back({"--" + option->get_lnames().at(0)});
            if (option->get_expected_min() > 0) flags.back().value = value;
        }
    }
    return flags;
}

CommandReference reference_of(const NamedSubcommand& named) {
    CLI::App parser;
    parser.set_help_flag();
    declare_command(*named.command, parser);
    CommandReference reference{named.name, named.command->summary(), {}, {}, parser.get_footer()};
    for (const CLI::Option* option : parser.get_options()) {
        if (option->get_group().empty()) continue;
        const std::string value = option->get_expected_min() == 0 ? "" : option->get_type_name();
        if (option->get_positional()) {
            reference.operands.push_back({"", option->get_name(), "", option->get_description()});
        } else {
            reference.options.push_back(
                {join(option->get_snames(), ""), option->get_lnames().at(0), value, option->get_description()});
        }
    }
    return reference;
}

void generate(const std::string& kind, const std::vector<NamedSubcommand>& commands) {
    const auto render = kind == "man"    ? manual_page
                        : kind == "bash" ? bash_completion
                        : kind == "zsh"  ? zsh_completion
                        : kind == "fish" ? fish_completion
                                         : nullptr;
    if (render == nullptr)
        throw InputError("usage", "--generate must be one of man, bash, zsh, fish, not " + quote(kind));
    std::vector<CommandReference> references;
    for (const NamedSubcommand& command : commands) references.push_back(reference_of(command));
    print(render(references));
}

}  // namespace

void Arguments::flag(const std::string& names, bool& target, const std::string& help) {
    app_.add_flag_callback(
        names, [&target] { target = true; }, help);
}

void Arguments::parsed(const std::string& names, const std::string& value,
                       const std::function<void(const std::string&)>& parse, const std::string& help) {
    app_.add_option_function<std::string>(names, parse, help)->type_name(value)->take_last();
}

void Arguments::option(const std::string& names, const std::string& value, std::string& target,
                       const std::string& help) {
    parsed(
        names, value, [&target](const std::string& text) { target = text; }, help);
}

void Arguments::repeated(const std::string& names, const std::string& value, std::vector<std::string>& target,
                         const std::string& help) {
    const auto keep = [&target](const CLI::results_t& values) {
        target = values;
        return true;
    };
    app_.add_option(names, keep, help)->type_name(value)->take_all();
}

void Arguments::choice(const std::string& names, const std::vector<std::string>& choices, std::string& target,
                       const std::string& help) {
    const auto parse = [=, &target](const std::string& text) {
        target = to_lower(text);
        if (std::find(choices.begin(), choices.end(), target) != choices.end()) return;
        throw InputError("usage", last_name(names) + " must be one of " + join(choices, ", ") + ", not " + quote(text));
    };
    parsed(names, join(choices, "|"), parse, help);
}

void Arguments::number(const std::string& names, std::optional<std::int64_t>& target, std::int64_t least,
                       std::int64_t most, const std::string& help) {
    const auto parse = [=, &target](const std::string& text) {
        const auto value = parse_integer<std::int64_t>(text);
        if (!value || *value < least || *value > most) {
            throw InputError("usage", last_name(names) + " must be a whole number from " + std::to_string(least) +
                                          " to " + std::to_string(most) + ", not " + quote(text));
        }
        target = value;
    };
    parsed(names, "N", parse, help);
}

void Arguments::operand(const std::string& name, std::string& target, bool required, const std::string& help) {
    const auto keep = [&target](const std::string& text) { target = text; };
    app_.add_option_function<std::string>(name, keep, help)->type_name("")->required(required);
}

void Arguments::operands(const std::string& name, std::vector<std::string>& target, const std::string& help) {
    const auto keep = [&target](const CLI::results_t& values) {
        target = values;
        return true;
    };
    app_.add_option(name, keep, help)->type_name("")->expected(1, -1)->allow_extra_args()->take_all();
}

void Arguments::examples(const std::string& text) {
    app_.footer("Examples:\n" + text);
}

Subcommand* parse_command_line(std::vector<std::string> words, const std::vector<NamedSubcommand>& commands,
                               Invocation& invocation) {
    if (!words.empty() && words[0] == "--generate") {
        generate(words.size() == 2 ? words[1] : "", commands);
        return nullptr;
    }
    if (!words.empty() && words[0] == "help") words[0] = "--help";
    // Known before parsing, so that a mistake in the command line is told in JSON too.
    const auto operands = std::ranges::find(words, "--");
    invocation.json = std::find(words.begin(), operands, "--json") != operands;

    const auto word = std::ranges::find_if(words, [](const std::string& text) { return !text.starts_with('-'); });
    if (word == words.end()) {
        parse_without_command(words, commands);
        return nullptr;
    }
    const auto chosen = std::ranges::find(commands, *word, &NamedSubcommand::name);
    if (chosen == commands.end()) {
        std::vector<std::string> names;
        for (const NamedSubcommand& command : commands) names.push_back(command.name);
        refuse_unknown("command", *word, names, "grader --help");
    }
    words.erase(word);

    // A parser that knew the other commands would take an operand such as "copy" for one of them.
    CLI::App parser(chosen->command->summary(), "grader " + chosen->name);
    declare_command(*chosen->command, parser);
    if (!parse_words(parser, words)) return nullptr;
    invocation.flags = given_flags(parser);
    if (invocation.has("--verbose")) log::configure(log::Level::Debug, true);
    return chosen->command.get();
}

}  // namespace grader
