#pragma once

#include <map>
#include <set>

#include "grader/explain/descent.hpp"
#include "grader/explain/random.hpp"

namespace grader::explaining {

/// Looks for a shorter failing input when no orderly change gives one. Half its candidates lie near the present input,
/// or near others as long that fail too. The rest are bred from tiny inputs that pass, favouring those with rare
/// answers: most tiny inputs are trivial, and a mistake shows on the few that are not. Where nothing shorter can
/// be made, it tries grids with fewer marks.
class Escape {
public:
    explicit Escape(Descent& descent) : descent_(descent) {}

    /// True if the descent has a simpler input now.
    bool run();

private:
    struct Seedling {
        Tables tables;
        std::size_t bytes = 0;
        std::size_t answer = 0;
    };

    [[nodiscard]] std::optional<std::string> candidate(const Tables& start, std::uint64_t number) const;
    [[nodiscard]] const Seedling& rare_seedling(Random& random) const;
    void remember(const std::string& input);

    Descent& descent_;
    std::uint64_t made_ = 0;
    std::vector<Seedling> seedlings_;
    std::map<std::size_t, std::size_t> answer_counts_;
    std::set<std::string> remembered_;
};

}  // namespace grader::explaining
