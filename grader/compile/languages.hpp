#pragma once

#include <string>
#include <vector>

#include "grader/model/source.hpp"

namespace grader {

struct Language {
    std::string id;      ///< As in "cpp20".
    std::string family;  ///< As in "cpp".
    std::string name;    ///< As in "C++20".
    std::vector<std::string> extensions;
};

/// The language table: the built-in rows, with the user's settings file laid over them.
class Languages {
public:
    /// Throws InputError if the settings file is malformed.
    static Languages load();

    [[nodiscard]] const std::vector<Language>& all() const;

    /// The row that `source.language` names, or else that its files show. Throws InputError if there is none.
    [[nodiscard]] const Language& language_of(const Source& source) const;

    /// By its extension, in any letter case; null if it is not a source file.
    [[nodiscard]] const Language* for_file(const fs::path& file) const;
};

}  // namespace grader
