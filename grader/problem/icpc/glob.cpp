#include "grader/problem/icpc/glob.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader {

Glob::Glob(std::string_view pattern, std::string_view where) {
    constexpr std::size_t max_alternatives = 1024;
    constexpr std::size_t max_length = 1024;
    const auto refuse = [&](const char* cause) { throw InputError("bad_problem", std::string(where) + cause); };
    if (pattern.size() > max_length) refuse(" is longer than 1024 bytes");
    while (pattern.ends_with('/')) pattern.remove_suffix(1);
    std::vector<std::string> pending = {std::string(pattern)};
    while (!pending.empty()) {
        const std::string text = std::move(pending.back());
        pending.pop_back();
        const std::size_t close = text.find('}');
        const std::size_t open = text.rfind('{', close);
        if ((open == std::string::npos) != (close == std::string::npos)) refuse(" has a brace without its partner");
        if (open == std::string::npos) {
            alternatives_.push_back(replace_all(replace_all(replace_all(text, "\\", "\\\\"), "[", "\\["), "?", "\\?"));
            continue;
        }
        for (const std::string_view choice : split(std::string_view(text).substr(open + 1, close - open - 1), ',')) {
            pending.push_back(text.substr(0, open).append(trim(choice)).append(text, close + 1));
        }
        if (pending.size() + alternatives_.size() > max_alternatives) refuse(" has more than 1024 alternatives");
    }
}

bool Glob::matches(std::string_view path) const {
    const std::string text(path);
    return std::ranges::any_of(alternatives_, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), text.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    });
}

}  // namespace grader
