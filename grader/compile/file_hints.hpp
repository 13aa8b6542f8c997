#pragma once

#include "grader/compile/hints.hpp"

namespace grader {

/// For code that opens a data file which the problem does not give it. Empty if there is none.
std::string data_file_hint(const Code& code, const Source& source, const Problem& problem);

/// For code that never names the file in which the problem gives the input. Empty if it does.
std::string standard_input_hint(const Evidence& evidence);

}  // namespace grader
