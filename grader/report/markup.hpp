#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/model/report.hpp"

/// The parts that the HTML and JUnit documents are made of.
namespace grader {

/// Any bytes as text in HTML or XML, in an element or a quoted attribute. What XML forbids becomes an escape such as
/// \x1b.
std::string markup_text(std::string_view text);

/// A page that loads nothing and runs no script, light and dark, up to and including its <h1>. Its style knows
/// table, .number, .quiet, .scroll, details, pre, .chart and .verdict; `more_style` is added to it.
std::string html_page_start(std::string_view title, std::string_view more_style = {});
inline constexpr std::string_view html_page_end = "</main>\n</body>\n</html>\n";

/// A coloured badge with the verdict's letters. The class v-AC (and so on) sets the colour --verdict on any element.
std::string html_verdict(Verdict verdict);

/// Bars for how often each verdict was given.
std::string html_verdict_chart(const std::map<Verdict, std::uint64_t>& counts);

/// What lies behind a verdict: messages, hints, the compiler's log, the failed tests with their excerpts, and the
/// groups.
std::string html_report_detail(const Report& report);

struct JunitCounts {
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    std::size_t skipped = 0;
    Duration time{};

    void add(const Report& report);
};

/// The XML declaration and <testsuites>, with totals if they are known.
std::string junit_start(std::string_view name, const std::optional<JunitCounts>& totals = std::nullopt);
inline constexpr std::string_view junit_end = "</testsuites>\n";

/// One <testsuite>, with a case a test, and one more for a CE or a JE that no test shows.
std::string junit_suite(const Report& report);

}  // namespace grader
