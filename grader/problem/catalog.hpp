#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/problem/load.hpp"

namespace grader {

/// The problems on the problem path. Thread-safe; each call looks at the disk again, so changes are noticed.
class Catalog {
public:
    /// Looks in `folders`, then in those of GRADER_PROBLEMS, then among the bundled problems.
    explicit Catalog(const std::vector<fs::path>& folders);

    [[nodiscard]] std::vector<ProblemSummary> list() const;
    [[nodiscard]] std::vector<std::string> ids() const;
    [[nodiscard]] bool contains(const std::string& id) const;

    /// By id alone: safe for ids that came over the network. Throws InputError("unknown_problem"), suggesting the
    /// nearest.
    [[nodiscard]] std::shared_ptr<const Problem> load(const std::string& id) const;

    /// By id or, if none matches, by path.
    [[nodiscard]] std::shared_ptr<const Problem> load_id_or_path(const std::string& id_or_path,
                                                                 const LoadOptions& options = {}) const;

    /// The id that a submission's path shows, as in "1103.cpp" or "p1103/Main.java".
    [[nodiscard]] std::optional<std::string> id_in_path(const fs::path& submission) const;

private:
    struct Location {
        std::string id;
        fs::path path;
        bool in_checkout = false;
    };

    [[nodiscard]] std::vector<Location> locations() const;
    /// More than one only for a bare id that several types of a testcase-ac checkout have.
    [[nodiscard]] std::vector<Location> find(const std::string& id) const;
    [[nodiscard]] std::shared_ptr<const Problem> load_found(const std::string& id, const std::vector<Location>& found,
                                                            const LoadOptions& options) const;

    std::vector<fs::path> folders_;
};

/// The ids that a submission's path may show, likeliest first. The folder that holds it counts even if it was not
/// typed.
std::vector<std::string> ids_suggested_by(const fs::path& submission);

/// Absolute and in NFC, as solution_path.hpp takes it. A folder's ends in '/'.
std::string whole_path_of(const fs::path& submission);

}  // namespace grader
