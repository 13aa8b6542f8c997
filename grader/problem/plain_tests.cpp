#include "grader/problem/plain_tests.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

constexpr int max_plain_depth = 3;

/// The name for input.txt with output.txt.
constexpr std::string_view unnumbered_test = "(only)";

enum class Side { Input, Answer };

std::optional<Side> side_named(std::string_view word) {
    static constexpr std::array<std::string_view, 11> answers = {"ans", "answer", "answers", "expected", "exp",    "a",
                                                                 "ok",  "sol",    "out",     "output",   "outputs"};
    const std::string lower = to_lower(word);
    if (lower == "in" || lower == "input" || lower == "inputs") return Side::Input;
    return std::ranges::find(answers, lower) == answers.end() ? std::nullopt : std::optional(Side::Answer);
}

struct Spelling {
    std::string name;
    Side side;
    std::string word;  ///< What showed the side.
};

std::string_view without_separators(std::string_view text) {
    while (!text.empty() && std::string_view("._- ").find(text.front()) != std::string_view::npos)
        text.remove_prefix(1);
    return text;
}

/// X.in, p.in.N, X_in.txt, inputN.txt and inN, and the same for answers.
std::optional<Spelling> spelling_of(std::string_view file) {
    if (is_program_file(file)) return std::nullopt;
    const bool text = to_lower(extension_of(file)) == ".txt";
    if (text) file = stem_of(file);
    if (const std::size_t cut = file.find_last_of(text ? "._-" : "."); cut != std::string_view::npos) {
        const std::string word(file.substr(cut + 1));
        if (const auto side = side_named(word); side && !(text && word.size() == 1))
            return Spelling{std::string(file.substr(0, cut)), *side, word};
        const std::string_view inner = extension_of(stem_of(file));
        if (!inner.empty() && !word.empty() && is_digit(word[0])) {
            if (const auto side = side_named(inner.substr(1))) {
                return Spelling{std::string(stem_of(stem_of(file))) + "." + word, *side, std::string(inner.substr(1))};
            }
        }
    }
    const std::string word(file.substr(0, file.find_first_of("0123456789._- ")));
    const std::string_view rest = without_separators(file.substr(word.size()));
    const auto side = word.size() > 1 ? side_named(word) : std::nullopt;
    if (!side || (!text && (rest.empty() || !is_digit(rest[0]) || !extension_of(rest).empty()))) return std::nullopt;
    return Spelling{std::string(rest.empty() ? unnumbered_test : rest), *side, word};
}

class PlainScan {
public:
    explicit PlainScan(Package& package) : package_(package) {}

    std::map<std::string, PlainTest> tests;
    std::string inner_problem;  ///< A file that shows a subfolder to be a problem of its own; it ends the scan.

    /// `side` is set within a folder such as input/, which adds nothing to its tests' names.
    void scan(const std::string& folder, const std::string& prefix, std::optional<Side> side, int depth) {
        for (const Package::Entry& entry : package_.list(folder)) {
            const std::string path = path_in(folder, entry.name);
            if (depth > 0 && marks_problem(entry.name)) inner_problem = path;
            if (!inner_problem.empty()) return;
            if (is_litter(entry.name) || is_default_executable(folder, entry.name)) continue;
            if (entry.kind == Package::Kind::Folder) {
                if (depth < max_plain_depth && !is_program_folder(entry.name)) {
                    const auto inner =
                        entry.name.size() > 1 && entry.name != "sol" ? side_named(entry.name) : std::nullopt;
                    scan(path, inner ? prefix : path_in(prefix, entry.name), inner ? inner : side, depth + 1);
                }
            } else if (const std::optional<Spelling> spelling = spelling_of(entry.name)) {
                add(path_in(prefix, spelling->name), spelling->side, path, spelling->word);
            } else if (side && !is_program_file(entry.name) && !to_lower(entry.name).starts_with("readme")) {
                const bool text = to_lower(extension_of(entry.name)) == ".txt";
                add(path_in(prefix, text ? stem_of(entry.name) : entry.name), *side, path, "");
            } else if (std::ranges::all_of(entry.name, is_digit) ||
                       package_.peek(path + ".a") != Package::Kind::Absent) {
                numbered_.emplace_back(path_in(prefix, entry.name), path);
            }
        }
    }

