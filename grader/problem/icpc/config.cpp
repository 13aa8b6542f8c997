// problem.yaml, and the files that DOMjudge adds beside it.
#include <fmt/core.h>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/icpc/icpc.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

constexpr std::string_view domjudge_ini = "domjudge-problem.ini";
constexpr Duration derivation_ceiling = std::chrono::seconds(60);

struct IniValue {
    std::string text;
    std::string place;  ///< FILE:LINE
};

std::map<std::string, IniValue> read_domjudge_ini(Package& package) {
    std::map<std::string, IniValue> values;
    if (!package.has_file(domjudge_ini)) return values;
    const std::string text = decode_text(package.read(domjudge_ini, max_settings_bytes));
    int number = 0;
    for (std::string_view line : split(text, '\n')) {
        const std::string place = fmt::format("{}:{}", package.shown(domjudge_ini), ++number);
        line = trim(line);
        if (line.empty() || line[0] == ';' || line[0] == '#' || line[0] == '[') continue;
        if (line.find("\u00a0") < line.find_first_of("\"'"))
            throw InputError("bad_problem", place + ": there is a no-break space; use a plain one");
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) throw InputError("bad_problem", place + ": expected key = value");
        std::string_view value = trim(line.substr(equals + 1));
        const bool quoted = value.starts_with('"') || value.starts_with('\'');
        value = quoted ? value.substr(1, value.find(value[0], 1) - 1) : trim(value.substr(0, value.find(';')));
        if (!value.empty()) values[to_lower(trim(line.substr(0, equals)))] = {std::string(value), place};
    }
    return values;
}

IcpcVersion icpc_version(const Yaml& value) {
    const std::string name = value.text_or("legacy");
    if (name == "legacy" || name == "legacy-icpc") return IcpcVersion::Legacy;
    if (name == "2023-07-draft" || name == "2023-07") return IcpcVersion::Draft;
    if (name == "2025-09" || name == "2025-09-draft") return IcpcVersion::Current;
    value.unsupported("problem_format_version " + quote(name));
}

void read_problem_type(IcpcConfig& config) {
    const Yaml& type = config.yaml["type"];
    bool pass_fail = false;
    for (const std::string& word : type.words()) {
        if (word == "scoring")
            config.scoring = true;
        else if (word == "pass-fail")
            pass_fail = true;
        else if (word == "interactive")
            config.interactive = true;
        else if (word == "multi-pass")
            config.multi_pass = true;
        else
            type.unsupported("the problem type " + quote(word));
    }
    if (pass_fail && config.scoring) type.fail("a problem cannot be both pass-fail and scoring");
    const Yaml& validation = config.yaml["validation"];
    for (const std::string& word : validation.words()) {
        if (word == "custom")
            config.custom_validation = true;
        else if (word == "interactive")
            config.interactive = true;
        else if (word == "multi-pass")
            config.multi_pass = true;
        else if (word == "score")
            config.validator_scores = true;
        else if (word != "default")
            validation.unsupported("the validation " + quote(word));
    }
    config.custom_validation =
        config.custom_validation || config.interactive || config.multi_pass || config.validator_scores;
}

std::optional<Duration> stated_time_limit(Package& package, const Yaml& limits,
                                          const std::map<std::string, IniValue>& ini, Problem& problem) {
    std::vector<std::pair<Duration, std::string>> stated;
    if (limits["time_limit"]) stated.emplace_back(limits["time_limit"].duration(), "problem.yaml");
    if (const auto found = ini.find("timelimit"); found != ini.end()) {
        stated.emplace_back(parse_duration(found->second.text, found->second.place + ": timelimit"), domjudge_ini);
    }
    if (package.has_file(".timelimit")) {
        const std::string text = decode_text(package.read(".timelimit", KiB));
        stated.emplace_back(parse_duration(trim(text), package.shown(".timelimit") + ":1: the time limit"),
                            ".timelimit");
    }
    if (stated.empty()) return std::nullopt;
    for (const auto& [limit, file] : stated) {
        if (limit == stated[0].first) continue;
        problem.warnings.push_back(fmt::format("{} gives a time limit of {} and {} one of {}; the first is used",
                                               stated[0].second, format_duration(stated[0].first), file,
                                               format_duration(limit)));
    }
    return stated[0].first;
}

