#include "grader/intake/local_time.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

constexpr std::array<std::string_view, 12> month_words{
    "january januar janvier enero janeiro gennaio januari gener ocak января январь",
    "february februar février febrero fevereiro febbraio februari febrer şubat февраля февраль",
    "march märz mars marzo março maart mrt març mart марта",
    "april avril abril aprile nisan апреля апрель",
    "may mai mayo maio maggio mei maj maig mayıs мая май",
    "june juni juin junio junho giugno juny haziran июня июнь",
    "july juli juillet julio julho luglio juliol temmuz июля июль",
    "august août agosto augustus augusti agost ağustos августа",
    "september septembre septiembre setembro settembre setembre eylül сентября сентябрь",
    "october oktober octobre octubre outubro ottobre ekim октября октябрь",
    "november novembre noviembre novembro kasım ноября ноябрь",
    "december dezember décembre diciembre dezembro dicembre desembre aralık декабря декабрь"};

/// From 1, by a name or by three or more of its first letters; 0 if it is none.
int month_called(std::string_view word) {
    for (std::size_t month = 0; word.size() >= 3 && month < month_words.size(); ++month) {
        const auto starts_so = [&](std::string_view name) { return name.starts_with(word); };
        if (std::ranges::any_of(split(month_words[month], ' '), starts_so)) return static_cast<int>(month) + 1;
    }
    return 0;
}

struct TimeWords {
    std::vector<std::string> numbers;
    int month = 0;  ///< The last that is named, since a weekday such as "mar." comes first.
    bool morning = false;
    bool afternoon = false;
};

TimeWords words_of_time(std::string_view text) {
    std::string spaced;
    for (const char c : fold_name(replace_all(text, "\u202f", " "))) {
        if (!spaced.empty() && is_digit(c) != is_digit(spaced.back())) spaced += ' ';
        spaced += is_digit(c) || is_letter(c) || (c & 0x80) != 0 ? c : ' ';
    }
    TimeWords words;
    for (const std::string& word : split_words(replace_all(replace_all(spaced, " p m", " pm"), " a m", " am"))) {
        if (is_number(word)) {
            words.numbers.push_back(word);
        } else if ((word.starts_with("月") || word.starts_with("월")) && words.numbers.size() == 2) {
            words.month = parse_integer<int>(words.numbers.back()).value_or(0);
            words.numbers.pop_back();
        } else if (month_called(word) != 0) {
            words.month = month_called(word);
        }
        words.morning |= word == "am" || has_text(word, "오전") || has_text(word, "上午") || has_text(word, "午前");
        words.afternoon |= word == "pm" || has_text(word, "오후") || has_text(word, "下午") || has_text(word, "午後");
    }
    return words;
}

}  // namespace

std::optional<Instant> read_local_time(std::string_view text) {
    using namespace std::chrono;
    TimeWords words = words_of_time(text);
    std::vector<int> numbers;
    for (const std::string& number : words.numbers) numbers.push_back(number.size() > 4 ? 9999 : std::stoi(number));
    if (words.month == 0 && numbers.size() > 3 && numbers[0] > 31) {
        words.month = numbers[1];
        numbers.erase(numbers.begin() + 1);
    }
    // A file's name cannot hold a colon, so 9:05 may be 905.
    if (numbers.size() == 3 && words.numbers.back().size() >= 3) {
        numbers.push_back(numbers[2] % 100);
        numbers[2] /= 100;
    }
    if (numbers.size() != 4 && numbers.size() != 5) return std::nullopt;
    numbers.resize(5);
    const auto [day_number, year_number] = std::minmax(numbers[0], numbers[1]);
    int hour = numbers[2];
    if (hour <= 12 && (words.morning || words.afternoon)) hour = hour % 12 + (words.afternoon ? 12 : 0);
    const year_month_day date = year(year_number) / words.month / day_number;
    if (day_number > 31 || words.month > 12 || year_number < 1990 || year_number > 2200 || !date.ok() || hour > 23 ||
        numbers[3] > 59 || numbers[4] > 59) {
        return std::nullopt;
    }
    return sys_days(date) + hours(hour) + minutes(numbers[3]) + seconds(numbers[4]);
}

}  // namespace grader::intake
