#include "grader/check/window.hpp"

#include <algorithm>

#include "grader/base/fd.hpp"
#include "grader/base/text.hpp"

namespace grader {

void Window::load(std::uint64_t offset) {
    start_ = offset;
    held_ = {buffer_, read_at(file_, buffer_, capacity, offset)};
    holds_end_ = held_.size() < capacity;
}

std::string_view Window::from(std::uint64_t offset) {
    if (offset < start_ || (offset - start_ >= held_.size() && !holds_end_)) load(offset);
    return held_.substr(std::min<std::uint64_t>(offset - start_, held_.size()), capacity);
}

Stretch Window::run_from(std::uint64_t offset, bool space) {
    for (Stretch run{offset, offset};;) {
        const std::string_view piece = from(run.end);
        std::size_t length = 0;
        while (length < piece.size() && is_space(piece[length]) == space) ++length;
        run.end += length;
        if (length < piece.size() || piece.empty()) return run;
    }
}

std::uint64_t Window::start_of_run(std::uint64_t offset, bool space) {
    for (; offset > 0; --offset) {
        if (offset <= start_) load(offset - std::min<std::uint64_t>(offset, capacity));
        if (is_space(from(offset - 1).front()) != space) break;
    }
    return offset;
}

std::string Window::copy(Stretch stretch) {
    std::string text;
    for (std::string_view piece; !(piece = from(stretch)).empty(); stretch.begin += piece.size()) text += piece;
    return text;
}

}  // namespace grader
