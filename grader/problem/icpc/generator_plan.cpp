// generators/generators.yaml, as BAPCtools defines it.
#include <fmt/core.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <set>

#include "grader/base/text.hpp"
#include "grader/problem/icpc/icpc.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

/// Of folders and cases, in any version of BAPCtools.
constexpr std::string_view planned_keys =
    "data include test_group.yaml testdata.yaml solution random_salt retries generators version type visualizer "
    "parallel gitignore_generated generate count copy match in ans out yaml interaction hint desc in.statement "
    "ans.statement in.download ans.download";

/// SHA-512 of the text, modulo 2^31.
std::uint32_t seed_of(std::string_view text) {
    sha512_ctx state{};
    std::array<std::uint8_t, SHA512_DIGEST_SIZE> digest{};
    sha512_init(&state);
    sha512_update(&state, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
    sha512_digest(&state, digest.size(), digest.data());
    std::uint32_t seed = 0;
    for (std::size_t i = digest.size() - 4; i < digest.size(); ++i) seed = seed << 8U | digest[i];
    return seed & 0x7FFF'FFFFU;
}

/// Splits as a shell does, and writes each {seed:N} as {seed}.
std::vector<std::string> command_words(const Yaml& command) {
    std::vector<std::string> words;
    const std::string& text = command.text();
    bool in_word = false;
    char quote_mark = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (quote_mark == 0 && is_space(c)) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (c == '\\' && quote_mark != '\'' && i + 1 < text.size()) {
            words.back() += text[++i];
        } else if (c == quote_mark || (quote_mark == 0 && (c == '"' || c == '\''))) {
            quote_mark = quote_mark == 0 ? c : '\0';
        } else if (text.compare(i, 6, "{seed:") == 0 && text.find('}', i) != std::string::npos) {
            words.back() += "{seed}";
            i = text.find('}', i);
        } else {
            words.back() += c;
        }
    }
    if (quote_mark != 0) command.fail("a quotation mark in the command is not closed");
    if (words.empty()) command.fail("the command is empty");
    return words;
}

std::string numbered(std::size_t number, std::size_t greatest, const std::string& name) {
    return fmt::format("{:0{}}{}{}", number, std::to_string(greatest).size(), name.empty() ? "" : "-", name);
}

bool is_planned_folder(const Yaml& rule) {
    if (!rule.is_map()) return !rule;
    return std::ranges::none_of(
        std::array{"generate", "copy", "in", "ans", "interaction", "in.statement"},
        [&](const char* key) { return std::ranges::find(rule.entries(), key, &Yaml::key) != rule.entries().end(); });
}

/// The values that a case's `count` gives to {count}; without one, just 1.
std::vector<long> count_values(const Yaml& rule) {
    constexpr int most = 1000;
    std::vector<long> values;
    if (!rule.is_map() || !rule["count"]) return {1};
    const Yaml& count = rule["count"];
    if (count.is_list()) {
        for (const Yaml& item : count.items()) values.push_back(static_cast<long>(item.number(-1e9, 1e9)));
        if (values.empty() || values.size() > most) count.fail("count must list from 1 to 1000 numbers");
        return values;
    }
    double first = 1;
    double last = 1;
    if (const std::size_t dots = count.text().find("..="); dots != std::string::npos) {
        first = parse_finite_number(count.text().substr(0, dots)).value_or(1e18);
        last = parse_finite_number(count.text().substr(dots + 3)).value_or(-1e18);
        if (first > last || first < -1e9 || last > 1e9 || last - first >= most)
            count.fail("count must be a range of at most 1000 numbers");
    } else {
        last = count.number(1, most);
    }
    for (auto value = static_cast<long>(first); value <= static_cast<long>(last); ++value) values.push_back(value);
    return values;
}

/// Consecutive values are padded to one width, and others not at all.
std::size_t count_width(const std::vector<long>& values) {
    const auto [least, greatest] = std::ranges::minmax(values);
    if (greatest - least + 1 != std::ssize(values)) return 1;
    return std::max(std::to_string(least).size(), std::to_string(greatest).size());
}

class GeneratorPlan {
public:
    GeneratorPlan(Package& package, IcpcData& data)
        : package_(package), shipped_(data), root_(package.yaml("generators/generators.yaml")) {
        case_total_ = count_numbered(root_);
        add_folder(root_, "", {});
    }

    IcpcData added;
    std::vector<Source> generators;
    std::vector<GeneratorCall> random_calls;
    std::string solution;
    std::vector<std::string> warnings;
    std::vector<std::string> remarks;

private:
    struct Inherited {
        std::string salt;
        const Yaml* solution = nullptr;
    };

