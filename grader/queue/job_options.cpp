#include "grader/queue/job_options.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/client/submission_json.hpp"
#include "grader/http/url.hpp"

namespace grader {
namespace {

constexpr int job_options_format = 1;

}  // namespace

std::string job_options_text(const JobOptions& options) {
    Json json;
    json["format"] = job_options_format;
    json["all"] = options.all;
    json["limits"] = limit_overrides_json(options.limits);
    if (options.budget) json["budget_us"] = options.budget->count();
    if (options.seed) json["seed"] = *options.seed;
    Json& folders = json["problem_folders"] = Json::array();
    // A path need not be UTF-8.
    for (const fs::path& folder : options.problem_folders) folders.push_back(http::percent_encode(folder.native()));
    return json_text(json);
}

JobOptions job_options_from(std::string_view text) {
    const Json json = Json::parse(text);
    if (json.at("format") != job_options_format) throw Error("bad_job", "a newer grader queued this job");
    JsonFields fields(json);
    JobOptions options{fields.flag("all"),
                       read_limit_overrides(fields, {std::chrono::hours(1), 1024 * GiB, 1024 * GiB})};
    if (const Json* budget = fields.find("budget_us")) options.budget = Duration(budget->get<std::int64_t>());
    if (const Json* seed = fields.find("seed")) options.seed = seed->get<std::uint64_t>();
    for (const Json& folder : json.at("problem_folders")) {
        options.problem_folders.emplace_back(http::percent_decode(folder.get<std::string>()));
    }
    return options;
}

LimitOverrides read_limit_overrides(JsonFields& fields, const Limits& caps) {
    LimitOverrides limits;
    std::optional<JsonFields> asked = fields.object("limits");
    if (!asked) return limits;
    const auto size = [&](const char* key, std::uint64_t cap) -> std::optional<std::uint64_t> {
        const std::optional<double> kibibytes = asked->number(key, 1, static_cast<double>(cap) / KiB);
        return kibibytes ? std::optional(static_cast<std::uint64_t>(*kibibytes) * KiB) : std::nullopt;
    };
    if (const auto cpu = asked->number("cpu_ms", 1, static_cast<double>(caps.cpu.count()) / 1000)) {
        limits.cpu = Duration(std::llround(*cpu * 1000));
    }
    limits.memory = size("memory_kib", caps.memory);
    limits.output = size("output_kib", caps.output);
    asked->refuse_others();
    return limits;
}

}  // namespace grader
