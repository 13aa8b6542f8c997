#include "grader/base/instant.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "grader/base/text.hpp"

namespace grader {

std::optional<WrittenTime> parse_iso_time(std::string_view text) {
    using namespace std::chrono;
    static constexpr std::pair<const char*, seconds> forms[] = {
        {"%Y-%m-%d", days(1)}, {"%Y-%m-%dT%H:%M", minutes(1)}, {"%Y-%m-%dT%H:%M:%S", seconds(1)}};
    if (text.find('-') != 4) return std::nullopt;
    std::string plain(text);
    if (plain.size() > 10 && plain[10] == ' ') plain[10] = 'T';
    milliseconds fraction{};
    if (plain.size() > 20 && plain[19] == '.') {
        const std::size_t digits = std::min(plain.find_first_not_of("0123456789", 20), plain.size()) - 20;
        fraction = milliseconds(parse_integer<int>((plain.substr(20, digits) + "000").substr(0, 3)).value_or(0));
        plain.erase(19, digits + 1);
    }
    for (const auto& [form, precision] : forms) {
        for (const bool zoned : {false, true}) {
            std::tm parts{};
            const char* end = strptime(plain.c_str(), (std::string(form) + (zoned ? "%z" : "")).c_str(), &parts);
            const year_month_day date = year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
            if (end != plain.c_str() + plain.size() || !date.ok()) continue;
            const minutes offset(parts.tm_gmtoff / 60);
            const Instant start =
                sys_days(date) + hours(parts.tm_hour) + minutes(parts.tm_min) + seconds(parts.tm_sec) + fraction;
            return WrittenTime{start - offset, precision, zoned ? std::optional(offset) : std::nullopt};
        }
    }
    return std::nullopt;
}

std::string format_iso_time(Instant time, std::chrono::minutes utc_offset) {
    using namespace std::chrono;
    const sys_days day = floor<days>(time + utc_offset);
    const year_month_day date(day);
    const hh_mm_ss clock(time + utc_offset - day);
    std::string text = fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                                   clock.hours().count(), clock.minutes().count(), clock.seconds().count());
    if (clock.subseconds().count() != 0) text += fmt::format(".{:03}", clock.subseconds().count());
    const auto shift = abs(utc_offset).count();
    if (shift == 0) return text + "Z";
    return text + fmt::format("{}{:02}:{:02}", utc_offset.count() < 0 ? '-' : '+', shift / 60, shift % 60);
}

}  // namespace grader
