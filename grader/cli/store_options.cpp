#include "grader/cli/store_options.hpp"

#include "grader/archive/names.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"
#include "grader/model/solution_path.hpp"
#include "grader/problem/formats.hpp"
#include "grader/service/local_service.hpp"

namespace grader {

void StoreOptions::declare(Arguments& arguments) {
    arguments.option("--store", "PATH|URL", given,
                     "Where results live: a file or postgresql://... (default: GRADER_STORE, or your own)");
}

std::string StoreOptions::location() const {
    return given.empty() ? environment_value("GRADER_STORE") : given;
}

std::unique_ptr<Store> StoreOptions::open_existing(StoreSettings settings) const {
    settings.create = location().empty();
    return std::make_unique<Store>(location(), settings);
}

void StoreOptions::keep(Report& report, const Source& source) const {
    keep_result(location(), report, source);
}

std::string stored_problem_id(const std::string& name) {
    const bool is_path = name.starts_with('.') || name.starts_with('/') || name.ends_with('/');
    if (is_path || is_archive_name(name)) return id_of_path(name);
    // "week1/sum" is a folder's path, unless it is an id such as "boj/1103".
    std::error_code ignored;
    return has_text(name, "/") && fs::is_directory(name, ignored) && !is_baekjoon_id(name) ? id_of_path(name) : name;
}

void FilterOptions::declare(Arguments& arguments) {
    const auto several = [&](const std::string& name, const std::string& value, const std::string& help) {
        arguments.repeated("--" + name, value, values_[name], help + "; may be repeated");
    };
    const auto one = [&](const std::string& name, const std::string& value, const std::string& help) {
        const auto keep = [this, name](const std::string& text) { values_[name] = {text}; };
        arguments.parsed("--" + name, value, keep, help);
    };
    several("problem", "ID", "Only this problem's results");
    several("verdict", "AC|WA|...", "Only this verdict");
    arguments.repeated("--lang,--language", "ID", values_["language"], "Only this language; may be repeated");
    several("participant", "NAME", "Only this participant's results");
    one("search", "WORDS", "Only results with each word in the name of their participant, file or problem");
    one("batch", "ID", "Only this batch's results");
    one("since", "TIME", "Judged then or later: 2026-12-25 (UTC), 2026-12-25T09:00+09:00, or an age such as 7d");
    one("until", "TIME", "Judged then or earlier; a date includes its whole day");
}

std::vector<std::pair<std::string, std::string>> FilterOptions::given() const {
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const auto& [name, values] : values_) {
        for (const std::string& value : values)
            pairs.emplace_back(name, name == "problem" ? stored_problem_id(value) : value);
    }
    return pairs;
}

JobFilter FilterOptions::filter() const {
    JobFilter filter;
    for (const auto& [name, value] : given()) filter.add(name, value);
    return filter;
}

}  // namespace grader
