#pragma once

#include <string>
#include <vector>

#include "grader/intake/roster.hpp"
#include "grader/model/gradebook.hpp"

namespace grader {

struct GradeSheetOptions {
    std::string column;  ///< A heading, or a part of one; empty if there is one assignment, or one with the right name.
    std::string name_column;  ///< As in RosterOptions.
    std::string encoding;
};

struct FilledSheet {
    std::string bytes;
    std::string column;              ///< Its heading.
    std::size_t filled = 0;          ///< Rows.
    std::vector<std::string> notes;  ///< What was left as it was, or assumed, and why.
};

/// A course platform's own export of its grades, to be filled in and imported there again.
class GradeSheet {
public:
    /// Throws InputError("bad_roster") if it cannot be read, and InputError("bad_column") unless it is clear which
    /// column is meant. `batch` is what is to be graded.
    GradeSheet(std::string_view bytes, const GradeSheetOptions& options, const BatchManifest& batch);

    /// Of the column that is filled in.
    [[nodiscard]] std::string heading() const;

    /// The same file with each person's total in the column, scaled to its maximum, and every other byte as it was. A
    /// grade that is in doubt is not written.
    [[nodiscard]] FilledSheet fill(const Gradebook& book) const;

private:
    std::vector<std::string> notes_;
    intake::Roster roster_;
    std::size_t column_ = 0;
};

}  // namespace grader
