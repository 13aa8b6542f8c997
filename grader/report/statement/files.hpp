#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/units.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// The files that a statement may bring in: those beneath its own folder, the attachments and what lies beside the
/// samples, but nothing beside a secret test elsewhere. Links are resolved first. It notes what it had to leave out.
class StatementFiles {
public:
    StatementFiles(const Problem& problem, const Statement& statement);

    /// A data URL, or nothing. `link` is as the statement has it; LaTeX's may lack the extension.
    std::string picture(std::string_view link);

    /// The text of a .tex file, or nothing.
    std::string included_tex(std::string_view name);

    /// The name of the attachment that a link leads to, or nothing.
    [[nodiscard]] std::string attachment(std::string_view link) const;

    /// For the reader, each once.
    std::vector<std::string> notes;
    void note(std::string text);

private:
    [[nodiscard]] std::optional<fs::path> find(std::string_view name) const;
    [[nodiscard]] bool is_open_to_statement(const fs::path& file) const;
    std::optional<std::string> read_within(const fs::path& file, std::size_t& room, std::string_view name);

    const Problem& problem_;
    fs::path folder_;
    std::map<fs::path, bool> test_folders_;  ///< True for one that holds a secret test.
    std::size_t room_for_pictures_ = 16 * MiB;
    std::size_t room_for_tex_ = 1 * MiB;
    unsigned lookups_left_ = 500;
};

/// "attachments/a/b.py" is "a/b.py".
std::string attachment_name(const Problem& problem, const fs::path& file);

}  // namespace grader
