#pragma once

#include <map>

#include "grader/codec/json.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {

/// For tests: a batch that has every kind of row, with `text` wherever a user's text can stand.
inline std::string sample_batch_as(OutputFormat format, const std::string& text) {
    const FailureDetail detail{{text, true}, {text}, {text}, {text}};
    std::map<std::string, Report> reports;
    BatchManifest manifest{.name = text,
                           .has_roster = true,
                           .participants = {{"a" + text, text, text}, {.name = "b" + text, .absent = true}},
                           .skipped = {{text, "a" + text, text}},
                           .warnings = {text}};
    for (const Verdict verdict : {Verdict::AC, Verdict::WA, Verdict::CE, Verdict::JE, Verdict::Skipped}) {
        const std::string id(to_string(verdict));
        manifest.entries.push_back({.participant = "a" + text,
                                    .problem = "p",
                                    .path = id,
                                    .companions = {text},
                                    .attempt = manifest.entries.size() + 1});
        if (verdict == Verdict::Skipped) continue;
        const Verdict on_test = verdict == Verdict::AC || verdict == Verdict::WA ? verdict : Verdict::Skipped;
        reports[id] = {
            .id = id,
            .judged_at = "2026-01-02T03:04:05Z",
            .problem = {"p", text},
            .submission = {text, text},
            .verdict = verdict,
            .message = text,
            .score = verdict == Verdict::AC ? 100.0 : 0.0,
            .compile = CompileResult{.log = text},
            .tests =
                {{.name = text, .verdict = on_test, .cpu = Duration(1'500'000), .message = text, .detail = detail}},
            .groups = {{{text, on_test, 0, 100}}},
            .hints = {text},
            .warnings = {text},
            .participant = "a" + text,
            .path = id};
    }
    Gradebook book = make_gradebook(manifest, [&](const auto& visit) {
        for (const auto& [id, report] : reports) visit(report);
    });
    book.report_text = [&](const std::string& id) { return report_to_text(reports.at(id)); };
    std::string document;
    write_batch(book, format, [&](std::string_view piece) { document += piece; });
    return document;
}

}  // namespace grader
