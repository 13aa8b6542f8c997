#include "grader/compile/file_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

/// Works out the names of the files that code opens, as far as they are made of literals and constants.
class OpenedFiles {
public:
    struct File {
        std::size_t offset;
        std::string name;  ///< With "*" for what could not be worked out.
    };

    explicit OpenedFiles(const Code& code) : code_(code), tokens_(tokens_of(code.bare)) {}

    /// Code that only runs outside a judge is left out.
    [[nodiscard]] std::vector<File> list() const {
        std::vector<File> files;
        bool only_elsewhere = false;
        for (std::size_t i = 0; i + 2 < tokens_.size() && files.size() < 20; ++i) {
            if (tokens_[i] == "#") {
                const bool in_judge = tokens_[i + 1] == "ifdef" && tokens_[i + 2] == "ONLINE_JUDGE";
                only_elsewhere =
                    tokens_[i + 1].starts_with("if") ? !in_judge : only_elsewhere && !tokens_[i + 1].starts_with('e');
            }
            const auto names_it = [&](const char* word) { return has_text(tokens_[i], word); };
            if (only_elsewhere ||
                std::ranges::none_of(std::array{"open", "Open", "fstream", "File", "Path", "PrintWriter"}, names_it))
                continue;
            const std::size_t bracket = tokens_[i + 1] == "(" ? i + 1 : i + 2;
            if (tokens_[bracket] == "(") files.push_back({offset_of(i), value_from(bracket + 1)});
        }
        return files;
    }

private:
    [[nodiscard]] std::size_t offset_of(std::size_t token) const {
        return static_cast<std::size_t>(tokens_[token].data() - code_.bare.data());
    }

    [[nodiscard]] bool starts_literal(std::size_t at) const {
        return at + 1 < tokens_.size() && (tokens_[at] == "\"" || tokens_[at] == "'") && tokens_[at + 1] == tokens_[at];
    }

    [[nodiscard]] std::string literal_at(std::size_t at) const {
        return code_.text.substr(offset_of(at) + 1, offset_of(at + 1) - offset_of(at) - 1);
    }

    /// The literals and names of the argument that starts there, joined.
    [[nodiscard]] std::string value_from(std::size_t at) const {
        std::string value;
        const std::size_t end = std::min(tokens_.size() - 1, at + 40);
        for (int depth = 0; at < end && depth >= 0 && (depth > 0 || tokens_[at] != ","); ++at) {
            const std::string_view token = tokens_[at];
            depth += (token == "(" ? 1 : 0) - (token == ")" ? 1 : 0);
            if (starts_literal(at)) {
                value += literal_at(at++);
            } else if (is_identifier_character(token[0]) && token != "new" && token != "std" &&
                       tokens_[at + 1] != "(") {
                // One letter before a literal is a prefix, as in r"in.txt".
                if (token.size() > 1 || !starts_literal(at + 1)) value += value_of(token);
            }
        }
        return value;
    }

    /// From `#define name "x"`, `name = "x"`, or a call `f("x")` of a function whose first parameter it is.
    [[nodiscard]] std::string value_of(std::string_view name) const {
        std::string found = "*";
        for (std::size_t i = 1; i + 4 < tokens_.size(); ++i) {
            if (tokens_[i] != name) continue;
            if (tokens_[i - 1] == "define" && starts_literal(i + 1)) return literal_at(i + 1);
            if (const std::string given = argument_for(i); !given.empty()) return given;
            const std::size_t sign = tokens_[i + 1] == "[" ? i + 3 : i + 1;
            if (found == "*" && tokens_[sign] == "=" && starts_literal(sign + 1) && !literal_at(sign + 1).empty())
                found = literal_at(sign + 1);
        }
        return found;
    }

    /// Empty unless the token is a function's first parameter, and a call gives a literal for it.
    [[nodiscard]] std::string argument_for(std::size_t parameter) const {
        std::size_t open = parameter - 1;
        while (open > 2 && parameter - open < 8 && !has_text("(),;{}=+", tokens_[open])) --open;
        const bool declared =
            open >= 2 && tokens_[open] == "(" && (tokens_[open - 2] == "void" || tokens_[open - 2] == "def");
        for (std::size_t i = 0; declared && i + 2 < tokens_.size(); ++i) {
            if (tokens_[i] == tokens_[open - 1] && tokens_[i + 1] == "(" && starts_literal(i + 2))
                return literal_at(i + 2);
        }
        return "";
    }

    const Code& code_;
    std::vector<std::string_view> tokens_;
};

bool is_given(const std::string& name, const Problem& problem) {
    const auto matches = [&](const std::string& path) {
        const std::size_t unknown = name.rfind('*');
        return unknown == std::string::npos ? fs::path(name).lexically_normal() == path
                                            : path.ends_with(name.substr(unknown + 1));
    };
    const auto holds = [&](const std::vector<SourceFile>& files) {
        return std::ranges::any_of(files, matches, &SourceFile::path);
    };
    return matches(problem.input_file) || matches(problem.output_file) ||
           std::ranges::any_of(problem.included_files, [&](const auto& entry) { return holds(entry.second); }) ||
           std::ranges::any_of(problem.tests, holds, &TestCase::files);
}

std::string where_data_goes(const Problem& problem) {
    if (problem.input_file.empty() && problem.output_file.empty()) {
        return "The judge gives the input on standard input and reads standard output; if the problem uses files, name "
               "them (--input-file, --output-file).";
    }
    const auto place = [](const std::string& file, const char* stream) {
        return file.empty() ? stream : "the file " + quote(file);
    };
    return fmt::format("This problem's input is {} and its output is {}; letter case counts.",
                       place(problem.input_file, "standard input"), place(problem.output_file, "standard output"));
}

}  // namespace

std::string data_file_hint(const Code& code, const Source& source, const Problem& problem) {
    for (const auto& [offset, name] : OpenedFiles(code).list()) {
        const std::string lower = to_lower(name);
        if (!has_any_word(lower, "txt in out inp dat input output") || has_text(name, "dev/std") ||
            is_given(name, problem))
            continue;
        // Its own copy of an input is the same on every test; any other file of its own is its business.
        if (std::ranges::count(source.files, name, &SourceFile::path) > 0 && !has_any_word(lower, "in inp input"))
            continue;
        const std::size_t unknown = name.rfind('*');
        const std::string file = unknown == std::string::npos ? "the file " + quote(name)
                                 : unknown + 1 < name.size()
                                     ? "a file whose name ends in " + quote(name.substr(unknown + 1))
                                     : "a file";
        return fmt::format("{} opens {}. {}", code.place(offset), file, where_data_goes(problem));
    }
    return "";
}

std::string standard_input_hint(const Evidence& evidence) {
    const auto opens_files = [](const Code& code) { return !OpenedFiles(code).list().empty(); };
    if (evidence.problem.input_file.empty() || std::ranges::any_of(evidence.files, opens_files)) return "";
    return where_data_goes(evidence.problem);
}

}  // namespace grader
