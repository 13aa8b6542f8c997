#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "grader/cli/arguments.hpp"
#include "grader/store/filter.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// --store, or else GRADER_STORE
struct StoreOptions {
    std::string given;

    void declare(Arguments& arguments);

    /// Empty for the default.
    [[nodiscard]] std::string location() const;
    /// For commands that only read or delete: a store that the user named must exist.
    [[nodiscard]] std::unique_ptr<Store> open_existing(StoreSettings settings = {}) const;

    /// Stores a result with its source. If it cannot, it warns on standard error and in the report, and never throws.
    void keep(Report& report, const Source& source) const;
};

/// The id that results have if PROBLEM was typed as `name`, which may be a path. A bare id stays: see with_full_ids.
std::string stored_problem_id(const std::string& name);

/// --problem, --verdict, --language, --participant, --search, --batch, --since and --until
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
