#include "grader/model/batch.hpp"

#include <fmt/core.h>

#include <map>

#include "grader/base/text.hpp"

namespace grader {

// Stored manifests hold reasons as text, so the wording is what marks one as being about the problem.
constexpr std::string_view unreadable_words = " cannot be read";

std::string skip_reason(std::string_view problem, Scope scope, const std::string& message) {
    const std::string start = fmt::format("problem {}{}: ", problem, unreadable_words);
    return scope == Scope::Problem && !message.starts_with(start) ? start + message : message;
}

std::string problem_blamed_in(const std::string& reason) {
    const std::size_t at = reason.find(unreadable_words);
    return reason.starts_with("problem ") && at != std::string::npos ? reason.substr(0, at + unreadable_words.size())
                                                                     : "";
}

void add_skipped(BatchManifest& manifest, const BatchEntry& entry, const std::string& reason) {
    manifest.skipped.push_back({entry.path, entry.participant, reason, entry.problem, true});
    for (const std::string& path : entry.companions) {
        manifest.skipped.push_back({path, entry.participant, "belongs to " + quote(entry.path), entry.problem});
    }
}

void skip_entries(BatchManifest& manifest, const std::vector<SkippedFile>& refused) {
    std::map<std::string, std::string> reasons;
    for (const SkippedFile& file : refused) reasons.emplace(file.path, file.reason);
    for (const BatchEntry& entry : manifest.entries) {
        if (reasons.contains(entry.path)) add_skipped(manifest, entry, reasons[entry.path]);
    }
    std::erase_if(manifest.entries, [&](const BatchEntry& entry) { return reasons.contains(entry.path); });
}

}  // namespace grader
