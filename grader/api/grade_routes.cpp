// A batch's grades and what is made of them, whether it came as a download or its participants submit for themselves.
#include <fmt/core.h>

#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/counted_sources.hpp"
#include "grader/batch/feedback.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/form.hpp"
#include "grader/intake/grade_sheet.hpp"

namespace grader {
namespace {

void send_zip(const Request& request, const std::string& name, const FileSet& files) {
    request.reply_in_pieces({.content_type = "application/zip", .headers = as_attachment(name)},
                            [&](const TextSink& sink) { write_zip(files, sink); });
}

void send_feedback(const Request& request) {
    const Audience audience = request.flag("hide_secret") ? Audience::Participant : Audience::Operator;
    const Gradebook book = load_gradebook(request.api.store, request.id);
    send_zip(request, "feedback.zip", feedback_files(book, audience, true));
}

void send_counted_sources(const Request& request) {
    const Gradebook book = load_gradebook(request.api.store, request.id);
    send_zip(request, "sources.zip", counted_sources(book));
}

void fill_grade_sheet(const Request& request) {
    const Json body = parse_untrusted_json(request.exchange.read_body(max_body_bytes), 100);
    std::string encoded;
    GradeSheetOptions options;
    Form form = Form::reading(body);
    form("sheet_base64", encoded).optional("column", options.column).optional("name_column", options.name_column);
    form.optional("encoding", options.encoding).refuse_others();
    const std::optional<std::string> bytes = from_base64(encoded);
    if (!bytes) form.at("sheet_base64").refuse("is not Base64");
    options.encoding = options.encoding.empty() ? request.api.settings.encoding : checked_encoding(options.encoding);

    const Gradebook book = load_gradebook(request.api.store, request.id);
    const FilledSheet sheet = GradeSheet(*bytes, options, book.manifest).fill(book);
    request.reply(document_text({{"sheet_base64", to_base64(sheet.bytes)},
                                 {"column", sheet.column},
                                 {"filled", sheet.filled},
                                 {"notes", sheet.notes}}));
}

/// Sets the override for a participant and problem, or takes it back if there is none in `given`.
void replace_override(const Request& request, const GradeOverride& place, const std::optional<GradeOverride>& given) {
    const auto is_there = [&](const GradeOverride& other) {
        return other.participant == place.participant && other.problem == place.problem;
    };
    std::vector<GradeOverride> overrides;
    update_manifest(request.api.store, request.id, [&](BatchManifest& manifest) {
        std::erase_if(manifest.overrides, is_there);
        if (manifest.assignment && !given) std::erase_if(manifest.assignment->overrides, is_there);
        if (given) manifest.overrides.push_back(*given);
        if (manifest.overrides.size() > max_grade_overrides)
            throw InputError("too_large", fmt::format("a batch takes at most {} overrides", max_grade_overrides));
        overrides = manifest.overrides;
    });
    request.reply(document_text({{"overrides", overrides}}));
}

void set_override(const Request& request) {
    const auto given = parse_untrusted_json(request.exchange.read_body(max_body_bytes), 100).get<GradeOverride>();
    const Gradebook book = load_gradebook(request.api.store, request.id);
    if (std::ranges::none_of(book.rows, [&](const auto& row) { return row.participant.name == given.participant; }))
        throw InputError("bad_field", "this batch has no participant " + quote(given.participant));
    if (!given.problem.empty() && std::ranges::count(book.columns, given.problem, &Gradebook::Column::id) == 0)
        throw InputError("bad_field", "this batch has no problem " + quote(given.problem));
    replace_override(request, given, given);
}

void remove_override(const Request& request) {
    const GradeOverride place{request.parameter("participant"), request.parameter("problem")};
    if (place.participant.empty()) throw InputError("bad_parameter", "'participant' is missing");
    replace_override(request, place, std::nullopt);
}

}  // namespace

std::vector<Route> grade_routes() {
    return {
        {"GET", "/api/v1/batches/{id}/feedback", Permission::Operator, send_feedback, {"hide_secret"}},
        {"GET", "/api/v1/batches/{id}/sources", Permission::Operator, send_counted_sources},
        {"POST", "/api/v1/batches/{id}/gradebook", Permission::Operator, fill_grade_sheet},
        {"POST", "/api/v1/batches/{id}/overrides", Permission::Operator, set_override},
        {"DELETE", "/api/v1/batches/{id}/overrides", Permission::Operator, remove_override, {"participant", "problem"}},
    };
}

}  // namespace grader
