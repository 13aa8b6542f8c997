#include "grader/report/assignment_text.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/report/gradebook.hpp"
#include "grader/report/text_table.hpp"

namespace grader {
namespace {

std::string scoreboard_table(const Json& scoreboard, const Style& style) {
    const bool icpc = scoreboard.at("rules") == "icpc";
    std::vector<TextRow> rows{{{"Rank"}, {"Participant"}, {icpc ? "Solved" : "Total"}}};
    if (icpc) rows[0].push_back({"Penalty"});
    for (const Json& problem : scoreboard.at("problems")) rows[0].push_back({problem.at("id")});
    for (const Json& person : scoreboard.at("rows")) {
        TextRow& row = rows.emplace_back(
            TextRow{{person.at("rank").dump()}, {person.at("participant")}, {format_credit(person.at("total"))}});
        if (icpc) row.push_back({person.at("penalty_minutes").dump()});
        for (const Json& cell : person.at("cells")) {
            const bool solved = cell.at("solved");
            std::string text = cell.at("attempts") == 0 && cell.at("points") == 0 ? "-"
                               : !icpc                                            ? format_credit(cell.at("points"))
                               : solved                                           ? cell.at("minute").dump() + " min"
                                                                                  : "not solved";
            if (cell.at("pending") != 0) text += fmt::format(" ({} not judged)", cell.at("pending").dump());
            row.push_back({text, solved ? std::optional(Verdict::AC) : std::nullopt});
        }
    }
    return lay_out_table(std::move(rows), style);
}

std::string changed_verdicts_table(const Json& changes, const Style& style) {
    const auto result = [](const Json& job) {
        const std::string verdict = job.at("verdict");
        return TextCell{
            fmt::format("{}, {} passed, score {}", verdict, job.at("passed").dump(), format_credit(job.at("score"))),
            parse_verdict(verdict)};
    };
    std::vector<TextRow> rows{{{"Changed for"}, {"Problem"}, {"Handed in"}, {"Before"}, {"Now"}}};
    for (const Json& change : changes) {
        rows.push_back({{change.at("participant")},
                        {change.at("problem")},
                        {change.at("received_at")},
                        result(change.at("before")),
                        result(change.at("after"))});
    }
    return lay_out_table(std::move(rows), style);
}

}  // namespace

std::string assignment_list_for_people(const Json& page, const Style& style) {
    if (page.at("assignments").empty()) return "There is no assignment yet.\n";
    std::vector<TextRow> rows{{{"Id"}, {"Made"}, {"Name"}}};
    for (const Json& row : page.at("assignments"))
        rows.push_back({{row.at("id")}, {row.at("created_at")}, {row.at("name")}});
    return lay_out_table(std::move(rows), style);
}

std::string assignment_for_people(const Json& assignment, const Json& scoreboard, const Style& style) {
    const Json& description = assignment.at("description");
    const auto shown = [](const Json& text) { return printable_line(text.get<std::string>()); };
    std::string text =
        fmt::format("{}  {}\n", style.bold(shown(description.at("name"))), style.dim(shown(assignment.at("id"))));
    for (const char* key : {"opens", "due", "closes", "freeze"}) {
        if (description.contains(key)) text += fmt::format("{:<8}{}\n", key, shown(description[key]));
    }
    for (const Json& person : description.at("participants")) {
        if (person.contains("due"))
            text += fmt::format("{:<8}{} for {}\n", "due", shown(person["due"]), shown(person.at("name")));
    }
    const std::vector<std::string> revoked = assignment.at("revoked");
    if (!revoked.empty()) text += "Without a link: " + printable_line(first_few(revoked)) + "\n";
    text += "\n" + scoreboard_table(scoreboard, style);
    if (!assignment.at("changed").empty()) text += "\n" + changed_verdicts_table(assignment["changed"], style);
    const Json& progress = assignment.at("progress");
    const std::size_t waiting = progress.at("queued").get<std::size_t>() + progress.at("running").get<std::size_t>();
    return waiting == 0 ? text : text + fmt::format("\n{} still to be judged.\n", waiting);
}

}  // namespace grader
