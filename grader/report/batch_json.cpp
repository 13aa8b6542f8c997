#include <cmath>

#include "grader/codec/form.hpp"
#include "grader/report/batch_formats.hpp"
#include "grader/report/explanation_json.hpp"

namespace grader {
namespace {

/// The same figure as the other formats show.
Json credit_json(const std::optional<double>& credit) {
    return credit && std::isfinite(*credit) ? Json::parse(format_credit(*credit)) : Json();
}

/// The grade of a cell or a row.
Json grade_json(const std::optional<double>& grade, const std::optional<GradeOverride>& overridden) {
    return {{"grade", credit_json(grade)}, {"override", overridden ? Json(overridden->reason) : Json()}};
}

Json cell_json(const Gradebook::Cell& cell) {
    Json json;
    for (const Gradebook::Attempt& attempt : cell.attempts) {
        json["counted"] = cell.counted_index;
        json["attempts"].push_back(
            {{"id", text_or_null(attempt.report_id)},
             {"path", attempt.entry.path},
             {"companions", attempt.entry.companions},
             {"verdict", attempt.verdict ? Json(to_string(*attempt.verdict)) : Json()},
             {"credit", credit_json(attempt.credit)},
             {"solved", attempt.solved},
             {"passed", attempt.passed},
             {"total", attempt.total},
             {"late", attempt.entry.late},
             {"handed_in", attempt.entry.handed_in ? Json(format_iso_time(*attempt.entry.handed_in)) : Json()},
             {"days_late", attempt.days_late},
             {"after_close", attempt.after_close},
             {"late_factor", attempt.late_factor},
             {"grade", credit_json(attempt.grade)}});
    }
    return json;
}

Json gradebook_json(const Gradebook& book) {
    Json problems = Json::array();
    for (const Gradebook::Column& column : book.columns) {
        problems.push_back({{"id", column.id},
                            {"name", column.name},
                            {"max_score", credit_json(column.max_score)},
                            {"points", credit_json(column.points)},
                            {"tried", column.tried},
                            {"solved", column.solved}});
    }
    Json rows = Json::array();
    for (const Gradebook::Row& row : book.rows) {
        rows.push_back({{"participant", row.participant.name},
                        {"roster_name", text_or_null(row.participant.roster_name)},
                        {"roster_id", text_or_null(row.participant.roster_id)},
                        {"absent", row.participant.absent},
                        {"total", credit_json(row.total)},
                        {"solved", row.solved},
                        {"note", row.note},
                        {"group", text_or_null(row.participant.group)},
                        {"cells", Json::array()},
                        {"grades", Json::array()}});
        Json& json = rows.back();
        json.update(grade_json(row.grade, row.overridden));
        for (const Gradebook::Cell& cell : row.cells) {
            json["cells"].push_back(cell_json(cell));
            json["grades"].push_back(grade_json(cell.grade, cell.overridden));
        }
    }
    const BatchSettings& settings = book.manifest.settings;
    return {{"counts", settings.latest ? "latest" : "best"},
            {"partial", settings.partial},
            {"points", credit_json(book.points)},
            {"problems", std::move(problems)},
            {"rows", std::move(rows)}};
}

Json batch_summary_json(const Gradebook& book) {
    Json json{{"submissions", book.submissions},  {"judged", book.judged},
              {"participants", book.rows.size()}, {"skipped", book.manifest.skipped.size()},
              {"ignored", book.manifest.ignored}, {"verdicts", Json::object()},
              {"absent", Json::array()},          {"changed", Json::array()},
              {"hardest_tests", Json::array()},   {"without_grade", participants_without_grade(book)},
              {"identical", Json::array()}};
    for (const auto& [column, participants] : book.identical)
        json["identical"].push_back({{"problem", book.columns[column].id}, {"participants", participants}});
    for (const auto& [verdict, count] : book.verdicts) json["verdicts"][std::string(to_string(verdict))] = count;
    for (const Gradebook::Row& row : book.rows) {
        if (row.participant.absent) json["absent"].push_back(row.participant.name);
    }
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        if (!attempt.changed()) return;
        json["changed"].push_back({{"participant", attempt.entry.participant},
                                   {"problem", attempt.entry.problem},
                                   {"path", attempt.entry.path},
                                   {"previous_verdict", to_string(attempt.entry.previous->verdict)},
                                   {"verdict", to_string(*attempt.verdict)},
                                   {"previous_score", credit_json(attempt.entry.previous->score)},
                                   {"score", credit_json(attempt.score)}});
    });
    for (const auto& [column, test, failed] : book.hardest_tests) {
        json["hardest_tests"].push_back({{"problem", book.columns[column].id}, {"test", test}, {"failed", failed}});
    }
    return json;
}

}  // namespace

Json batch_overview(const Gradebook& book) {
    Json json = {{"id", book.id},
                 {"name", book.manifest.name},
                 {"assignment", book.manifest.assignment ? Json(title_of(book)) : Json()},
                 {"platform", text_or_null(book.manifest.platform)},
                 {"recognised", text_or_null(recognition_in_words(book))},
                 {"cancelled", book.cancelled},
                 {"summary", batch_summary_json(book)},
                 {"warnings", book.manifest.warnings},
                 {"skipped", book.manifest.skipped},
                 {"gradebook", gradebook_json(book)}};
    if (book.explanations) json["failure_groups"] = failure_groups_json(book);
    return json;
}

}  // namespace grader
