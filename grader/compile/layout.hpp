#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/compile/languages.hpp"

namespace grader {

/// A source's files as its compiler must get them: UTF-8 with LF, under names that it accepts.
struct Layout {
    std::vector<SourceFile> files;
    Words sources;                                      ///< The files to compile.
    std::string main;                                   ///< The one among them where the program starts.
    std::string entry_point;                            ///< As the Source gave it.
    std::map<std::string, std::string> original_names;  ///< Of the files that had to be renamed.
    std::string code_page;                              ///< What a file was converted from, if any was.
    Words compiler_options;                             ///< As in BuildOptions.
    Words warnings;                                     ///< What was assumed.

    /// Null if there is none.
    [[nodiscard]] const SourceFile* find(std::string_view path) const;

    /// A source file or a header, as opposed to data.
    [[nodiscard]] bool is_code(const SourceFile& file) const;
};

struct LayoutOptions {
    std::vector<SourceFile> included;  ///< A problem's files, which replace the source's own of the same names.
    bool keep_code_page = false;       ///< Leave a file that is not Unicode as its bytes.
};

/// Throws InputError if the source has no file in this language, or no clear main file where one is needed.
Layout lay_out(const Source& source, const Language& language, const LayoutOptions& options = {});

}  // namespace grader
