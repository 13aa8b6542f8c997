#include "grader/intake/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t max_roster_name_bytes = 200;

/// Brightspace writes "#" before an id, and a spreadsheet may write ".0" after one.
std::string plain_value(std::string_view cell) {
    if (cell.starts_with('#')) cell.remove_prefix(1);
    if (cell.ends_with(".0") && is_number(cell.substr(0, cell.size() - 2))) cell.remove_suffix(2);
    return shorten(cell, max_roster_name_bytes);
}

Heading heading_by_content(std::string_view cell) {
    if (is_number(cell)) return cell.size() > 3 ? Heading::Id : Heading::Other;
    return cell.find('@') != std::string_view::npos ? Heading::Login : Heading::Name;
}

/// A spreadsheet shows a long number as "2.02601E+11", and saves what it shows.
bool is_rounded_number(std::string_view cell) {
    const std::size_t mark = cell.find("E+");
    return mark != std::string_view::npos && cell.find_first_not_of("0123456789.,") == mark && mark > 0 &&
           is_number(cell.substr(mark + 2));
}

/// Beside a column for one part of the name, a column "Name" holds either the whole or the other part.
void set_name(RosterLine& line, const std::string& name, std::string given, std::string family) {
    line.name = name;
    if (given.empty() && family.empty()) return;
    if (given.empty() || family.empty()) {
        const std::vector<std::string> words = split_words(replace_all(name, ",", " "));
        if (words.size() > 1 && has_text(" " + join(words, " ") + " ", " " + given + family + " ")) return;
        (given.empty() ? given : family) = name;
    }
    const bool family_first = family >= "一" && family.substr(0, 3) <= "힣";
    line.name = family_first ? family + given : std::string(trim(given + " " + family));
    line.aliases.push_back(family_first ? family + " " + given : line.name);
}

class RosterReader {
public:
    RosterReader(Roster& roster, const RosterOptions& options, std::vector<std::string>& warnings)
        : roster_(roster),
          rows_(roster.table.rows),
          header_(roster.table.header),
          options_(options),
          warnings_(warnings) {}

    void read() {
        const std::vector<std::size_t> named = named_columns();
        if (!header_ && first_row_is_header()) header_ = 0;
        for (std::size_t i = 0; header_ && i < rows_[*header_].cells.size(); ++i)
            roster_.columns.push_back(heading_called(rows_[*header_].cells[i]));
        const bool by_content = std::ranges::none_of(roster_.columns, identifies);
        if (by_content) choose_columns_by_content();
        if (!named.empty()) use_as_name(named);
        read_lines();
        if (roster_.lines.empty()) refuse_table(options_.subject, "lists nobody");
        read_platform_ids();
        if (named.empty()) warn_of_doubt(by_content);
    }

private:
    [[nodiscard]] std::size_t first_row() const { return header_ ? *header_ + 1 : 0; }

    /// A heading that the user names also shows which row is the header.
    std::vector<std::size_t> named_columns() {
        if (options_.name_column.empty()) return {};
        if (const auto whole = find_heading(options_.name_column)) return {*whole};
        std::vector<std::size_t> columns;
        for (const std::string_view word : split(options_.name_column, ',')) {
            const std::size_t number = parse_integer<std::size_t>(trim(word)).value_or(0);
            const auto reaches = [&](const Table::Row& row) { return row.cells.size() >= number; };
            const auto column =
                number > 0 && std::ranges::any_of(rows_, reaches) ? std::optional(number - 1) : find_heading(word);
            if (!column) refuse_table(options_.subject, "has no column " + quote(trim(word)));
            columns.push_back(*column);
        }
        if (columns.size() > 2) refuse_table(options_.subject, "has its names in one column, or in two");
        return columns;
    }

    std::optional<std::size_t> find_heading(std::string_view heading) {
        const std::string key = name_key(heading);
        if (key.empty() || is_number(key)) return std::nullopt;
        for (std::size_t row = 0; row < std::min(rows_.size(), rows_searched_for_header); ++row) {
            const std::vector<std::string>& cells = rows_[row].cells;
            const auto found = std::ranges::find(cells, key, name_key);
            if (found == cells.end()) continue;
            header_ = row;
            return found - cells.begin();
        }
        return std::nullopt;
    }

