#include "grader/problem/settings.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/problem/others/other_judges.hpp"

namespace grader {
namespace {

constexpr std::string_view language_families =
    "c cpp python3 pypy3 java kotlin javascript typescript rust go "
    "csharp ruby php haskell pascal lua perl bash binary";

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
    settings.refuse_unknown_keys(fmt::format("version allowances binary_data input_file output_file {}", other_keys));
    for (const Yaml& entry : settings["allowances"].entries()) {
        problem.allowances[entry.key()] = read_allowance(entry);
        if (is_one_of(entry.key(), language_families)) continue;
        problem.warnings.push_back(
            entry.located(fmt::format("the allowance for {} applies to none of the built-in languages, which are: {}",
                                      quote(entry.key()), language_families)));
    }
    problem.binary_data = settings["binary_data"].flag_or(problem.binary_data);
    for (const auto& [key, name] :
         {std::pair{"input_file", &problem.input_file}, {"output_file", &problem.output_file}}) {
        if (!settings[key]) continue;
        *name = settings[key].text();
        if (const std::string fault = file_name_fault(*name); !fault.empty())
            settings[key].fail(fmt::format("{} {}", key, fault));
    }
    return settings;
}

}  // namespace grader
