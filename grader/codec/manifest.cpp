#include "grader/codec/manifest.hpp"

#include <nlohmann/json.hpp>

#include "grader/base/error.hpp"

namespace grader {
namespace {

constexpr int manifest_version = 1;

Json batch_settings_json(const BatchSettings& settings) {
    const LimitOverrides& limits = settings.limits;
    Json json;
    json["all"] = settings.all;
    json["partial"] = settings.partial;
    json["latest"] = settings.latest;
    json["cpu_us"] = limits.cpu ? Json(limits.cpu->count()) : Json();
    json["memory_bytes"] = limits.memory ? Json(*limits.memory) : Json();
    json["output_bytes"] = limits.output ? Json(*limits.output) : Json();
    if (!settings.encoding.empty()) json["encoding"] = settings.encoding;
    return json;
}

BatchSettings batch_settings_from(const Json& json) {
    BatchSettings settings{{}, json.at("all"), json.at("partial"), json.at("latest"), json.value("encoding", "")};
    if (const Json& cpu = json.at("cpu_us"); !cpu.is_null()) settings.limits.cpu = Duration(cpu.get<std::int64_t>());
    if (const Json& size = json.at("memory_bytes"); !size.is_null()) settings.limits.memory = size.get<std::uint64_t>();
    if (const Json& size = json.at("output_bytes"); !size.is_null()) settings.limits.output = size.get<std::uint64_t>();
    return settings;
}

Json batch_entry_json(const BatchEntry& entry) {
    Json json;
    json["participant"] = entry.participant;
    json["problem"] = entry.problem;
    json["path"] = entry.path;
    json["companions"] = entry.companions;
    json["language"] = entry.language;
    json["digest"] = entry.digest;
    json["attempt"] = entry.attempt;
    json["late"] = entry.late;
    if (entry.previous) {
        json["previous"]["verdict"] = to_string(entry.previous->verdict);
        json["previous"]["score"] = entry.previous->score;
    }
    return json;
}

BatchEntry batch_entry_from(const Json& json) {
    BatchEntry entry{json.at("participant"), json.at("problem"), json.at("path"),    json.at("companions"),
                     json.at("language"),    json.at("digest"),  json.at("attempt"), json.at("late")};
    if (const auto previous = json.find("previous"); previous != json.end()) {
        const auto verdict = parse_verdict(previous->at("verdict").get<std::string>());
        if (verdict) entry.previous = {*verdict, previous->at("score")};
    }
    return entry;
}

BatchManifest manifest_from_json(const Json& json) {
    if (json.at("schema") != manifest_version) {
        throw InputError("bad_manifest", "the batch was recorded by another version of grader");
    }
    BatchManifest manifest{json.at("name"), batch_settings_from(json.at("settings")), json.at("has_roster")};
    for (const Json& person : json.at("participants")) {
        manifest.participants.push_back(
            {person.at("name"), person.at("roster_name"), person.at("roster_id"), person.at("absent")});
    }
    for (const Json& entry : json.at("submissions")) manifest.entries.push_back(batch_entry_from(entry));
    for (const Json& file : json.at("skipped")) {
        const Json& owner = file.at("participant");
        manifest.skipped.push_back(
            {file.at("path"), owner.is_null() ? "" : owner.get<std::string>(), file.at("reason")});
    }
    json.at("ignored").get_to(manifest.ignored);
    json.at("warnings").get_to(manifest.warnings);
    return manifest;
}

}  // namespace

Json to_json(const SkippedFile& file) {
    Json json;
    json["path"] = file.path;
    json["participant"] = file.participant.empty() ? Json() : Json(file.participant);
    json["reason"] = file.reason;
    return json;
}

std::string manifest_to_text(const BatchManifest& manifest) {
    Json json;
    json["schema"] = manifest_version;
    json["name"] = manifest.name;
    json["settings"] = batch_settings_json(manifest.settings);
    json["has_roster"] = manifest.has_roster;
    json["participants"] = Json::array();
    for (const Participant& participant : manifest.participants) {
        Json& person = json["participants"].emplace_back();
        person["name"] = participant.name;
        person["roster_name"] = participant.roster_name;
        person["roster_id"] = participant.roster_id;
        person["absent"] = participant.absent;
    }
    json["submissions"] = Json::array();
    for (const BatchEntry& entry : manifest.entries) json["submissions"].push_back(batch_entry_json(entry));
    json["skipped"] = Json::array();
    for (const SkippedFile& file : manifest.skipped) json["skipped"].push_back(to_json(file));
    json["ignored"] = manifest.ignored;
    json["warnings"] = manifest.warnings;
    return json_text(json);
}

BatchManifest manifest_from_text(std::string_view text) {
    if (text.empty()) return {};
    try {
        return manifest_from_json(Json::parse(text));
    } catch (const Json::exception& error) {
        throw InputError("bad_manifest", std::string("the batch's manifest cannot be read: ") + error.what());
    }
}

}  // namespace grader
