#include "grader/base/units.hpp"

#include <charconv>
#include <cmath>
#include <cstdio>
#include <initializer_list>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

struct Unit {
    std::string_view name;
    double factor;
};

/// NaN if the text is not a number followed by one of the units.
double parse_quantity(std::string_view text, std::initializer_list<Unit> units) {
    text = trim(text);
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, number, std::chars_format::fixed);
    const std::string suffix = to_lower(trim({rest, end}));
    for (const Unit& unit : units) {
        if (error == std::errc() && unit.name == suffix) return number * unit.factor;
    }
    return std::nan("");
}

std::string format_quantity(double number, int decimals, std::string_view unit) {
    char digits[48];
    std::snprintf(digits, sizeof digits, "%.*f", decimals, number);
    std::string text = digits;
    while (decimals > 0 && text.back() == '0') text.pop_back();
    if (text.back() == '.') text.pop_back();
    return text + " " + std::string(unit);
}

}  // namespace

std::optional<double> parse_finite_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = NAN;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

Duration parse_duration(std::string_view text, std::string_view what) {
    const double microseconds = parse_quantity(text, {{"", 1e6}, {"s", 1e6}, {"ms", 1e3}});
    if (microseconds >= 1e3 && microseconds <= 3600e6) return Duration(std::llround(microseconds));
    throw InputError("bad_limit",
                     std::string(what) + " must be a time from 1ms to 3600s, such as 1.5s, not " + quote(text));
}

std::uint64_t parse_size(std::string_view text, std::string_view what) {
    const double bytes = parse_quantity(text, {{"", MiB},
                                               {"k", KiB},
                                               {"kb", KiB},
                                               {"kib", KiB},
                                               {"m", MiB},
                                               {"mb", MiB},
                                               {"mib", MiB},
                                               {"g", GiB},
                                               {"gb", GiB},
                                               {"gib", GiB}});
    if (bytes >= KiB && bytes <= 1024 * GiB) return static_cast<std::uint64_t>(std::llround(bytes));
    throw InputError("bad_limit",
                     std::string(what) + " must be a size from 1KiB to 1024GiB, such as 256MiB, not " + quote(text));
}

std::string format_duration(Duration duration) {
    const double milliseconds = in_milliseconds(duration);
    if (milliseconds >= 999.5) return format_quantity(milliseconds / 1e3, 2, "s");
    return format_quantity(milliseconds, milliseconds < 10 ? 1 : 0, "ms");
}

std::string format_size(std::uint64_t bytes) {
    const auto count = static_cast<double>(bytes);
    if (bytes >= GiB) return format_quantity(count / GiB, 1, "GiB");
    if (bytes >= MiB) return format_quantity(count / MiB, 1, "MiB");
    if (bytes >= KiB) return format_quantity(count / KiB, 0, "KiB");
    return format_quantity(count, 0, "B");
}

}  // namespace grader
