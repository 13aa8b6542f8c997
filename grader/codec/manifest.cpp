// docs/schemas/batch-manifest.schema.json describes this form.
#include "grader/codec/form.hpp"

namespace grader {

static void describe(Form& form, BatchSettings& settings) {
    form("all", settings.all)("partial", settings.partial)("latest", settings.latest)("cpu_us", settings.limits.cpu);
    form("memory_bytes", settings.limits.memory)("output_bytes", settings.limits.output);
    form.optional("encoding", settings.encoding);
}

static void describe(Form& form, Participant& person) {
    form("name", person.name)("roster_name", person.roster_name)("roster_id", person.roster_id);
    form("absent", person.absent).optional("platform_id", person.platform_id);
    form.optional("group", person.group).optional("group_id", person.group_id);
}

static void describe(Form& form, BatchEntry::Outcome& outcome) {
    form("verdict", outcome.verdict)("score", outcome.score);
}

static void describe(Form& form, BatchEntry& entry) {
    form("participant", entry.participant)("problem", entry.problem)("path", entry.path);
    form("companions", entry.companions)("language", entry.language)("digest", entry.digest);
    form("attempt", entry.attempt)("late", entry.late).optional("previous", entry.previous);
    describe_time(form, "handed_in", entry.handed_in);
}

void describe(Form& form, SkippedFile& file) {
    form("path", file.path).derived("participant", nullptr).optional("participant", file.participant);
    form("reason", file.reason).optional("problem", file.problem);
    if (form.reads() || file.unread) form.optional("unread", file.unread);
}

void describe(Form& form, BatchManifest& manifest) try {
    int version = 1;
    form("schema", version);
    if (version != 1) form.refuse("is from another version of grader");
    form("name", manifest.name)("settings", manifest.settings)("has_roster", manifest.has_roster);
    form("participants", manifest.participants)("submissions", manifest.entries)("skipped", manifest.skipped);
    form("ignored", manifest.ignored)("warnings", manifest.warnings);
    form.optional("own_repository", manifest.own_repository).optional("platform", manifest.platform);
    form.optional("assignment", manifest.assignment).optional("overrides", manifest.overrides);
    if (form.reads() || manifest.online) form.optional("online", manifest.online);
} catch (const InputError& error) {
    throw InputError("bad_manifest", error.what());
}

void describe(Form& form, BatchRequest& request) {
    form.optional("key", request.key).optional("again", request.again)("manifest", request.manifest);
    form.refuse_others();
}

void describe(Form& form, OpenedBatch& batch) {
    form("id", batch.id)("wanted", batch.wanted)("manifest", batch.manifest);
}

std::string manifest_to_text(const BatchManifest& manifest) {
    return json_text(manifest);
}

BatchManifest manifest_from_text(std::string_view text) {
    if (text.empty()) return {};
    return reading_own("bad_manifest", "the batch's manifest", [&] { return Json::parse(text).get<BatchManifest>(); });
}

}  // namespace grader
