#pragma once

#include <map>
#include <string>

#include "grader/compile/languages.hpp"

namespace grader {

/// Named lists of words, kept in a cache entry. The entry's key carries the format version.
class Record {
public:
    static Record read(const fs::path& folder);
    void write(const fs::path& folder) const;

    Record& add(const std::string& name, std::string_view value);
    Record& add_all(const std::string& name, const Words& values);

    /// Empty if absent.
    [[nodiscard]] std::string text(const std::string& name) const;
    [[nodiscard]] Words list(const std::string& name) const;

private:
    std::map<std::string, Words> fields_;
};

}  // namespace grader
