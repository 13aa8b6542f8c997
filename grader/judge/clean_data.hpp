#pragma once

#include "grader/base/fd.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// How a file of test data differs from UTF-8 with LF and a final line break.
struct DataFlaws {
    const char* utf16 = nullptr;  ///< The iconv name of its form.
    bool bom = false;
    bool carriage_returns = false;
    bool no_final_line_break = false;

    [[nodiscard]] bool from_windows() const { return utf16 != nullptr || bom || carriage_returns; }
    [[nodiscard]] bool any() const { return from_windows() || no_final_line_break; }
};

/// Both read the file in pieces, in constant memory.
DataFlaws find_flaws(int file);

/// Writes the file as clean data. Bytes that are no part of a flaw stay as they are, valid UTF-8 or not.
void write_clean_copy(int file, const DataFlaws& flaws, const fs::path& target);

/// Whether an input or answer is text that is neither UTF-8 nor UTF-16. It reads them all.
bool has_tests_in_code_page(const Problem& problem);

}  // namespace grader
