#pragma once

#include <string>

#include "grader/cli/arguments.hpp"
#include "grader/model/gradebook.hpp"

namespace grader {

/// --feedback and --hide-secret
struct FeedbackOptions {
    std::string target;
    bool hide_secret = false;

    void declare(Arguments& arguments);
    [[nodiscard]] bool wanted() const { return !target.empty(); }

    /// Throws InputError if the flags cannot be used; call it before any long work.
    void check() const;

    /// Does nothing unless it is wanted.
    void write(const Gradebook& book) const;
};

}  // namespace grader
