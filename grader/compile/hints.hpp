#pragma once

#include <string>
#include <vector>

#include "grader/compile/compiler.hpp"
#include "grader/model/problem.hpp"
#include "grader/model/report.hpp"

namespace grader {

/// One of a submission's source files, decoded.
struct Code {
    std::string path;
    std::string text;
    std::string bare;  ///< Without comments and the insides of literals.

    /// As in "Line 3 of a.c".
    [[nodiscard]] std::string place(std::size_t offset) const;
};

/// What is known of a submission that failed.
struct Evidence {
    const Problem& problem;
    const Language& language;
    const Build& build;
    const Report& report;
    const TestResult* failure;  ///< The first; null on a compile error.
    std::vector<Code> files;
    std::string messages;  ///< The compiler's log, or the failure's message and standard error; with plain quotes.

    /// Whether the compiler's log may be about this file.
    [[nodiscard]] bool blames(const Code& code) const;
};

/// Likely causes of a report's failure that show in the source, the compiler's log or the first failure's detail.
Words hints_for(const Problem& problem, const Source& source, const Language& language, const Build& build,
                const Report& report);

}  // namespace grader
