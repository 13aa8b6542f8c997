// Three stages, each slower than the last and starting where that one stopped: equal bytes; equal bytes once white
// space is squeezed; token by token. Only the last decides that two texts differ.

#include "grader/check/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "grader/base/text.hpp"
#include "grader/check/decimal.hpp"
#include "grader/check/squeeze.hpp"

namespace grader {
namespace {

/// Offsets in the answer and the output before which they match, neither of them inside a token.
struct Resumption {
    std::uint64_t answer = 0;
    std::uint64_t output = 0;
};

/// A text's tokens from some token's start, with one space after each.
class SqueezedText {
public:
    SqueezedText(Window& text, std::uint64_t offset, bool fold_case)
        : text_(text), fold_case_(fold_case), piece_{offset, offset} {}

    /// Empty only at the end.
    std::string_view pending() {
        while (taken_ == size_ && refill()) {
        }
        return {buffer_ + taken_, size_ - taken_};
    }

    void take(std::size_t count) { taken_ += count; }

    /// The offset in the text of the first pending byte.
    std::uint64_t origin() {
        bool after_space = piece_after_space_;
        std::size_t passed = 0;
        std::uint64_t offset = piece_.begin;
        for (const char c : text_.from(piece_)) {
            const bool kept = !(after_space && is_space(c));
            if (kept && passed++ == taken_) break;
            after_space = is_space(c);
            ++offset;
        }
        return offset;
    }

private:
    bool refill() {
        const std::string_view bytes = text_.from(piece_.end);
        piece_ = {piece_.end, piece_.end + bytes.size()};
        piece_after_space_ = after_space_;
        taken_ = 0;
        size_ = squeeze(bytes.empty() ? " " : bytes, after_space_, fold_case_, buffer_);
        after_space_ = bytes.empty() || is_space(bytes.back());
        return !bytes.empty();
    }

    Window& text_;
    bool fold_case_;
    Stretch piece_;  ///< What the buffer was made from.
    bool piece_after_space_ = true;
    bool after_space_ = true;
    std::size_t size_ = 0;
    std::size_t taken_ = 0;
    char buffer_[Window::capacity];
};

/// Nothing if all the tokens are the same text.
std::optional<Resumption> skip_equal_tokens(Window& answer, Window& output, std::uint64_t start, bool fold_case) {
    SqueezedText expected(answer, start, fold_case);
    SqueezedText got(output, start, fold_case);
    for (bool inside_token = false;;) {
        const std::string_view a = expected.pending();
        const std::string_view b = got.pending();
        if (a.empty() && b.empty()) return std::nullopt;
        std::size_t same = std::min(a.size(), b.size());
        if (std::memcmp(a.data(), b.data(), same) != 0) {
            same = static_cast<std::size_t>(std::mismatch(a.begin(), a.begin() + same, b.begin()).first - a.begin());
        }
        if (same == 0) {
            const Resumption at{expected.origin(), got.origin()};
            if (!inside_token) return at;
            return Resumption{answer.start_of_run(at.answer, false), output.start_of_run(at.output, false)};
        }
        inside_token = a[same - 1] != ' ';
        expected.take(same);
        got.take(same);
    }
}

bool within_tolerance(double expected, double got, const Comparison& rules) {
    const double allowed =
        std::max(rules.absolute_tolerance.value_or(0), rules.relative_tolerance.value_or(0) * std::abs(expected));
    // An error of exactly the tolerance passes, as 1.1 for 1.0 at 0.1, whichever way the decimals were rounded.
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::max(std::abs(expected), std::abs(got));
    return std::abs(got - expected) <= allowed + std::min(rounding, allowed / 1024);
}

bool runs_match(Window& answer, Stretch expected, Window& output, Stretch got, const Comparison& rules) {
    if (expected.size() == got.size() &&
        common_length(answer, expected, output, got, !rules.case_sensitive) == got.size()) {
        return true;
    }
    if (!rules.absolute_tolerance && !rules.relative_tolerance) return false;
    const std::optional<double> wanted = parse_decimal(answer, expected);
    const std::optional<double> given = parse_decimal(output, got);
    return wanted && given && within_tolerance(*wanted, *given, rules);
}

std::optional<Difference> compare_tokens(Window& answer, Window& output, Resumption at, const Comparison& rules) {
    while (true) {
        const Stretch expected_space = answer.run_from(at.answer, true);
        const Stretch got_space = output.run_from(at.output, true);
        const Stretch expected = answer.run_from(expected_space.end, false);
        const Stretch got = output.run_from(got_space.end, false);
        // A missing or extra token says more than the white space before it.
        if (rules.space_change_sensitive && expected.empty() == got.empty() &&
            !runs_match(answer, expected_space, output, got_space, rules)) {
            return describe_difference(answer, expected_space, output, got_space, true, rules);
        }
        if (!runs_match(answer, expected, output, got, rules)) {
            return describe_difference(answer, expected, output, got, false, rules);
        }
        if (expected.empty()) return std::nullopt;
        at = {expected.end, got.end};
    }
}

std::optional<Difference> compare_texts(Window& answer, Window& output, const Comparison& rules) {
    constexpr Stretch whole{0, std::numeric_limits<std::uint64_t>::max()};
    const std::uint64_t same = common_length(answer, whole, output, whole, false);
    if (answer.from(same).empty() && output.from(same).empty()) return std::nullopt;

    const std::uint64_t token = answer.start_of_run(same, false);
    if (rules.space_change_sensitive) {
        const std::uint64_t space = answer.start_of_run(token, true);
        return compare_tokens(answer, output, {space, space}, rules);
    }
    const std::optional<Resumption> rest = skip_equal_tokens(answer, output, token, !rules.case_sensitive);
    return rest ? compare_tokens(answer, output, *rest, rules) : std::nullopt;
}

}  // namespace

std::optional<Difference> first_difference(int answer, int output, const Comparison& rules) {
    Window expected(answer);
    Window got(output);
    return compare_texts(expected, got, rules);
}

std::optional<Difference> first_difference(std::string_view answer, std::string_view output, const Comparison& rules) {
    Window expected(answer);
    Window got(output);
    return compare_texts(expected, got, rules);
}

}  // namespace grader
