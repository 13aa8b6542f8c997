#include "grader/check/excerpt.hpp"

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/check/window.hpp"

namespace grader {
namespace {

Excerpt excerpt_from(Window& text, std::uint64_t begin) {
    Excerpt excerpt{text.copy({begin, begin + excerpt_bytes + 3})};
    excerpt.truncated = excerpt.text.size() > excerpt_bytes;
    if (excerpt.truncated) excerpt.text.resize(character_start(excerpt.text, excerpt_bytes));
    return excerpt;
}

}  // namespace

Excerpt excerpt_of_file(int file) {
    Window text(file);
    return excerpt_from(text, 0);
}

Excerpt excerpt_around(int file, std::uint64_t difference) {
    constexpr std::size_t lead = excerpt_bytes / 4;
    Window text(file);
    std::uint64_t begin = 0;
    std::optional<Excerpt::Start> start;
    if (difference > excerpt_bytes - lead) {
        const std::string before = text.copy({difference - lead, difference});
        const std::size_t line_end = before.find('\n');
        start = {.inside_line = line_end == std::string::npos};
        begin = difference - lead + (start->inside_line ? character_start(before, 3) : line_end + 1);
        std::string_view piece;
        for (Stretch rest{0, begin}; !(piece = text.from(rest)).empty(); rest.begin += piece.size())
            start->line += static_cast<std::uint64_t>(std::ranges::count(piece, '\n'));
    }
    Excerpt excerpt = excerpt_from(text, begin);
    excerpt.start = start;
    excerpt.difference = difference - begin;
    return excerpt;
}

}  // namespace grader
