#include "grader/check/difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "grader/base/text.hpp"
#include "grader/check/decimal.hpp"
#include "grader/check/squeeze.hpp"

namespace grader {
namespace {

constexpr std::uint64_t most_bytes_shown = 48;
constexpr std::uint64_t bytes_shown_before = 16;

struct TextPlace {
    std::uint64_t line = 1;
    std::uint64_t tokens_before = 0;  ///< On that line.
};

TextPlace place_of(Window& text, std::uint64_t offset) {
    TextPlace place;
    std::uint64_t line_start = 0;
    std::string_view piece;
    for (Stretch rest{0, offset}; !(piece = text.from(rest)).empty(); rest.begin += piece.size()) {
        const auto breaks = static_cast<std::uint64_t>(std::count(piece.begin(), piece.end(), '\n'));
        if (breaks > 0) line_start = rest.begin + piece.rfind('\n') + 1;
        place.line += breaks;
    }
    bool after_space = true;
    for (Stretch rest{line_start, offset}; !(piece = text.from(rest)).empty(); rest.begin += piece.size()) {
        for (const char c : piece) {
            place.tokens_before += static_cast<std::uint64_t>(after_space && !is_space(c));
            after_space = is_space(c);
        }
    }
    return place;
}

/// A long token is cut to the part around the byte `focus`.
std::string shown_token(Window& text, Stretch token, std::uint64_t focus) {
    const bool cut = token.size() > most_bytes_shown && focus > 2 * bytes_shown_before;
    if (cut) token.begin += focus - bytes_shown_before;
    token.end = std::min(token.end, token.begin + most_bytes_shown + 8);
    std::string bytes = text.copy(token);
    for (int step = 0; cut && step < 3 && utf8_length(bytes) == 0; ++step) bytes.erase(0, 1);
    return (cut ? "…" : "") + printable_line(printable_data(shorten(bytes, most_bytes_shown)));
}

std::string shown_space(Window& text, Stretch run, std::uint64_t focus) {
    return run.empty() ? "no white space" : "'" + shown_token(text, run, focus) + "'";
}

std::string tolerance_in_words(const Comparison& rules) {
    const auto& [absolute, relative] = std::pair(rules.absolute_tolerance, rules.relative_tolerance);
    if (absolute == relative) return fmt::format("{:g}, absolute or relative", *absolute);
    if (absolute && relative) return fmt::format("{:g} absolute or {:g} relative", *absolute, *relative);
    return absolute ? fmt::format("{:g} absolute", *absolute) : fmt::format("{:g} relative", *relative);
}

/// Why two tokens that may look alike do not match; empty if that is plain to see.
std::string remark_on_tokens(Window& answer, Stretch expected, Window& output, Stretch got, const Comparison& rules) {
    const std::optional<double> wanted = parse_decimal(answer, expected);
    if (wanted && (rules.absolute_tolerance || rules.relative_tolerance)) {
        const std::optional<double> given = parse_decimal(output, got);
        if (!given) return "not a finite decimal number";
        return fmt::format("off by {:.6g}; the tolerance is {}", std::abs(*given - *wanted), tolerance_in_words(rules));
    }
    if (expected.size() == got.size() && common_length(answer, expected, output, got, true) == got.size()) {
        return "letter case matters";
    }
    if (std::max(expected.size(), got.size()) <= most_bytes_shown) return "";
    const std::uint64_t same = common_length(answer, expected, output, got, !rules.case_sensitive);
    return fmt::format("they differ at byte {} of the token", same + 1);
}

}  // namespace

std::uint64_t common_length(Window& left, Stretch in_left, Window& right, Stretch in_right, bool fold_case) {
    for (std::uint64_t same = 0;;) {
        const std::string_view a = left.from({in_left.begin + same, in_left.end});
        const std::string_view b = right.from({in_right.begin + same, in_right.end});
        const std::size_t size = std::min(a.size(), b.size());
        if (size == 0) return same;
        if (std::memcmp(a.data(), b.data(), size) != 0) {
            for (std::size_t at = 0; at < size; ++at) {
                if (fold_case ? folded(a[at]) != folded(b[at]) : a[at] != b[at]) return same + at;
            }
        }
        same += size;
    }
}

Difference describe_difference(Window& answer, Stretch expected, Window& output, Stretch got, bool space,
                               const Comparison& rules) {
    const bool ended = got.empty() && !space;
    const TextPlace place = ended ? place_of(answer, expected.begin) : place_of(output, got.begin);
    const std::uint64_t same = common_length(answer, expected, output, got, !rules.case_sensitive);

    std::string message = fmt::format("line {}", place.line);
    if (place.tokens_before > 0) {
        message += space ? fmt::format(", after token {}", place.tokens_before)
                         : fmt::format(", token {}", place.tokens_before + 1);
    }
    message += ": expected ";
    if (space) {
        message += shown_space(answer, expected, same) + ", got " + shown_space(output, got, same);
        message += " (white space matters)";
    } else if (ended) {
        const bool silent = output.run_from(0, true).end == got.begin;
        message += shown_token(answer, expected, 0) + (silent ? ", but there is no output" : ", but the output ended");
    } else if (expected.empty()) {
        message += "the end of the output, got " + shown_token(output, got, 0);
    } else {
        message += shown_token(answer, expected, same) + ", got " + shown_token(output, got, same);
        const std::string remark = remark_on_tokens(answer, expected, output, got, rules);
        if (!remark.empty()) message += " (" + remark + ")";
    }
    return {expected, got, place.line, std::move(message), same};
}

}  // namespace grader
