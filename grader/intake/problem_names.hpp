#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::intake {

/// A problem's id inside the name of a file or folder.
struct Mention {
    std::string problem;
    std::string before;  ///< The rest of the name on each side, without separators and words such as "problem".
    std::string after;
    bool titled = false;  ///< As in "1103. The coin game": `after` is a title, and no person.
    bool weak = false;    ///< A very short id among other words, which may well mean something else.
};

/// Finds problems' ids in names, in any letter case.
class ProblemNames {
public:
    /// An id "TYPE/ID" is also known by its last part, if no other has that.
    explicit ProblemNames(const std::vector<std::string>& ids);

    /// The problem that is called just this.
    [[nodiscard]] const std::string* find(std::string_view name) const;

    /// Ids between separators, or numeric ones between letters ("p1103", "1103번"); from the left, the longest first.
    [[nodiscard]] std::vector<Mention> mentions_in(std::string_view name) const;

private:
    std::map<std::string, std::string> ids_;  ///< By folded name.
    std::size_t longest_ = 0;
};

/// Without spaces, '_', '-' and the like at either end.
std::string_view trim_separators(std::string_view text);

}  // namespace grader::intake