    /// A file named by a bare number may be a compiled program: it is an input only if some answer needs one, or if
    /// nothing else is.
    void add_numbered() {
        const bool in_use = tests.empty() || std::ranges::any_of(numbered_, [&](const auto& file) {
                                const auto test = tests.find(file.first);
                                return test != tests.end() && test->second.input.empty();
                            });
        for (const auto& [name, path] : numbered_) {
            if (in_use && tests[name].input.empty()) add(name, Side::Input, path, "");
        }
    }

    /// Beside other tests, input.txt and output.txt are someone's scratch files.
    void drop_scratch_files() {
        const auto unnumbered = [](const auto& test) { return name_of(test.first) == unnumbered_test; };
        const auto at_top = tests.find(std::string(unnumbered_test));
        if (at_top != tests.end() && tests.size() > 1) tests.erase(at_top);
        for (auto& test : tests) {
            // In a subfolder they are a test that the folder names.
            if (unnumbered(test)) test.second.name = test.first == unnumbered_test ? "1" : folder_of(test.first);
        }
    }

    /// Pairs input1.in with output1.out.
    void pair_across_prefixes() {
        for (auto at = tests.begin(); at != tests.end();) {
            const std::string_view name = name_of(at->first);
            const std::size_t length = name.starts_with("output") ? 6 : name.starts_with("out") ? 3 : 0;
            const auto partner = tests.find(
                path_in(folder_of(at->first), (length == 6 ? "input" : "in") + std::string(name.substr(length))));
            if (length == 0 || !at->second.input.empty() || partner == tests.end() || !partner->second.answer.empty()) {
                ++at;
                continue;
            }
            partner->second.answer = at->second.answer;
            at = tests.erase(at);
        }
    }

private:
    /// A compiler's a.out, unless there is a test called "a".
    bool is_default_executable(const std::string& folder, const std::string& name) {
        return name == "a.out" && package_.peek(path_in(folder, "a.in")) == Package::Kind::Absent;
    }

    static bool marks_problem(const std::string& name) {
        return name == "problem.yaml" || name == "problem.xml" || name == "grader.yaml" || name == "metadata.yaml" ||
               name.starts_with("correct_");
    }

    static bool is_program_folder(const std::string& name) {
        return name == "solutions" || name == "submissions" || name == "node_modules" || name == "build" ||
               name.starts_with("cmake-build-");
    }

    void add(const std::string& name, Side side, const std::string& path, const std::string& word) {
        PlainTest& test = tests[name];
        test.name = name;
        std::string& place = side == Side::Input ? test.input : test.answer;
        // Beside another answer, X.out is what some program printed.
        const bool printed = to_lower(word).starts_with("out");
        if (!place.empty() && side == Side::Answer && printed != printed_[name]) {
            if (printed) return;
        } else if (!place.empty()) {
            package_.fail(path, "belongs to the same test as " + printable_line(place) + "; remove one of them");
        }
        if (side == Side::Answer) printed_[name] = printed;
        place = path;
    }

    Package& package_;
    std::map<std::string, bool> printed_;
    std::vector<std::pair<std::string, std::string>> numbered_;
};

}  // namespace

bool is_sample_name(std::string_view name) {
    const std::string lower = to_lower(name);
    return lower.find("sample") != std::string::npos || lower.find("example") != std::string::npos;
}

std::vector<PlainTest> find_plain_tests(Package& package) {
    PlainScan scan(package);
    scan.scan("", "", std::nullopt, 0);
    if (!scan.inner_problem.empty()) {
        package.fail(
            "", "is not a problem, but holds one in " + quote(folder_of(scan.inner_problem)) + "; name that folder");
    }
    scan.add_numbered();
    scan.drop_scratch_files();
    scan.pair_across_prefixes();
    std::vector<PlainTest> tests;
    for (auto& [name, test] : scan.tests) tests.push_back(std::move(test));
    std::ranges::sort(tests, natural_less, &PlainTest::name);
    std::stable_partition(tests.begin(), tests.end(), [](const PlainTest& test) { return is_sample_name(test.name); });
    return tests;
}

bool has_plain_tests(Package& package) {
    PlainScan scan(package);
    scan.scan("", "", std::nullopt, 0);
    return scan.inner_problem.empty() && !scan.tests.empty();
}

}  // namespace grader
