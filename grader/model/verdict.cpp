#include "grader/model/verdict.hpp"

#include <array>

#include "grader/base/text.hpp"

namespace grader {
namespace {

struct VerdictName {
    std::string_view code;
    std::string_view words;
};

constexpr std::array<VerdictName, 9> verdict_names{{
    {"AC", "Accepted"},
    {"WA", "Wrong answer"},
    {"TLE", "Time limit exceeded"},
    {"MLE", "Memory limit exceeded"},
    {"OLE", "Output limit exceeded"},
    {"RTE", "Run-time error"},
    {"CE", "Compile error"},
    {"JE", "Judge error"},
    {"SKIPPED", "Skipped"},
}};

}  // namespace

std::string_view to_string(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict)).code;
}

std::string_view in_words(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict)).words;
}

std::optional<Verdict> parse_verdict(std::string_view text) {
    for (std::size_t i = 0; i < verdict_names.size(); ++i) {
        if (to_lower(verdict_names[i].code) == to_lower(text)) return static_cast<Verdict>(i);
    }
    return std::nullopt;
}

}  // namespace grader
