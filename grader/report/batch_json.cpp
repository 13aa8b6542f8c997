#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/codec/manifest.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {
namespace {

/// The same figure as the other formats show.
Json credit_json(const std::optional<double>& credit) {
    return credit && std::isfinite(*credit) ? Json::parse(format_credit(*credit)) : Json();
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json attempt_json(const Gradebook::Attempt& attempt) {
    Json json;
    json["id"] = text_or_null(attempt.report_id);
    json["path"] = attempt.entry.path;
    json["companions"] = attempt.entry.companions;
    json["verdict"] = attempt.verdict ? Json(to_string(*attempt.verdict)) : Json();
    json["credit"] = credit_json(attempt.credit);
    json["solved"] = attempt.solved;
    json["passed"] = attempt.passed;
    json["total"] = attempt.total;
    json["late"] = attempt.entry.late;
    return json;
}

Json gradebook_row_json(const Gradebook::Row& row) {
    Json json;
    json["participant"] = row.participant.name;
    json["roster_name"] = text_or_null(row.participant.roster_name);
    json["roster_id"] = text_or_null(row.participant.roster_id);
    json["absent"] = row.participant.absent;
    json["total"] = credit_json(row.total);
    json["solved"] = row.solved;
    json["note"] = row.note;
    json["cells"] = Json::array();
    for (const Gradebook::Cell& cell : row.cells) {
        Json& cell_json = json["cells"].emplace_back();
        if (cell.attempts.empty()) continue;
        cell_json["counted"] = cell.counted_index;
        for (const Gradebook::Attempt& attempt : cell.attempts) cell_json["attempts"].push_back(attempt_json(attempt));
    }
    return json;
}

Json gradebook_json(const Gradebook& book) {
    Json json;
    json["counts"] = book.manifest.settings.latest ? "latest" : "best";
    json["partial"] = book.manifest.settings.partial;
    json["problems"] = Json::array();
    for (const Gradebook::Column& column : book.columns) {
        Json& problem = json["problems"].emplace_back();
        problem["id"] = column.id;
        problem["name"] = column.name;
        problem["max_score"] = credit_json(column.max_score);
        problem["tried"] = column.tried;
        problem["solved"] = column.solved;
    }
    json["rows"] = Json::array();
    for (const Gradebook::Row& row : book.rows) json["rows"].push_back(gradebook_row_json(row));
    return json;
}

Json batch_summary_json(const Gradebook& book) {
    Json json;
    json["submissions"] = book.submissions;
    json["judged"] = book.judged;
    json["participants"] = book.rows.size();
    json["skipped"] = book.manifest.skipped.size();
    json["ignored"] = book.manifest.ignored;
    json["verdicts"] = Json::object();
    for (const auto& [verdict, count] : book.verdicts) json["verdicts"][std::string(to_string(verdict))] = count;
    json["absent"] = Json::array();
    for (const Gradebook::Row& row : book.rows) {
        if (row.participant.absent) json["absent"].push_back(row.participant.name);
    }
    json["changed"] = Json::array();
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        if (!attempt.changed()) return;
        Json& change = json["changed"].emplace_back();
        change["participant"] = attempt.entry.participant;
        change["problem"] = attempt.entry.problem;
        change["path"] = attempt.entry.path;
        change["previous_verdict"] = to_string(attempt.entry.previous->verdict);
        change["verdict"] = to_string(*attempt.verdict);
        change["previous_score"] = credit_json(attempt.entry.previous->score);
        change["score"] = credit_json(attempt.score);
    });
    json["hardest_tests"] = Json::array();
    for (const Gradebook::HardTest& hard : book.hardest_tests) {
        Json& test = json["hardest_tests"].emplace_back();
        test["problem"] = book.columns[hard.column].id;
        test["test"] = hard.test;
        test["failed"] = hard.failed;
    }
    return json;
}

}  // namespace

std::string batch_overview_json(const Gradebook& book) {
    Json json;
    json["schema"] = json_schema_version;
    json["id"] = book.id;
    json["name"] = book.manifest.name;
    json["summary"] = batch_summary_json(book);
    json["warnings"] = book.manifest.warnings;
    json["skipped"] = Json::array();
    for (const SkippedFile& file : book.manifest.skipped) json["skipped"].push_back(to_json(file));
    json["gradebook"] = gradebook_json(book);
    return json_text(json);
}

}  // namespace grader
