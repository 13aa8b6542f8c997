#pragma once

#include <string>
#include <string_view>

namespace grader {

struct Conversion {
    std::string text;
    std::string log;      ///< pandoc's, in JSON.
    std::string failure;  ///< Why there is no text, in words; empty if there is.
};

/// Has pandoc convert a stranger's text, with a filter of ours from the folder "pandoc". It opens no file and no
/// connection for the text, and its time and memory are bounded. The outcome is cached by content.
Conversion convert_with_pandoc(std::string_view text, const std::string& from, const std::string& to,
                               const std::string& filter);

/// A file of that folder.
std::string read_pandoc_file(const std::string& name);

}  // namespace grader
