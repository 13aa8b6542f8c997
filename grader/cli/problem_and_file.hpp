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

}  // namespace grader
