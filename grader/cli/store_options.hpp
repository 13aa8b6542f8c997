#pragma once

#include <memory>
#include <string>

#include "grader/cli/arguments.hpp"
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

}  // namespace grader