    void check_keys(const Yaml& rule) {
        rule.warn_of_unknown_keys(planned_keys, warnings);
        note_unused_keys(rule,
                         "retries match visualizer out interaction in.statement ans.statement in.download ans.download",
                         "it is for BAPCtools", remarks);
    }

    static Inherited inherit(const Yaml& rule, Inherited from) {
        if (!rule.is_map()) return from;
        return {rule["random_salt"].text_or(from.salt), rule["solution"] ? &rule["solution"] : from.solution};
    }

    /// Cases in lists are numbered through the whole plan, and folders within their own list.
    static std::size_t count_numbered(const Yaml& folder) {
        std::size_t total = 0;
        const Yaml& data = folder["data"];
        for (const Yaml& map : data.is_list() ? data.items() : std::vector{data}) {
            for (const Yaml& rule : map.entries())
                total += is_planned_folder(rule) ? count_numbered(rule)
                         : data.is_list()        ? count_values(rule).size()
                                                 : 0;
        }
        return total;
    }

    void add_folder(const Yaml& folder, const std::string& name, Inherited from) {
        check_keys(folder);
        from = inherit(folder, from);
        for (const char* key : {"test_group.yaml", "testdata.yaml"}) {
            if (folder[key]) added.folder_settings.emplace(name, folder[key]);
        }
        const Yaml& data = folder["data"];
        const std::vector<Yaml> maps = data.is_list() ? data.items() : std::vector{data};
        std::size_t folder_total = 0;
        std::size_t folder_number = 0;
        for (const Yaml& map : maps)
            folder_total += static_cast<std::size_t>(std::ranges::count_if(map.entries(), is_planned_folder));
        for (const Yaml& map : maps) {
            for (const Yaml& rule : map.entries()) {
                const std::string& key = rule.key();
                if ((key.empty() && !data.is_list()) || key.size() > 200 || is_litter(key) ||
                    key.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
                    rule.fail(quote(key) + " cannot name a test");
                }
                if (name.empty() && key != "sample" && key != "secret") {
                    case_number_ += is_planned_folder(rule) ? count_numbered(rule) : 0;
                } else if (is_planned_folder(rule)) {
                    if (!rule && !name.empty() && !data.is_list() && !shipped_.cases.contains(path_in(name, key)) &&
                        !ships_tests_in(path_in(name, key)))
                        warnings.push_back(rule.located(quote(key) + " is empty, and makes no test"));
                    add_folder(rule, path_in(name, data.is_list() ? numbered(++folder_number, folder_total, key) : key),
                               from);
                } else {
                    add_cases(rule, name, data.is_list(), inherit(rule, from));
                }
            }
        }
        if (folder["include"] && !ships_tests_in(name))
            folder["include"].unsupported("include, in a group whose data is not shipped,");
    }

    [[nodiscard]] bool ships_tests_in(const std::string& folder) const {
        const auto next = shipped_.cases.lower_bound(folder + "/");
        return next != shipped_.cases.end() && next->first.starts_with(folder + "/");
    }

    std::size_t generator_index(const std::string& name, const Yaml& command) {
        if (const auto known = indexes_.find(name); known != indexes_.end()) return known->second;
        if (const std::vector<std::string> files = root_["generators"][name].words(); !files.empty()) {
            generators.push_back(read_program_files(package_, "generators", files));
        } else if (!name.empty() && package_.kind("generators/" + name) != Package::Kind::Absent) {
            generators.push_back(read_program(package_, "generators/" + name));
        } else {
            command.fail("there is no generator " + quote(name) + " in generators/");
        }
        return indexes_[name] = generators.size() - 1;
    }

    void add_cases(const Yaml& rule, const std::string& folder, bool in_list, const Inherited& from) {
        if (rule.is_map()) check_keys(rule);
        const std::vector<long> counts = count_values(rule);
        const std::size_t width = count_width(counts);
        for (const long count : counts) {
            if (++cases_seen_ > max_package_tests)
                rule.fail(fmt::format("more than {} tests are planned", max_package_tests));
            std::string name = in_list ? numbered(++case_number_, case_total_, rule.key()) : rule.key();
            if (rule.is_map() && rule["count"]) name += fmt::format("-{:0{}}", count, width);
            add_case(rule, path_in(folder, name), count, from);
        }
    }

    /// With {seed} still in it.
    GeneratorCall call_of(const Yaml& command, long count) {
        const std::vector<std::string> words = command_words(command);
        if ((planned_bytes_ += command.text().size() + 32 * words.size()) > 64 * MiB)
            command.fail("the planned commands are over the limit of 64 MiB");
        GeneratorCall call{generator_index(words[0], command)};
        for (std::size_t i = 1; i < words.size(); ++i)
            call.args.push_back(replace_all(words[i], "{count}", std::to_string(count)));
        const std::string line = join(call.args, "\n");
        if (line.find("{seed}") != std::string::npos && random_lines_.emplace(call.generator, line).second)
            random_calls.push_back(call);
        return call;
    }

