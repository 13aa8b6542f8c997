#include "grader/queue/job_events.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "grader/codec/json.hpp"

namespace grader {

JobEvent event_of(const Progress& progress) {
    if (progress.kind == Progress::Kind::Compiled) {
        return {"compile", json_text(progress.compile == nullptr ? Json() : to_json(*progress.compile))};
    }
    const bool tested = progress.kind == Progress::Kind::Tested;
    Json data = tested ? to_json(*progress.test) : Json();
    if (progress.kind != Progress::Kind::Compiling) data[tested ? "number" : "done"] = progress.done;
    data["total"] = progress.total;
    return {tested ? "test" : progress.kind == Progress::Kind::Preparing ? "preparing" : "compiling", json_text(data)};
}

JobEvent event_of(const ExplainProgress& progress) {
    if (progress.judging != nullptr) return event_of(*progress.judging);
    constexpr std::array stages{"judging", "searching", "shrinking", "timing", "diagnosing"};
    Json data;
    data["stage"] = stages.at(static_cast<std::size_t>(progress.stage));
    data["tried"] = progress.tried;
    data["input_bytes"] = progress.input_bytes;
    return {"explaining", json_text(data)};
}

}  // namespace grader
