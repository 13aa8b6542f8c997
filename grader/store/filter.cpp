#include "grader/store/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_filter_values = 1000;
constexpr std::size_t max_search_words = 20;
constexpr std::size_t max_search_bytes = 1000;

std::optional<TimeSpan> parse_age(std::string_view text) {
    using namespace std::chrono;
    static constexpr std::pair<std::string_view, seconds> units[] = {
        {"s", seconds(1)}, {"m", minutes(1)}, {"h", hours(1)}, {"d", days(1)}, {"w", weeks(1)}};
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc()) return std::nullopt;
    for (const auto& [name, length] : units) {
        if (std::string_view(end, text.data() + text.size()) != name) continue;
        const Instant time = ceil<milliseconds>(system_clock::now()) - count * length;
        return TimeSpan{time, time};
    }
    return std::nullopt;
}

template <typename Value>
Value filter_choice(const std::optional<Value>& parsed, std::string_view name, std::string_view value,
                    std::string_view choices) {
    if (parsed) return *parsed;
    throw InputError("bad_filter", fmt::format("a {} is one of {}, not {}", name, choices, quote(value)));
}

}  // namespace

TimeSpan parse_time(std::string_view text, std::string_view what) {
    if (const auto age = parse_age(text)) return *age;
    if (const auto written = parse_iso_time(text)) {
        const Instant start = std::chrono::floor<std::chrono::seconds>(written->start);
        return {start, start + written->precision};
    }
    throw InputError("bad_filter", fmt::format("{} must be a date such as 2026-12-25, a time such as "
                                               "2026-12-25T09:00+09:00 or an age such as 30d, not {}",
                                               what, quote(text)));
}

void JobFilter::add(std::string_view name, std::string_view value) {
    if (value.empty()) throw InputError("bad_filter", "the filter " + quote(name) + " needs a value");
    if (name == "problem") {
        problems.emplace_back(value);
    } else if (name == "participant") {
        participants.emplace_back(value);
    } else if (name == "search") {
        std::ranges::move(split_words(value), std::back_inserter(words));
        if (words.size() > max_search_words || value.size() > max_search_bytes) {
            throw InputError("bad_filter", fmt::format("a search takes at most {} words, of {} bytes in all",
                                                       max_search_words, max_search_bytes));
        }
    } else if (name == "language") {
        languages.push_back(to_lower(value));
    } else if (name == "verdict") {
        for (const std::string_view word : split(value, ',')) {
            auto verdict = parse_verdict(trim(word));
            if (verdict == Verdict::Skipped) verdict.reset();
            verdicts.push_back(filter_choice(verdict, name, word, "AC, WA, TLE, MLE, OLE, RTE, CE and JE"));
        }
    } else if (name == "status") {
        for (const std::string_view word : split(value, ',')) {
            statuses.push_back(
                filter_choice(parse_job_status(word), name, word, "queued, running, done and cancelled"));
        }
    } else if (name == "kind") {
        kind = filter_choice(value == "run" ? std::nullopt : parse_job_kind(value), name, value, "judge and explain");
    } else if (name == "batch") {
        batch = value;
        current_only = true;
    } else if (name == "since") {
        since = parse_time(value, name).start;
    } else if (name == "until") {
        before = parse_time(value, name).end;
    } else {
        throw InputError("bad_filter", "there is no filter " + quote(name));
    }
    if (problems.size() + participants.size() + languages.size() + verdicts.size() + statuses.size() >
        max_filter_values) {
        throw InputError("bad_filter", fmt::format("a filter takes at most {} values", max_filter_values));
    }
}

}  // namespace grader
