#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/units.hpp"

namespace CLI {
class App;
}

namespace grader {

/// Declares a command's flags and operands. It keeps the argument parser's heavy header in one file.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    /// `names` is as in "-o,--output"; `value` is the placeholder shown in the help.
    void flag(const std::string& names, bool& target, const std::string& help);
    void option(const std::string& names, const std::string& value, std::string& target, const std::string& help);
    void repeated(const std::string& names, const std::string& value, std::vector<std::string>& target,
                  const std::string& help);
    void choice(const std::string& names, const std::vector<std::string>& choices, std::string& target,
                const std::string& help);
    void number(const std::string& names, std::optional<std::int64_t>& target, std::int64_t least, std::int64_t most,
                const std::string& help);

    /// These two take a plain or an optional target.
    void duration(const std::string& name, auto& target, const std::string& help) {
        parsed(
            name, "TIME", [name, &target](const std::string& text) { target = parse_duration(text, name); }, help);
    }
    void size(const std::string& name, auto& target, const std::string& help) {
        parsed(
            name, "SIZE", [name, &target](const std::string& text) { target = parse_size(text, name); }, help);
    }

    /// `parse` gets the value, and throws InputError if it cannot be used.
    void parsed(const std::string& names, const std::string& value,
                const std::function<void(const std::string&)>& parse, const std::string& help);

    void operand(const std::string& name, std::string& target, bool required, const std::string& help);
    void operands(const std::string& name, std::vector<std::string>& target, const std::string& help);

    /// Text below the command's flags in its help.
    void examples(const std::string& text);

private:
    CLI::App& app_;
};

}  // namespace grader
