#include "grader/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/host.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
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

/// Leaves a command that is not to run.
struct NotRun : std::exception {};

/// Throws NotRun after printing the help or the version.
void parse_words(CLI::App& parser, const std::vector<std::string>& words) {
    parser.get_help_ptr()->description("Print this help");
    parser.get_formatter()->column_width(32);
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    parser.get_formatter()->label("Positionals", "Arguments");
    parser.get_formatter()->label("REQUIRED", "");
    try {
        parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        parser.exit(request);
        throw NotRun();
    } catch (const CLI::ExtrasError&) {
        refuse_extra_words(parser);
    } catch (const CLI::ParseError& error) {
        throw InputError("usage", std::string(error.what()) + "; see '" + parser.get_name() + " --help'");
    }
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

CommandReference reference_of(const Commands::value_type& command) {
    CLI::App parser;
    parser.set_help_flag();
    try {
        Invocation unused;
        Arguments arguments(parser, nullptr, unused);
        command.second(arguments);
    } catch (const NotRun&) {
        // Its flags are declared now.
    }
    CommandReference reference{command.first, parser.get_description(), {}, {}, parser.get_footer()};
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

[[noreturn]] void parse_without_command(const std::vector<std::string>& words, const Commands& commands) {
    CLI::App parser("An online judge that runs on your own machine.", "grader");
    parser.set_version_flag("--version", "grader " + std::string(version()))->description("Print the version");
    parser.add_flag("--json")->group("");
    // A summary costs declaring all of a command's flags, and only the help shows it.
    for (const auto& command : std::ranges::count(words, "--version") > 0 ? Commands() : commands) {
        parser.add_subcommand(command.first, reference_of(command).summary)->group("Commands");
    }
    parser.footer(
        "Start with: grader judge 1103 my.cpp\nEach command has its own --help.\n'grader --generate "
        "man|bash|zsh|fish' prints the manual page or a completion script.");
    parse_words(parser, words);
    throw InputError("usage", "name a command, as in 'grader judge 1103 my.cpp'; see 'grader --help'");
}

void generate(const std::string& kind, const Commands& commands) {
    const auto render = kind == "man"    ? manual_page
                        : kind == "bash" ? bash_completion
                        : kind == "zsh"  ? zsh_completion
                        : kind == "fish" ? fish_completion
                                         : nullptr;
    if (render == nullptr)
        throw InputError("usage", "--generate must be one of man, bash, zsh, fish, not " + quote(kind));
    std::vector<CommandReference> references;
    for (const auto& command : commands) references.push_back(reference_of(command));
    print(render(references));
}

}  // namespace

void Arguments::flag(const std::string& names, bool& target, const std::string& help) {
    app_.add_flag_callback(
        names, [&target] { target = true; }, help);
}

void Arguments::parsed(const std::string& names, const std::string& value,
                       const std::function<void(const std::string&)>& read, const std::string& help) {
    app_.add_option_function<std::string>(names, read, help)->type_name(value)->take_last();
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
    const auto check = [=, &target](const std::string& text) {
        target = to_lower(text);
        if (std::find(choices.begin(), choices.end(), target) != choices.end()) return;
        throw InputError("usage", last_name(names) + " must be one of " + join(choices, ", ") + ", not " + quote(text));
    };
    parsed(names, join(choices, "|"), check, help);
}

std::int64_t Arguments::whole_number(const std::string& names, const std::string& text, std::int64_t least,
                                     std::int64_t most) {
    const auto value = parse_integer<std::int64_t>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw InputError("usage", last_name(names) + " must be a whole number from " + std::to_string(least) + " to " +
                                  std::to_string(most) + ", not " + quote(text));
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

const Invocation& Arguments::parse(const std::string& summary) {
    app_.description(summary);
    app_.add_flag("--json")->description("Print exactly one JSON document, errors included");
    app_.add_flag("-v,--verbose")->description("Log each step to standard error");
    if (words_ == nullptr) throw NotRun();
    parse_words(app_, *words_);
    invocation_.flags = given_flags(app_);
    if (invocation_.has("--verbose")) log::configure(log::Level::Debug, true);
    return invocation_;
}

ExitCode run_command_line(std::vector<std::string> words, const Commands& commands, Invocation& invocation) try {
    if (!words.empty() && words[0] == "--generate") {
        generate(words.size() == 2 ? words[1] : "", commands);
        return exit_accepted;
    }
    if (!words.empty() && words[0] == "help") words[0] = "--help";
    // Known before parsing, so that a mistake in the command line is told in JSON too.
    const auto operands = std::ranges::find(words, "--");
    invocation.json = std::find(words.begin(), operands, "--json") != operands;

    const auto word = std::ranges::find_if(words, [](const std::string& text) { return !text.starts_with('-'); });
    if (word == words.end()) parse_without_command(words, commands);
    std::vector<std::string> names;
    for (const auto& [name, command] : commands) {
        if (names.emplace_back(name) != *word) continue;
        words.erase(word);
        // A parser that knew the other commands would take an operand such as "copy" for one of them.
        CLI::App parser("", "grader " + name);
        Arguments arguments(parser, &words, invocation);
        return command(arguments);
    }
    refuse_unknown("command", *word, names, "grader --help");
} catch (const NotRun&) {
    return exit_accepted;
}

}  // namespace grader