    void add_case(const Yaml& rule, const std::string& name, long count, const Inherited& from) {
        const Yaml& command = rule.is_map() ? rule["generate"] : rule;
        const bool writes_files = command && command.text().find("{name}") != std::string::npos;
        TestCase test;
        if (command && !writes_files) {
            const std::string line = replace_all(trim(command.text()), "{count}", std::to_string(count));
            const std::uint32_t seed = seed_of(from.salt + (count == 1 ? "" : ":" + std::to_string(count - 1)) + line);
            test.generation = call_of(command, count);
            for (std::string& arg : test.generation->args) arg = replace_all(arg, "{seed}", std::to_string(seed));
        }
        const auto shipped = shipped_.cases.find(name);
        const bool has_input = shipped != shipped_.cases.end() && !shipped->second.input.empty();
        if (!has_input || shipped->second.answer.empty()) use_solution(from.solution);
        if (has_input) return;
        if (writes_files) command.unsupported("a generator that writes to {name}");
        if (rule.is_map() && !add_given_files(rule, name, test)) return;
        if (shipped != shipped_.cases.end()) test.answer = shipped->second.answer;
        if (!added.cases.emplace(name, std::move(test)).second)
            rule.fail("the test " + quote(name) + " is planned twice");
    }

    /// False if the case has no input, and so is only for display.
    bool add_given_files(const Yaml& rule, const std::string& name, TestCase& test) {
        const auto literal = [&](const Yaml& value) {
            const std::string text = value.text_or("");
            if ((planned_bytes_ += text.size()) > 64 * MiB) value.fail("the planned data is over the limit of 64 MiB");
            return text.empty() || text.ends_with('\n') ? text : text + "\n";
        };
        if (rule["copy"]) {
            const std::string& from = rule["copy"].text();
            const std::string base = from.starts_with('/') ? from.substr(1) : "generators/" + from;
            if (!package_.has_file(base + ".in")) rule["copy"].fail("there is no file " + quote(base + ".in"));
            test.input = package_.locate(base + ".in");
            if (package_.has_file(base + ".ans") && !rule["ans"]) test.answer = package_.locate(base + ".ans");
        }
        if (rule["in"]) {
            test.input.clear();
            test.generation.reset();
            test.literal_input = literal(rule["in"]);
        }
        if (rule["ans"]) test.literal_answer = literal(rule["ans"]);
        test.hint = rule["hint"].text_or("");
        if (rule["yaml"]) added.case_settings[name] = rule["yaml"];
        return rule["in"] || rule["copy"] || rule["generate"];
    }

    void use_solution(const Yaml* named) {
        if (named == nullptr) return;
        constexpr std::string_view prefix = "/submissions/";
        const std::string& path = named->text();
        if (!path.starts_with(prefix) || path.find(' ') != std::string::npos)
            named->unsupported("a solution outside /submissions, or with arguments,");
        if (!solution.empty() && solution != path.substr(prefix.size()))
            named->unsupported("more than one solution for the answers");
        solution = path.substr(prefix.size());
    }

    Package& package_;
    const IcpcData& shipped_;
    const Yaml root_;
    std::map<std::string, std::size_t> indexes_;
    std::set<std::pair<std::size_t, std::string>> random_lines_;
    std::size_t case_total_ = 0;
    std::size_t case_number_ = 0;
    std::size_t cases_seen_ = 0;
    std::size_t planned_bytes_ = 0;
};

}  // namespace

std::string add_planned_cases(Package& package, IcpcData& data, Problem& problem) {
    if (!package.has_file("generators/generators.yaml")) return "";
    try {
        GeneratorPlan plan(package, data);
        for (auto& [name, test] : plan.added.cases) data.cases[name] = std::move(test);
        data.folder_settings.merge(plan.added.folder_settings);
        data.case_settings.merge(plan.added.case_settings);
        problem.warnings.insert(problem.warnings.end(), plan.warnings.begin(), plan.warnings.end());
        problem.remarks.insert(problem.remarks.end(), plan.remarks.begin(), plan.remarks.end());
        problem.generators = std::move(plan.generators);
        problem.random_calls = std::move(plan.random_calls);
        return plan.solution;
    } catch (const InputError& error) {
        // The format lets a package that ships its data keep anything in generators/. One written for us means it.
        const bool ships_data = !data.cases.empty() && data.cases.rbegin()->first.starts_with("secret/");
        if (!ships_data || package.has_file("grader.yaml")) throw;
        problem.warnings.push_back(std::string("only the shipped tests are judged: ") + error.what());
        return "";
    }
}

}  // namespace grader