    /// Headings in an unknown language show by a word above a column of numbers or addresses.
    [[nodiscard]] bool first_row_is_header() const {
        const auto is_word = [](std::string_view cell) {
            return heading_by_content(plain_value(cell)) == Heading::Name;
        };
        if (rows_.size() < 2 || rows_[0].cells.size() < 2 || !std::ranges::all_of(rows_[0].cells, is_word))
            return false;
        for (std::size_t column = 0; column < rows_[0].cells.size(); ++column) {
            const auto has_word = [&](const Table::Row& row) { return is_word(row.at(column)); };
            if (std::none_of(rows_.begin() + 1, rows_.end(), has_word)) return true;
        }
        return false;
    }

    /// Each column is what most of its cells look like. A term such as "F26" in every row is nobody's name.
    void choose_columns_by_content() {
        std::vector<std::map<Heading, std::size_t>> votes;
        for (std::size_t row = first_row(); row < rows_.size(); ++row) {
            const std::vector<std::string>& cells = rows_[row].cells;
            votes.resize(std::max(votes.size(), cells.size()));
            for (std::size_t i = 0; i < cells.size(); ++i) {
                const bool is_term = rows_.size() > 1 && cells[i] == rows_[row == 0 ? 1 : row - 1].at(i) &&
                                     std::ranges::any_of(cells[i], is_digit);
                if (!cells[i].empty()) ++votes[i][is_term ? Heading::Other : heading_by_content(plain_value(cells[i]))];
            }
        }
        roster_.columns.clear();
        for (const auto& counts : votes) {
            const auto most = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
            roster_.columns.push_back(votes.size() == 1 ? Heading::Name
                                      : counts.empty()  ? Heading::Other
                                                        : most->first);
        }
        // Two names side by side are the parts of one.
        const auto pair = std::search_n(roster_.columns.begin(), roster_.columns.end(), 2, Heading::Name);
        if (pair != roster_.columns.end()) parts_at_ = pair - roster_.columns.begin();
    }

    void use_as_name(const std::vector<std::size_t>& named) {
        std::vector<Heading>& columns = roster_.columns;
        columns.resize(std::max(columns.size(), std::ranges::max(named) + 1), Heading::Other);
        std::ranges::replace_if(
            columns, [](Heading heading) { return heading <= Heading::Family; }, Heading::Other);
        columns[named.back()] = Heading::Family;
        columns[named.front()] = named.size() == 1 ? Heading::Name : Heading::Given;
        parts_at_.reset();
    }

    [[nodiscard]] RosterLine line_at(std::size_t row) const {
        RosterLine line{.row = row};
        std::map<Heading, std::string> first;
        for (std::size_t i = 0; i < std::min(rows_[row].cells.size(), roster_.columns.size()); ++i) {
            const Heading column = roster_.columns[i];
            const std::string value = identifies(column) ? plain_value(rows_[row].cells[i]) : "";
            if (value.empty()) continue;
            if (is_rounded_number(value)) {
                refuse_table(
                    options_.subject,
                    fmt::format("has {} for an id: give that column the format Text, and save it again", quote(value)));
            }
            if (first[column].empty()) first[column] = value;
            if (column != Heading::Given && column != Heading::Family) line.aliases.push_back(value);
            if (has_text(value, "@")) line.aliases.push_back(value.substr(0, value.find('@')));
        }
        if (parts_at_)
            line.aliases.push_back(fmt::format("{} {}", rows_[row].at(parts_at_), rows_[row].at(*parts_at_ + 1)));
        line.id = first[Heading::Id];
        set_name(line, first[Heading::Name], first[Heading::Given], first[Heading::Family]);
        if (line.name.empty()) line.name = first[Heading::Login].empty() ? line.id : first[Heading::Login];
        return line;
    }

