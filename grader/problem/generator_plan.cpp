// generators/generators.yaml, as BAPCtools defines it.
#include <fmt/core.h>
#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <set>

#include "grader/base/text.hpp"
#include "grader/problem/icpc.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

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

std::string padded_number(std::size_t number, std::size_t greatest) {
    return fmt::format("{:0{}}", number, std::to_string(greatest).size());
}

bool is_planned_folder(const Yaml& rule) {
    if (!rule.is_map()) return !rule;
    return std::ranges::none_of(
        std::array{"generate", "copy", "in", "ans", "interaction", "in.statement"},
        [&](const char* key) { return std::ranges::find(rule.entries(), key, &Yaml::key) != rule.entries().end(); });
}

/// The values that `count` gives to {count}.
std::vector<std::string> count_values(const Yaml& count) {
    if (count.is_list()) return count.words();
    double first = 1;
    double last = 1;
    if (const std::size_t dots = count.text_or("").find("..="); dots != std::string::npos) {
        first = parse_finite_number(count.text().substr(0, dots)).value_or(1e18);
        last = parse_finite_number(count.text().substr(dots + 3)).value_or(-1e18);
        if (first > last || first < -1e9 || last > 1e9 || last - first >= 1000)
            count.fail("count must be a range of at most 1000 numbers");
    } else {
        last = count.number_or(1, 1, 1000);
    }
    std::vector<std::string> values;
    for (auto i = static_cast<long>(first); i <= static_cast<long>(last); ++i) values.push_back(std::to_string(i));
    return values;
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

private:
    struct Inherited {
        std::string salt;
        const Yaml* solution = nullptr;
    };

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
                total += is_planned_folder(rule) ? count_numbered(rule) : data.is_list() ? 1 : 0;
        }
        return total;
    }

    void add_folder(const Yaml& folder, const std::string& name, Inherited from) {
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
                const bool inner = is_planned_folder(rule);
                std::string key = rule.key();
                if (data.is_list()) {
                    key = (inner ? padded_number(++folder_number, folder_total)
                                 : padded_number(++case_number_, case_total_)) +
                          (key.empty() ? "" : "-") + key;
                }
                if (key.empty() || key.size() > 200 || is_litter(key) ||
                    key.find_first_of(std::string_view("/\0", 2)) != std::string::npos)
                    rule.fail(quote(key) + " cannot name a test");
                if (name.empty() && key != "sample" && key != "secret") continue;
                if (inner)
                    add_folder(rule, path_in(name, key), from);
                else
                    add_cases(rule, path_in(name, key), inherit(rule, from));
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

    void add_cases(const Yaml& rule, const std::string& name, const Inherited& from) {
        const Yaml& command = rule.is_map() ? rule["generate"] : rule;
        const std::vector<std::string> counts = count_values(rule.is_map() ? rule["count"] : Yaml());
        const std::vector<std::string> words = command ? command_words(command) : std::vector<std::string>();
        const bool writes_files = command && command.text().find("{name}") != std::string::npos;
        for (std::size_t i = 0; i < counts.size(); ++i) {
            if (++cases_seen_ > max_package_tests)
                rule.fail(fmt::format("more than {} tests are planned", max_package_tests));
            const std::string whole = counts.size() == 1 ? name : name + "-" + padded_number(i + 1, counts.size());
            GeneratorCall call;
            if (command && !writes_files) {
                call.generator = generator_index(words[0], command);
                for (std::size_t k = 1; k < words.size(); ++k)
                    call.args.push_back(replace_all(words[k], "{count}", counts[i]));
                const std::string line = join(call.args, "\n");
                if ((argument_bytes_ += line.size() + 32 * words.size()) > 64 * MiB)
                    command.fail("the planned commands are over the limit of 64 MiB");
                if (line.find("{seed}") != std::string::npos && random_lines_.emplace(call.generator, line).second)
                    random_calls.push_back(call);
            }
            const auto shipped = shipped_.cases.find(whole);
            const bool has_input = shipped != shipped_.cases.end() && !shipped->second.input.empty();
            if (!has_input || shipped->second.answer.empty()) use_solution(from.solution);
            if (has_input) continue;
            if (writes_files) command.unsupported("a generator that writes to {name}");
            TestCase test;
            if (command) {
                const std::string seed = std::to_string(
                    seed_of(from.salt + (i == 0 ? "" : ":" + std::to_string(i)) + std::string(trim(command.text()))));
                for (std::string& arg : call.args) arg = replace_all(arg, "{seed}", seed);
                test.generation = std::move(call);
            }
            if (rule.is_map() && !add_given_files(rule, whole, test)) continue;
            if (shipped != shipped_.cases.end()) test.answer = shipped->second.answer;
            if (!added.cases.emplace(whole, std::move(test)).second)
                rule.fail("the test " + quote(whole) + " is planned twice");
        }
    }

    /// False if the case has no input, and so is only for display.
    bool add_given_files(const Yaml& rule, const std::string& name, TestCase& test) {
        const auto literal = [&](const Yaml& value) {
            const std::string text = value.text_or("");
            if ((argument_bytes_ += text.size()) > 64 * MiB) value.fail("the planned data is over the limit of 64 MiB");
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
    std::size_t argument_bytes_ = 0;
};

}  // namespace

std::string add_planned_cases(Package& package, IcpcData& data, Problem& problem) {
    if (!package.has_file("generators/generators.yaml")) return "";
    try {
        GeneratorPlan plan(package, data);
        for (auto& [name, test] : plan.added.cases) data.cases[name] = std::move(test);
        data.folder_settings.merge(plan.added.folder_settings);
        data.case_settings.merge(plan.added.case_settings);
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
