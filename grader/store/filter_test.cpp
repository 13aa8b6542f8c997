#include "grader/store/testing.hpp"

namespace grader {

TEST(ParseTime, KnowsDatesZonesAndAges) {
    const auto span = [](std::string_view text) {
        const TimeSpan parsed = parse_time(text, "since");
        return utc_timestamp(parsed.start) + " " + utc_timestamp(parsed.end);
    };
    EXPECT_EQ(span("2028-02-29"), "2028-02-29T00:00:00Z 2028-03-01T00:00:00Z");
    EXPECT_EQ(span("2026-12-25T09:00:00Z"), "2026-12-25T09:00:00Z 2026-12-25T09:00:01Z");
    EXPECT_EQ(span("2026-12-25T09:00:00.250Z"), "2026-12-25T09:00:00Z 2026-12-25T09:00:01Z");
    EXPECT_EQ(span("2026-12-25 08:30+09:00"), "2026-12-24T23:30:00Z 2026-12-24T23:31:00Z");
    EXPECT_EQ(span("2026-12-25-05:00"), "2026-12-25T05:00:00Z 2026-12-26T05:00:00Z");
    const Instant start = parse_time("2w", "since").start;
    EXPECT_EQ(std::chrono::round<std::chrono::hours>(std::chrono::system_clock::now() - start).count(), 336);
}

TEST(ParseTime, RefusesTheRest) {
    for (const char* text : {"", "30", "-1d", "1y", "99999999999d", "2026-02-30", "26-12-25", "2026-12-25T25:00",
                             "2026-12-25x", "12/25/2026"}) {
        EXPECT_EQ(error_code_of([&] { parse_time(text, "since"); }), "bad_filter") << text;
    }
}

TEST(JobFilter, RefusesWhatItCannotMean) {
    for (const auto& [name, value] : std::vector<std::pair<std::string, std::string>>{
             {"verdict", "SKIPPED"}, {"verdict", "AC,"}, {"status", "lost"}, {"batch", ""}, {"colour", "red"}}) {
        EXPECT_THROW(JobFilter().add(name, value), InputError) << name;
    }
}

}  // namespace grader