    void read_lines() {
        // The rows that Canvas and Google Classroom put among the people, and a spreadsheet's own.
        static const std::set<std::string> nobody{"",     "pointspossible", "studenttest", "teststudent",
                                                  "date", "points",         "total",       "합계"};
        std::set<std::vector<std::string>> seen;
        for (std::size_t row = first_row(); row < rows_.size(); ++row) {
            const std::vector<std::string>& cells = rows_[row].cells;
            if (cells[0].starts_with("# ") || (header_ && cells == rows_[*header_].cells)) continue;
            RosterLine line = line_at(row);
            if (nobody.contains(name_key(line.name)) || (row < first_row() + 2 && is_canvas_preamble(line))) continue;
            // A person may be listed once for each group, but a name alone does not show that two rows are one person.
            const bool identified = !line.id.empty() || has_text(join(line.aliases, ""), "@");
            if (seen.insert(identified ? line.aliases : cells).second) roster_.lines.push_back(std::move(line));
        }
    }

    /// Canvas indents its row of points, in any language, and gives it no id.
    [[nodiscard]] bool is_canvas_preamble(const RosterLine& line) const {
        const std::string_view text = std::string_view(roster_.table.text).substr(rows_[line.row].bounds[0], 5);
        return line.id.empty() && canvas_id_column() && text.substr(text.starts_with('"') ? 1 : 0).starts_with("    ");
    }

    [[nodiscard]] std::optional<std::size_t> column_keyed(std::string_view key) const {
        if (!header_) return std::nullopt;
        const std::vector<std::string>& cells = rows_[*header_].cells;
        const auto found = std::ranges::find(cells, key, name_key);
        return found == cells.end() ? std::nullopt : std::optional<std::size_t>(found - cells.begin());
    }

    [[nodiscard]] std::optional<std::size_t> canvas_id_column() const {
        const bool is_canvas = column_keyed("sisloginid") || column_keyed("sisuserid") ||
                               (column_keyed("section") && (column_keyed("student") || column_keyed("lastname")));
        return is_canvas ? column_keyed("id") : std::nullopt;
    }

    void read_platform_ids() {
        const auto is_moodles = [](const RosterLine& line) { return !moodle_participant_number(line.id).empty(); };
        if (std::ranges::any_of(roster_.lines, is_moodles)) {
            roster_.platform = "moodle";
            for (RosterLine& line : roster_.lines) line.platform_id = moodle_participant_number(line.id);
            return;
        }
        const std::pair<const char*, std::optional<std::size_t>> candidates[] = {
            {"canvas", canvas_id_column()},
            {"github", column_keyed("githubusername")},
            {"blackboard", column_keyed("username")}};
        for (const auto& [platform, column] : candidates) {
            if (!column) continue;
            roster_.platform = platform;
            for (RosterLine& line : roster_.lines) line.platform_id = to_lower(plain_value(rows_[line.row].at(column)));
            return;
        }
    }

    /// Ids and logins alone make a good roster, unless a column that was not understood may hold the names.
    void warn_of_doubt(bool by_content) {
        const std::vector<Heading>& columns = roster_.columns;
        const RosterLine& first = roster_.lines.front();
        bool doubtful = false;
        if (by_content) {
            doubtful = header_ || (parts_at_ && std::ranges::count(columns, Heading::Id) == 0);
        } else if (std::ranges::none_of(columns, [](Heading heading) { return heading <= Heading::Family; })) {
            for (std::size_t i = 0; i < columns.size() && roster_.platform.empty(); ++i) {
                const std::string_view cell = rows_[first.row].at(i);
                doubtful |= columns[i] == Heading::Other && !cell.empty() && std::ranges::none_of(cell, is_digit);
            }
        }
        if (!doubtful) return;
        warnings_.push_back(
            fmt::format("no heading of {} is known to mean a name, so its first person was taken to be {}; if that is "
                        "wrong, give --name-column",
                        options_.subject, quote(first.name)));
    }

    Roster& roster_;
    const std::vector<Table::Row>& rows_;
    std::optional<std::size_t>& header_;
    const RosterOptions& options_;
    std::vector<std::string>& warnings_;
    std::optional<std::size_t> parts_at_;  ///< The first of two unheaded columns of names.
};

}  // namespace

std::optional<std::size_t> Roster::column(Heading heading) const {
    const auto found = std::ranges::find(columns, heading);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

Roster read_roster(std::string_view bytes, const RosterOptions& options, std::vector<std::string>& warnings) {
    Roster roster{read_table(bytes, options.encoding, options.subject, warnings)};
    RosterReader(roster, options, warnings).read();
    return roster;
}

}  // namespace grader::intake
