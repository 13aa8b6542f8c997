#include <fmt/core.h>

#include <algorithm>

#include "grader/explain/fix/fix.hpp"

namespace grader::explaining {
namespace {

/// Each with its line end, if it has one.
std::vector<std::string_view> whole_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// How many lines to skip in each list until they agree again; the fewest that do, or all.
std::pair<std::size_t, std::size_t> lines_changed(std::span<const std::string_view> before,
                                                  std::span<const std::string_view> after) {
    for (std::size_t total = 1; total < 40; ++total) {
        for (std::size_t removed = 0; removed <= total; ++removed) {
            const std::size_t added = total - removed;
            if (removed < before.size() && added < after.size() && before[removed] == after[added])
                return {removed, added};
        }
    }
    return {before.size(), after.size()};
}

/// In quotes, with C's escapes, if it has a character that would end or break a header's name.
std::string header_path(const std::string& path) {
    const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\' && c != 127; };
    if (std::ranges::all_of(path, is_plain)) return path + (path.find(' ') == std::string::npos ? "" : "\t");
    std::string quoted = "\"";
    for (const char c : path)
        quoted +=
            is_plain(static_cast<unsigned char>(c)) ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<int>(c));
    return quoted + "\"";
}

}  // namespace

std::string unified_diff(const std::string& path, std::string_view before, std::string_view after) {
    constexpr std::size_t context = 3;
    const std::vector<std::string_view> old_lines = whole_lines(before);
    const std::vector<std::string_view> new_lines = whole_lines(after);
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(old_lines, new_lines).in1 - old_lines.begin());
    std::size_t tail = 0;
    while (tail < std::min(old_lines.size(), new_lines.size()) - head &&
           old_lines[old_lines.size() - 1 - tail] == new_lines[new_lines.size() - 1 - tail])
        ++tail;
    const std::size_t first = head - std::min(head, context);
    const std::size_t shown_tail = std::min(tail, context);

    std::string patch = fmt::format("--- {}\n+++ {}\n@@ -{},{} +{},{} @@\n", header_path("a/" + path),
                                    header_path("b/" + path), first + 1, old_lines.size() - tail + shown_tail - first,
                                    first + 1, new_lines.size() - tail + shown_tail - first);
    const auto write = [&](char mark, std::span<const std::string_view> lines) {
        for (const std::string_view line : lines)
            patch += fmt::format("{}{}{}", mark, line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    };
    auto old_rest = std::span(old_lines).subspan(first, old_lines.size() - tail - first);
    auto new_rest = std::span(new_lines).subspan(first, new_lines.size() - tail - first);
    while (!old_rest.empty() || !new_rest.empty()) {
        const bool same = !old_rest.empty() && !new_rest.empty() && old_rest[0] == new_rest[0];
        const auto [removed, added] =
            same ? std::pair<std::size_t, std::size_t>(1, 1) : lines_changed(old_rest, new_rest);
        write(same ? ' ' : '-', old_rest.first(removed));
        if (!same) write('+', new_rest.first(added));
        old_rest = old_rest.subspan(removed);
        new_rest = new_rest.subspan(added);
    }
    write(' ', std::span(old_lines).subspan(old_lines.size() - tail, shown_tail));
    return patch;
}

}  // namespace grader::explaining
