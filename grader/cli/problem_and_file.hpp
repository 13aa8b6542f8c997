#pragma once

#include <memory>
#include <string>

#include "grader/cli/arguments.hpp"
#include "grader/cli/options.hpp"
#include "grader/client/daemon_client.hpp"
#include "grader/model/source.hpp"
#include "grader/problem/catalog.hpp"

namespace grader {

/// The operands "[PROBLEM] FILE", --lang and --encoding.
class ProblemAndFile {
public:
    void declare(Arguments& arguments);

    [[nodiscard]] fs::path file() const { return second_.empty() ? first_ : second_; }

    /// As typed, or else as the file's path shows it. Throws InputError if it is neither.
    [[nodiscard]] std::string problem(const Catalog& catalog) const;
    [[nodiscard]] std::string problem(DaemonClient& daemon) const;

    [[nodiscard]] Source read() const;
    [[nodiscard]] std::string encoding() const { return encoding_.name(); }

    /// The operands and --lang as they would be typed in a shell.
    [[nodiscard]] std::string as_typed() const;

private:
    /// `shown` is the id that the lone operand shows as a path.
    [[nodiscard]] std::string problem_of_lone_operand(const std::optional<std::string>& shown) const;

    std::string first_;
    std::string second_;
    std::string language_;
    EncodingOption encoding_;
};

/// What the paths in a source that was read from `path` are relative to.
fs::path folder_of_source(const fs::path& path);

/// The problem that a solution's path shows. `shown` is the first of ids_suggested_by() that is known. Throws
/// InputError if there is none, or the path is for another judge site.
std::string problem_shown_by(const fs::path& path, const std::optional<std::string>& shown);

/// Those of a command's flags that `judge` and `explain` take too, each with a space after it, ready to be pasted.
std::string flags_to_repeat(const Invocation& invocation);

}  // namespace grader
