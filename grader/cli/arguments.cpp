#include "grader/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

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

[[noreturn]] void refuse_command(const std::string& word, const std::vector<NamedSubcommand>& commands) {
    std::vector<std::string> names;
    for (const NamedSubcommand& command : commands) names.push_back(command.name);
    const auto close = nearest(word, names);
    throw InputError("usage", "there is no command " + quote(word) + "; " +
                                  (close ? "did you mean " + quote(*close) + "?" : "see 'grader --help'"));
}

void declare_command(Subcommand& command, CLI::App& parser, bool& json, bool& verbose) {
    Arguments arguments(parser);
    command.declare(arguments);
    arguments.flag("--json", json, "Print exactly one JSON document, errors included");
    arguments.flag("-v,--verbose", verbose, "Log each step to standard error");
}

CommandReference reference_of(const NamedSubcommand& named) {
    CLI::App parser;
    parser.set_help_flag();
    bool unused = false;
    declare_command(*named.command, parser, unused, unused);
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
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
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
    app_.add_option(name, keep, help)->type_name("")->expected(1, 4096)->allow_extra_args()->take_all();
}

void Arguments::examples(const std::string& text) {
    app_.footer("Examples:\n" + text);
}

Subcommand* parse_command_line(const std::vector<NamedSubcommand>& commands, Invocation& invocation) {
    const std::vector<std::string>& argv = invocation.argv;
    if (!argv.empty() && argv[0] == "--generate") {
        generate(argv.size() == 2 ? argv[1] : "", commands);
        return nullptr;
    }
    const auto operands = std::find(argv.begin(), argv.end(), "--");
    invocation.json = std::find(argv.begin(), operands, "--json") != operands;
    const auto word = std::find_if(argv.begin(), argv.end(), [](const auto& arg) { return !arg.starts_with('-'); });

    CLI::App app("An online judge that runs on your own machine.", "grader");
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->column_width(32);
    app.set_version_flag("--version", "grader " + std::string(version()));
    app.add_flag("--json")->group("");
    Subcommand* chosen = nullptr;
    bool verbose = false;
    for (const auto& [name, command] : commands) {
        CLI::App* parser = app.add_subcommand(name, command->summary())->group("Commands");
        if (word == argv.end() || *word != name) continue;
        chosen = command.get();
        declare_command(*command, *parser, invocation.json, verbose);
    }
    if (word != argv.end() && chosen == nullptr) refuse_command(*word, commands);
    if (chosen == nullptr)
        app.footer(
            "Start with: grader judge 1103 my.cpp\nEach command has its own --help.\n'grader --generate "
            "man|bash|zsh|fish' prints the manual page or a completion script.");

    try {
        app.parse(std::vector<std::string>(argv.rbegin(), argv.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        const std::string help = chosen == nullptr ? "grader --help" : "grader " + *word + " --help";
        throw InputError("usage", std::string(error.what()) + "; see '" + help + "'");
    }
    if (chosen == nullptr)
        throw InputError("usage", "name a command, as in 'grader judge 1103 my.cpp'; see 'grader --help'");
    if (verbose) log::configure(log::Level::Debug, true);
    return chosen;
}

}  // namespace grader
