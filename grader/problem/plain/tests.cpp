#include "grader/problem/plain/tests.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/others/other_judges.hpp"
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

/// X.inp, X.dat, X.txt, X.res, X.in1, I.1, input1.dat and their kin. Other files have such names too.
std::optional<Spelling> rare_spelling_of(std::string_view file) {
    const std::string stem(stem_of(file));
    const std::string extension = lower_extension_of(file).erase(0, 1);
    const std::string letters = extension.substr(0, extension.find_first_of("0123456789"));
    const std::string number = extension.substr(letters.size());
    if (const auto as_text = extension == "dat" ? spelling_of(stem + ".txt") : std::nullopt) return as_text;
    if (const std::string word = to_lower(stem); letters.empty() && !number.empty() && is_one_of(word, "i o"))
        return Spelling{number, word == "i" ? Side::Input : Side::Answer, word + "."};
    const bool input = is_one_of(letters, number.empty() ? "inp dat data txt" : "i in inp dat");
    if (!input && !is_one_of(letters, number.empty() ? "res rez ou oup" : "o ou out ans ok")) return std::nullopt;
    return Spelling{number.empty() ? stem : stem + "." + number, input ? Side::Input : Side::Answer, letters};
}

/// What the names of an input and its answer share even if they were spelt apart: in the case of their letters, as
/// input1.in and output1.out, or as input/1.dat and output/1.ans.
std::string loose_test_name(std::string_view name) {
    std::string file = to_lower(name_of(name));
    if (is_one_of(extension_of(file), ".inp .dat .res")) file = std::string(stem_of(file));
    if (file.starts_with("out")) file.replace(0, 3, "in");
    return path_in(folder_of(name), file);
}

class PlainScan {
public:
    explicit PlainScan(Package& package) : package_(package) {}

    std::map<std::string, PlainTest> tests;
    std::vector<std::string> others;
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
            } else {
                others.push_back(path);
                if (std::optional<Spelling> rare = rare_spelling_of(entry.name)) {
                    rare->name = path_in(prefix, rare->name);
                    rare_.emplace_back(std::move(*rare), path);
                }
            }
        }
    }

    /// A rare spelling is in use once it completes a test. Any text file may be a note, so each needs its partner.
    void add_rare() {
        std::set<std::pair<std::string, Side>> usual;
        for (const auto& [name, test] : tests) {
            if (!test.input.empty()) usual.emplace(to_lower(name), Side::Input);
            if (!test.answer.empty()) usual.emplace(to_lower(name), Side::Answer);
        }
        std::erase_if(rare_, [&](const auto& file) {
            return usual.contains({to_lower(file.first.name), file.first.side});
        });
        auto all = usual;
        for (const auto& [spelling, path] : rare_) all.emplace(to_lower(spelling.name), spelling.side);
        const auto paired = [&](const Spelling& spelling) {
            return all.contains({to_lower(spelling.name), spelling.side == Side::Input ? Side::Answer : Side::Input});
        };
        std::set<std::string> in_use;
        if (tests.empty()) in_use.insert("inp");
        for (const auto& [spelling, path] : rare_) {
            if (paired(spelling) && spelling.word != "txt") in_use.insert(spelling.word);
        }
        for (const auto& [spelling, path] : rare_) {
            if (paired(spelling) || in_use.contains(spelling.word)) add(spelling.name, spelling.side, path, "");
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

    void pair_loosely() {
        std::map<std::string, PlainTest*> unanswered;
        for (auto& [name, test] : tests) {
            if (test.answer.empty()) unanswered.emplace(loose_test_name(name), &test);
        }
        for (auto at = tests.begin(); at != tests.end();) {
            const auto partner =
                at->second.input.empty() ? unanswered.find(loose_test_name(at->first)) : unanswered.end();
            if (partner == unanswered.end()) {
                ++at;
                continue;
            }
            partner->second->answer = at->second.answer;
            unanswered.erase(partner);
            at = tests.erase(at);
        }
    }

private:
    /// A compiler's a.out, unless there is a test called "a".
    bool is_default_executable(const std::string& folder, const std::string& name) {
        return name == "a.out" && std::ranges::none_of(package_.list(folder), [](const Package::Entry& entry) {
                   return is_one_of(to_lower(entry.name), "a.in a.inp");
               });
    }

    static bool marks_problem(const std::string& name) {
        return name == "problem.yaml" || name == "problem.xml" || name == "grader.yaml" || name == "metadata.yaml" ||
               name == "init.yml" || name.starts_with("correct_");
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
    std::vector<std::pair<Spelling, std::string>> rare_;
};

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
    std::string spaced;
    for (const char c : name) {
        if (c >= 'A' && c <= 'Z' && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
        spaced += is_letter(c) || (c & 0x80) != 0 ? c : ' ';
    }
    return split_words(to_lower(spaced));
}

bool is_sample_name(std::string_view name) {
    bool sample = false;
    for (const std::string& word : words_of_name(name)) {
        if (is_one_of(word, "counter secret hidden private no non not")) return false;
        sample = sample || is_one_of(word, "sample samples example examples");
    }
    return sample;
}

PlainFiles find_plain_tests(Package& package, const std::string& folder) {
    PlainScan scan(package);
    scan.scan(folder, "", std::nullopt, 0);
    if (!scan.inner_problem.empty()) {
        package.fail(
            "", "is not a problem, but holds one in " + quote(folder_of(scan.inner_problem)) + "; name that folder");
    }
    scan.add_numbered();
    scan.add_rare();
    scan.drop_scratch_files();
    scan.pair_loosely();
    std::vector<PlainTest> tests;
    for (auto& [name, test] : scan.tests) tests.push_back(std::move(test));
    std::ranges::sort(tests, natural_less, &PlainTest::name);
    std::stable_partition(tests.begin(), tests.end(), [](const PlainTest& test) { return is_sample_name(test.name); });
    return {std::move(tests), std::move(scan.others)};
}

bool has_plain_tests(Package& package) {
    PlainScan scan(package);
    scan.scan("", "", std::nullopt, 0);
    if (scan.tests.empty()) scan.add_rare();
    return scan.inner_problem.empty() && !scan.tests.empty();
}

bool is_one_plain_problem(Package& package, std::string_view name) {
    if (!has_plain_tests(package)) return false;
    const std::vector<PlainTest> tests = find_plain_tests(package, "").tests;
    const auto at_top = [](const PlainTest& test) { return !test.answer.empty() && folder_of(test.answer).empty(); };
    const auto in_test_folder = [&](const PlainTest& test) {
        const std::vector<std::string> words = words_of_name(test.input.substr(0, test.input.find('/')));
        return folder_of(test.input).empty() || to_lower(stem_of(test.input)) == to_lower(name) ||
               (!words.empty() && is_one_of(words[0],
                                            "test tests testcase testcases testdata data case cases in input inputs "
                                            "sample samples example examples secret subtask"));
    };
    return std::ranges::any_of(tests, at_top) || std::ranges::all_of(tests, in_test_folder);
}

}  // namespace grader
