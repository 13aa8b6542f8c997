#include "grader/client/submission_json.hpp"

#include <nlohmann/json.hpp>

#include "grader/codec/base64.hpp"

namespace grader {

Json limit_overrides_json(const LimitOverrides& limits) {
    Json json = Json::object();
    if (limits.cpu) json["cpu_ms"] = static_cast<double>(limits.cpu->count()) / 1000;
    if (limits.memory) json["memory_kib"] = *limits.memory / KiB;
    if (limits.output) json["output_kib"] = *limits.output / KiB;
    return json;
}

Json source_files_json(const Source& source) {
    Json files = Json::array();
    for (const SourceFile& file : source.files) {
        Json& entry = files.emplace_back();
        entry["path"] = file.path;
        entry["base64"] = to_base64(file.content);
    }
    return files;
}

Json to_json(const Submission& submission) {
    Json json;
    const auto set_unless_empty = [&](const char* key, const std::string& value) {
        if (!value.empty()) json[key] = value;
    };
    json["problem"] = submission.problem;
    json["name"] = submission.source.name;
    json["files"] = source_files_json(submission.source);
    set_unless_empty("language", submission.source.language);
    set_unless_empty("entry_point", submission.source.entry_point);
    set_unless_empty("encoding", submission.source.encoding);
    json["all"] = submission.all;
    json["limits"] = limit_overrides_json(submission.limits);
    set_unless_empty("batch", submission.batch);
    set_unless_empty("participant", submission.participant);
    set_unless_empty("path", submission.path);
    return json;
}

}  // namespace grader
