// A class's download, sent whole and sorted here.
#include <fmt/core.h>
#include <unistd.h>

#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/assignment_file.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/batch/run_batch.hpp"
#include "grader/codec/form.hpp"
#include "grader/intake/table.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {

static void describe(Form& form, OwnerCorrection& correction) {
    form("work", correction.work)("owner", correction.owner).refuse_others();
}

namespace {

constexpr std::uint64_t max_upload_bytes = 1 * GiB;
constexpr std::size_t max_owners_bytes = 4 * MiB;
constexpr int max_uploads_at_once = 4;

/// The parts of the body, in their order. The query gives the lengths of the first three.
struct Upload {
    std::string roster;
    std::string assignment;
    std::string owners;
    Fd archive = make_nameless_file();
};

Upload receive_parts(const Request& request) {
    Upload upload;
    const std::pair<std::string*, std::size_t> parts[] = {
        {&upload.roster, request.number("roster_bytes", 0, 0, intake::max_roster_bytes)},
        {&upload.assignment, request.number("assignment_bytes", 0, 0, max_assignment_bytes)},
        {&upload.owners, request.number("owners_bytes", 0, 0, max_owners_bytes)}};
    request.exchange.read_body(max_upload_bytes, [&](std::string_view piece) {
        for (const auto& [part, size] : parts) {
            const std::string_view start = piece.substr(0, size - part->size());
            *part += start;
            piece.remove_prefix(start.size());
        }
        write_all(upload.archive.get(), piece, temp_directory());
    });
    lseek(upload.archive.get(), 0, SEEK_SET);
    return upload;
}

IntakeOptions options_in_query(const Request& request) {
    const Api& api = request.api;
    std::vector<std::string> chosen;
    for (const auto& [name, value] : request.exchange.query()) {
        if (name == "language" && !value.empty()) chosen.push_back(value);
    }
    IntakeOptions options = intake_options_for(api.service, request.parameter("problem"), api.languages, chosen);
    options.pattern = request.parameter("pattern");
    options.platform = request.parameter("platform");
    options.name_column = request.parameter("name_column");
    const std::string encoding = request.parameter("encoding");
    options.encoding = encoding.empty() ? api.settings.encoding : checked_encoding(encoding);
    return options;
}

void add_parts(IntakeOptions& options, Upload& upload, JudgeService& service) {
    options.roster = std::move(upload.roster);
    if (!upload.assignment.empty())
        use_assignment(options, read_assignment(upload.assignment, options.encoding), service);
    if (upload.owners.empty()) return;
    const Json owners = parse_untrusted_json(upload.owners, 4 * max_owner_corrections);
    Form::reading(owners)("owners", options.owners).refuse_others();
}

void require_room(const Api& api, std::size_t jobs) {
    if (jobs > api.settings.queue_limits.queued) {
        throw InputError("too_large",
                         fmt::format("{} submissions are more than this daemon's queue holds, which is {}; "
                                     "send them in parts",
                                     jobs, api.settings.queue_limits.queued));
    }
    if (api.store.queue_status().queued + jobs > api.settings.queue_limits.queued) {
        throw QueueFull(fmt::format("the queue has no room for {} more submissions now", jobs));
    }
}

void receive_upload(const Request& request) {
    static std::atomic<int> under_way = 0;
    const std::shared_ptr<void> counted(nullptr, [](void*) { --under_way; });
    if (++under_way > max_uploads_at_once) throw QueueFull("several other archives are being read just now");

    const Api& api = request.api;
    // A browser reads no refusal until it has sent the whole body.
    Upload upload = receive_parts(request);
    IntakeOptions options = options_in_query(request);
    add_parts(options, upload, api.service);
    const Intake intake(shorten(request.parameter("name", "upload"), 200), std::move(upload.archive), options,
                        api.closing);
    BatchRequest batch{.manifest = intake.manifest()};
    use_settings(batch.manifest,
                 {{}, request.flag("all"), request.flag("partial"), request.flag("latest"), options.encoding});
    if (request.flag("dry_run"))
        return request.reply(document_text(batch_overview(unjudged_gradebook(batch.manifest))));
    require_room(api, batch.manifest.entries.size());

    const auto read = std::bind_front(&Intake::source_of, &intake);
    const std::string id = start_batch(api.service, std::move(batch), read, {}, api.draining).id;
    request.reply(batch_receipt(api.store, id), 202, {{"Location", "/api/v1/batches/" + id}});
}

}  // namespace

std::vector<Route> upload_routes() {
    return {{"POST",
             "/api/v1/uploads",
             Permission::Operator,
             receive_upload,
             {"name", "problem", "pattern", "language", "all", "partial", "latest", "roster_bytes", "encoding",
              "platform", "name_column", "assignment_bytes", "owners_bytes", "dry_run"}}};
}

}  // namespace grader