void read_icpc_limits(Package& package, const IcpcConfig& config, const std::map<std::string, IniValue>& ini,
                      Problem& problem) {
    const Yaml& limits = config.yaml["limits"];
    problem.limits.memory = limits["memory"] ? limits["memory"].size() : 2 * GiB;
    if (limits["output"]) problem.limits.output = limits["output"].size();
    if (limits["validation_time"]) problem.checker_limits.cpu = limits["validation_time"].duration();
    if (limits["validation_memory"]) problem.checker_limits.memory = limits["validation_memory"].size();
    if (limits["validation_output"]) problem.checker_limits.output = limits["validation_output"].size();
    if (limits["code"]) problem.build_limits.code = static_cast<std::uint64_t>(limits["code"].number(1, 1e9) * KiB);
    if (limits["compilation_time"]) problem.build_limits.compile_time = limits["compilation_time"].duration();
    if (limits["compilation_memory"]) problem.build_limits.compile_memory = limits["compilation_memory"].size();
    if (config.multi_pass)
        problem.max_passes = static_cast<unsigned>(limits["validation_passes"].number_or(2, 1, 10'000));
    else
        note_unused_keys(limits, "validation_passes", "the problem is not multi-pass", problem.remarks);
    const Yaml& multipliers = limits["time_multipliers"];
    const Yaml& below = multipliers["ac_to_time_limit"] ? multipliers["ac_to_time_limit"] : limits["time_multiplier"];
    const Yaml& above =
        multipliers["time_limit_to_tle"] ? multipliers["time_limit_to_tle"] : limits["time_safety_margin"];
    problem.time_margins.above = above.number_or(config.legacy() ? 2 : 1.5, 0, 1000);
    if (const std::optional<Duration> stated = stated_time_limit(package, limits, ini, problem)) {
        problem.limits.cpu = *stated;
        problem.time_margins.below = below.number_or(2, 0, 1000);
        if (const Yaml& step = limits["time_resolution"]; step && *stated % step.duration() != Duration())
            problem.remarks.push_back(step.located("the time limit is not a multiple of time_resolution"));
        return;
    }
    TimeLimitRule rule;
    rule.factor = below.number_or(config.legacy() ? 5 : 2, 1, 1000);
    problem.time_margins.below = std::min(rule.factor, 2.0);
    if (limits["time_resolution"]) rule.resolution = limits["time_resolution"].duration();
    problem.derived_time_limit = rule;
    problem.limits.cpu = derivation_ceiling;
}

void read_constants(const IcpcConfig& config, Problem& problem) {
    for (const Yaml& constant : config.yaml["constants"].entries()) {
        if (!constant.is_map()) {
            problem.constants[constant.key()] = problem.constants[constant.key() + ".value"] = constant.text();
            continue;
        }
        if (!constant["value"]) constant.fail("the constant " + quote(constant.key()) + " needs a value");
        problem.constants[constant.key()] = constant["value"].text();
        for (const Yaml& variant : constant.entries())
            problem.constants[constant.key() + "." + variant.key()] = variant.text();
    }
}

void warn_of_unknown_keys(const IcpcConfig& config, const std::map<std::string, IniValue>& ini, Problem& problem) {
    const Yaml& limits = config.yaml["limits"];
    config.yaml.warn_of_unknown_keys(
        "problem_format_version type name uuid version credits author source source_url license rights_owner "
        "embargo_until limits keywords languages allow_file_writing constants validation validator_flags grading "
        "scoring",
        problem.warnings);
    limits.warn_of_unknown_keys(
        "time_limit time_resolution time_multipliers time_multiplier time_safety_margin memory output code "
        "compilation_time compilation_memory validation_time validation_memory validation_output validation_passes",
        problem.warnings);
    limits["time_multipliers"].warn_of_unknown_keys("ac_to_time_limit time_limit_to_tle", problem.warnings);
    for (const char* key : {"grading", "scoring"}) {
        const Yaml& grading = config.yaml[key];
        if (!grading.is_map()) continue;
        grading.warn_of_unknown_keys("objective show_test_data_groups on_reject accept_score reject_score range",
                                     problem.warnings);
        if (config.scoring && to_lower(grading["show_test_data_groups"].text_or("")) == "false")
            note_unused_keys(grading, "show_test_data_groups", "reports always list the groups", problem.remarks);
    }
    note_unused_keys(config.yaml, "embargo_until", "a problem is shown to whoever can reach it", problem.remarks);
    for (const auto& [key, value] : ini) {
        if ((key == "points" || key.starts_with("allow_")) && value.text != "1" && value.text != "true")
            problem.remarks.push_back(value.place + ": " + printable_line(key) +
                                      " is ignored: it is for a DOMjudge contest");
        const std::optional<std::string> fault = key_fault(key,
                                                           "name timelimit special_run special_compare points color "
                                                           "externalid probid short-name allow_submit allow_judge");
        if (fault) problem.warnings.push_back(value.place + ": " + *fault + "; it is ignored");
    }
}

void read_languages(const Yaml& setting, Problem& problem) {
    const std::vector<std::string> codes = setting.words();
    if (std::ranges::count(codes, "all") > 0) return;
    const auto permit = [&](const std::string& family) {
        if (std::ranges::count(problem.languages, family) == 0) problem.languages.push_back(family);
    };
    for (const std::string& code : codes) {
        if (!is_language_code(code))
            problem.warnings.push_back(setting.located(
                quote(code) + " is not one of the format's language codes, such as c, cpp, java and python3"));
        permit(language_from_code(code));
    }
    if (std::ranges::count(problem.languages, "python3") > 0) permit("pypy3");
}

/// Empty unless `path` is a LaTeX statement that gives one.
std::string name_in_tex(Package& package, const std::string& path) {
    constexpr std::string_view command = "\\problemname{";
    if (!path.ends_with(".tex") || package.peek(path) != Package::Kind::File) return "";
    const std::string text = decode_text(package.read(path, max_source_bytes));
    const std::size_t start = text.find(command);
    if (start == std::string::npos) return "";
    const std::string_view line =
        std::string_view(text).substr(start + command.size(), text.find('\n', start) - start - command.size());
    return std::string(trim(line.substr(0, line.rfind('}'))));
}

std::string name_in_statement(Package& package) {
    for (const char* file : {"problem.en.tex", "problem.tex", "problem.sv.tex"}) {
        if (std::string name = name_in_tex(package, path_in("problem_statement", file)); !name.empty()) return name;
    }
    return "";
}

std::string name_in(Package& package, const Yaml& yaml, const std::map<std::string, IniValue>& ini) {
    const Yaml& name = yaml["name"];
    if (name.is_map() && !name.entries().empty()) return (name["en"] ? name["en"] : name.entries()[0]).text_or("");
    if (name && !name.is_map()) return name.text();
    return ini.contains("name") ? ini.at("name").text : name_in_statement(package);
}

/// People and sources are written as text, as a map with a name, or as a list of those.
std::vector<std::string> names_in(const Yaml& value) {
    std::vector<std::string> names;
    for (const Yaml& item : value.is_list() ? value.items() : std::vector{value}) {
        const Yaml& name = item.is_map() ? item["name"] : item;
        if (name.is_scalar()) names.push_back(name.text());
    }
    return names;
}

Credits read_credits(const Yaml& yaml) {
    const auto text = [&](const char* key) { return join(names_in(yaml[key]), ", "); };
    Credits credits{.uuid = text("uuid"),
                    .source = text("source"),
                    .url = text("source_url"),
                    .license = text("license"),
                    .rights_owner = text("rights_owner")};
    if (yaml["source"].is_map()) credits.url = yaml["source"]["url"].text_or("");
    const Yaml& people = yaml["credits"] ? yaml["credits"] : yaml["author"];
    credits.authors = names_in(people.is_map() ? people["authors"] : people);
    if (yaml["name"].is_map()) {
        for (const Yaml& name : yaml["name"].entries()) credits.names[name.key()] = name.text_or("");
    }
    return credits;
}

}  // namespace

void note_unused_keys(const Yaml& settings, std::string_view keys, std::string_view reason,
                      std::vector<std::string>& notes) {
    for (const std::string_view key : split(keys, ' ')) {
        if (settings[key]) notes.push_back(settings[key].located(fmt::format("{} is ignored: {}", key, reason)));
    }
}

std::vector<std::string> icpc_names(Package& package) {
    const Yaml yaml = package.yaml("problem.yaml");
    std::vector<std::string> names{name_in(package, yaml, read_domjudge_ini(package))};
    if (yaml["name"].is_map()) {
        for (const Yaml& name : yaml["name"].entries()) names.push_back(name.text_or(""));
    } else if (package.peek("problem_statement") == Package::Kind::Folder) {
        for (const Package::Entry& entry : package.list("problem_statement")) {
            if (entry.name.starts_with("problem."))
                names.push_back(name_in_tex(package, path_in("problem_statement", entry.name)));
        }
    }
    return names;
}

IcpcConfig read_icpc_config(Package& package, Problem& problem) {
    IcpcConfig config{package.yaml("problem.yaml")};
    config.version = icpc_version(config.yaml["problem_format_version"]);
    const std::map<std::string, IniValue> ini = read_domjudge_ini(package);
    read_problem_type(config);
    for (const char* key : {"special_run", "special_compare"}) {
        if (!ini.contains(key) || config.custom_validation) continue;
        throw InputError(
            "unsupported_problem",
            fmt::format("{}: {}, a program kept on a DOMjudge server, is not supported", ini.at(key).place, key));
    }
    read_constants(config, problem);
    read_icpc_limits(package, config, ini, problem);
    warn_of_unknown_keys(config, ini, problem);
    problem.name = name_in(package, config.yaml, ini);
    problem.credits = read_credits(config.yaml);
    read_languages(config.yaml["languages"], problem);
    problem.may_write_files = config.yaml["allow_file_writing"].flag_or(config.legacy());
    config.any_names = config.legacy() && package.has_file(domjudge_ini);
    return config;
}

}  // namespace grader
