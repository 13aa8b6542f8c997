#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"

namespace grader {

struct ProblemSummary {
    std::string id;
    std::string name;
    std::string format;
    fs::path path;
};

/// Reads the folder or archive at `path`, in whatever format it is. Throws InputError with the file, line and cause.
std::shared_ptr<const Problem> load_problem(const fs::path& path);

/// The problems on the problem path. Thread-safe; each call looks at the disk again, so changes are noticed.
class Catalog {
public:
    /// Looks in `folders`, then in those of GRADER_PROBLEMS, then among the bundled problems.
    explicit Catalog(const std::vector<fs::path>& folders);

    [[nodiscard]] std::vector<ProblemSummary> list() const;
    [[nodiscard]] bool contains(const std::string& id) const;

    /// By id alone: safe for ids that came over the network. Throws InputError("unknown_problem"), suggesting the
    /// nearest.
    [[nodiscard]] std::shared_ptr<const Problem> load(const std::string& id) const;

    /// By id or, if none matches, by path.
    [[nodiscard]] std::shared_ptr<const Problem> load_id_or_path(const std::string& id_or_path) const;

    /// The id that a submission's path shows, as in "1103.cpp" or "p1103/Main.java".
    [[nodiscard]] std::optional<std::string> id_in_path(const fs::path& submission) const;
};

}  // namespace grader
