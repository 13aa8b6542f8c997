#include "grader/run/placeholders.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// The name in the placeholder that starts `text`; empty if none does.
std::string_view placeholder_at(std::string_view text) {
    if (!text.starts_with('{')) return {};
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1);
    return end != std::string_view::npos && text[end] == '}' ? text.substr(1, end - 1) : std::string_view();
}

}  // namespace

Words expand(const Words& pattern, const Placeholders& values) {
    Words words;
    for (std::string_view rest : pattern) {
        const auto whole = values.find(placeholder_at(rest));
        if (whole != values.end() && whole->first.size() + 2 == rest.size()) {
            words.insert(words.end(), whole->second.begin(), whole->second.end());
            continue;
        }
        std::string& word = words.emplace_back();
        while (!rest.empty()) {
            const auto value = values.find(placeholder_at(rest));
            word += value == values.end() ? std::string(1, rest[0]) : join(value->second, " ");
            rest.remove_prefix(value == values.end() ? 1 : value->first.size() + 2);
        }
    }
    return words;
}

bool uses_placeholder(const Words& pattern, std::string_view placeholder) {
    return std::ranges::any_of(pattern,
                               [&](const std::string& word) { return word.find(placeholder) != std::string::npos; });
}

std::optional<std::string> unknown_placeholder(std::string_view word) {
    const Words known = split_words(
        "tool bin prefix runtime standard flags shortcuts sources main class alone source built scratch memory_mib "
        "heap_mib first_heap_mib last_heap_mib young_mib nursery_mib stack_kib stack_bytes");
    for (; !word.empty(); word.remove_prefix(1)) {
        const std::string_view name = placeholder_at(word);
        if (!name.empty() && std::ranges::count(known, name) == 0) return "{" + std::string(name) + "}";
    }
    return std::nullopt;
}

}  // namespace grader
