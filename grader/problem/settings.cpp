#include "grader/problem/settings.hpp"

#include <fmt/core.h>

namespace grader {
namespace {

bool is_given_and_not_zero(const Yaml& value) {
    return value && !(value.text().starts_with('0') && value.text().find_first_of("123456789") == std::string::npos);
}

Allowance read_allowance(const Yaml& entry) {
    entry.refuse_unknown_keys("time_factor time_extra memory_factor memory_extra");
    Allowance allowance;
    allowance.time_factor = entry["time_factor"].number_or(1, 0.01, 100);
    allowance.memory_factor = entry["memory_factor"].number_or(1, 0.01, 100);
    if (is_given_and_not_zero(entry["time_extra"])) allowance.time_extra = entry["time_extra"].duration();
    if (is_given_and_not_zero(entry["memory_extra"])) allowance.memory_extra = entry["memory_extra"].size();
    return allowance;
}

}  // namespace

Yaml read_settings(Package& package, Problem& problem, std::string_view other_keys) {
    Yaml settings = package.yaml("grader.yaml");
    if (settings["version"].text_or("1") != "1") settings["version"].unsupported("any version but 1");
    settings.refuse_unknown_keys(fmt::format("version allowances binary_data {}", other_keys));
    for (const Yaml& entry : settings["allowances"].entries()) problem.allowances[entry.key()] = read_allowance(entry);
    problem.binary_data = settings["binary_data"].flag_or(false);
    return settings;
}

}  // namespace grader
