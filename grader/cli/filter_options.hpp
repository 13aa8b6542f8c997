#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "grader/cli/arguments.hpp"
#include "grader/store/filter.hpp"

namespace grader {

/// --problem, --verdict, --language, --participant, --batch, --since and --until
class FilterOptions {
public:
    void declare(Arguments& arguments);

    /// Each value that was given, under its name in JobFilter::names.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> given() const;

    /// Throws InputError if a value cannot be used.
    [[nodiscard]] JobFilter filter() const;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace grader
