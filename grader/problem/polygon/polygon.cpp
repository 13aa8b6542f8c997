// A package of the Polygon system, described by its problem.xml.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/polygon/scoring.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/settings.hpp"
#include "grader/problem/solutions.hpp"

namespace grader {
namespace {

constexpr std::size_t most_spare_references = 8;

std::string language_code(const std::string& name) {
    static const std::map<std::string, std::string> codes = {
        {"english", "en"},   {"russian", "ru"},    {"chinese", "zh"}, {"korean", "ko"},     {"japanese", "ja"},
        {"spanish", "es"},   {"french", "fr"},     {"german", "de"},  {"portuguese", "pt"}, {"polish", "pl"},
        {"ukrainian", "uk"}, {"vietnamese", "vi"}, {"italian", "it"}};
    const auto found = codes.find(name);
    return found == codes.end() ? name : found->second;
}

std::string name_in_xml(const XmlFile& xml) {
    const pugi::xml_node names = xml.root().child("names");
    const pugi::xml_node english = names.find_child_by_attribute("name", "language", "english");
    return (english.empty() ? names.child("name") : english).attribute("value").value();
}

/// The final verdicts that a tag allows; none for a solution that is not to be run.
std::vector<Verdict> verdicts_of_tag(std::string_view tag) {
    using enum Verdict;
    if (tag == "main" || tag == "accepted") return {AC};
    if (tag == "wrong-answer" || tag == "presentation-error") return {WA};
    if (tag == "time-limit-exceeded") return {TLE};
    if (tag == "memory-limit-exceeded") return {MLE};
    if (tag == "time-limit-exceeded-or-accepted") return {AC, TLE};
    if (tag == "time-limit-exceeded-or-memory-limit-exceeded") return {TLE, MLE};
    if (tag == "rejected") return {WA, TLE, RTE};
    if (tag == "failed") return {JE};
    return {};
}

class PolygonReader {
public:
    PolygonReader(Package& package, Problem& problem)
        : package_(package), problem_(problem), xml_(package, "problem.xml") {}

    void read() {
        const pugi::xml_node judging = xml_.required(xml_.root(), "judging");
        const pugi::xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
        if (!testset) xml_.fail(judging, "there is no <testset name=\"tests\">");
        refuse_other_rules(judging);
        problem_.limits.cpu =
            Duration(static_cast<std::int64_t>(1000 * xml_.child_number(testset, "time-limit", 1, 3'600'000)));
        problem_.limits.memory =
            static_cast<std::uint64_t>(xml_.child_number(testset, "memory-limit", MiB, 1024 * GiB));
        problem_.output_limit_stated = false;
        read_settings(package_, problem_, "");
        read_texts();
        const bool from_user = problem_.reference.has_value();
        read_assets(xml_.root().child("assets"));
        problem_.input_file = file_name(judging, "input-file", "stdin");
        problem_.output_file = file_name(judging, "output-file", "stdout");
        read_tests(testset);
        read_shown_examples();
        if (!from_user && std::ranges::any_of(problem_.tests, &fs::path::empty, &TestCase::answer)) {
            problem_.spare_references = accepted_sources(problem_, most_spare_references);
            std::erase_if(problem_.spare_references,
                          [&](const Source& source) { return source == problem_.reference; });
        }
        note_unused_parts(judging);
        if (!testset.child("tests").child("test").empty()) problem_.scoring = read_polygon_scoring(xml_, testset);
    }

private:
    /// Empty for the standard stream.
    [[nodiscard]] std::string file_name(pugi::xml_node judging, const char* attribute,
                                        std::string_view standard) const {
        const std::string name(trim(judging.attribute(attribute).value()));
        if (name.empty() || name == standard) return "";
        if (name.size() > 255 || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)
            xml_.fail(judging, fmt::format("{} must be a plain file name, not {}", attribute, quote(name)));
        if (problem_.interactor) xml_.unsupported(judging, "interaction through the file " + quote(name));
        return name;
    }

    void note_unused_parts(pugi::xml_node judging) {
        const std::string file = package_.shown("problem.xml");
        for (const pugi::xml_node testset : judging.children("testset")) {
            if (const std::string_view name = testset.attribute("name").value(); name != "tests")
                problem_.remarks.push_back(fmt::format("{}: the testset {} is not judged", file, quote(name)));
        }
        for (const pugi::xml_node asset : xml_.root().child("assets").children()) {
            const std::string name = asset.name();
            if (!name.empty() && key_fault(name, "checker interactor validators solutions"))
                problem_.warnings.push_back(fmt::format("{}: the asset {} is ignored", file, quote(name)));
            const pugi::xml_node owner = name == "validators" ? asset.child("validator") : asset;
            if (owner.child("testset").child("test-count").text().as_int() > 0)
                problem_.remarks.push_back(
                    fmt::format("{}: the tests of the {} are not run", file, printable_line(owner.name())));
        }
    }

    void refuse_other_rules(pugi::xml_node judging) const {
        if (judging.attribute("run-count").as_int(1) != 1)
            xml_.unsupported(judging, "running a solution twice (run-count)");
        for (const pugi::xml_node file : xml_.root().child("files").child("resources").children("file")) {
            if (!file.child("assets").find_child_by_attribute("asset", "name", "solution").empty()) {
                xml_.unsupported(file, "a grader that is compiled with the solution");
            }
        }
    }

    void read_texts() {
        problem_.name = name_in_xml(xml_);
        for (const pugi::xml_node name : xml_.root().child("names").children("name")) {
            problem_.credits.names[language_code(name.attribute("language").value())] = name.attribute("value").value();
        }
        for (const pugi::xml_node statement : xml_.root().child("statements").children("statement")) {
            const std::string_view path = statement.attribute("path").value();
            const std::string_view extension = extension_of(path);
            if ((extension != ".tex" && extension != ".html" && extension != ".pdf") || !package_.has_file(path))
                continue;
            problem_.statements.push_back({language_code(statement.attribute("language").value()),
                                           std::string(extension.substr(1)), package_.locate(path)});
        }
    }

    /// Beside a statement lie its examples as the setter wants them shown, also those whose tests are generated.
    void read_shown_examples() {
        const std::string_view statement = xml_.root().child("statements").child("statement").attribute("path").value();
        if (!statement.ends_with(".tex") || !package_.has_file(statement)) return;
        for (const TestCase& test : problem_.tests) {
            if (!test.sample) continue;
            const std::string input =
                path_in(folder_of(statement), fmt::format("example.{:02}", problem_.shown_examples.size() + 1));
            if (package_.peek(input) != Package::Kind::File || package_.peek(input + ".a") != Package::Kind::File)
                return;
            problem_.shown_examples.push_back({test.name, package_.locate(input), package_.locate(input + ".a")});
        }
    }

    [[nodiscard]] std::string source_path(pugi::xml_node owner) const {
        const pugi::xml_node source = xml_.required(owner, "source");
        const std::string path = source.attribute("path").value();
        if (!package_.has_file(path)) xml_.fail(source, quote(path) + " is not in the package");
        return path;
    }

    [[nodiscard]] Source program(pugi::xml_node owner) const {
        Source source = read_program(package_, source_path(owner), "files");
        source.language = language_from_tag(owner.child("source").attribute("type").value());
        return source;
    }

    void read_assets(pugi::xml_node assets) {
        if (const pugi::xml_node checker = assets.child("checker")) {
            const std::string_view type = checker.attribute("type").as_string("testlib");
            if (type != "testlib") xml_.unsupported(checker, "a checker of the type " + quote(type));
            problem_.checkers.push_back({program(checker), Protocol::Testlib});
        }
        if (const pugi::xml_node interactor = assets.child("interactor"))
            problem_.interactor = {program(interactor), Protocol::Testlib};
        for (const pugi::xml_node validator : assets.child("validators").children("validator")) {
            add_validator(problem_, package_, source_path(validator), Protocol::Testlib, "files");
        }
        for (const pugi::xml_node entry : assets.child("solutions").children("solution")) read_solution_entry(entry);
        if (!problem_.reference) problem_.reference = first_accepted_source(problem_);
    }

    void read_solution_entry(pugi::xml_node entry) {
        const std::string_view tag = entry.attribute("tag").value();
        const std::string path = entry.child("source").attribute("path").value();
        const std::vector<Verdict> verdicts = verdicts_of_tag(tag);
        if (verdicts.empty() || !package_.has_file(path)) {
            problem_.remarks.push_back(fmt::format("{} is left out: {}", package_.shown(path),
                                                   verdicts.empty() ? "its tag is " + quote(tag) : "it is missing"));
            return;
        }
        Solution& solution = problem_.solutions.emplace_back(solution_at(package_, path, path, verdicts));
        const std::string language = language_from_tag(entry.child("source").attribute("type").value());
        if (!language.empty()) solution.language = language;
        if (tag == "main" && !problem_.reference) problem_.reference = read_solution(problem_, solution);
    }

    /// Fills in a pattern such as "tests/%02d".
    [[nodiscard]] std::string test_path(pugi::xml_node pattern, std::size_t number) const {
        const std::string_view text = pattern.child_value();
        const std::size_t start = text.find('%');
        const std::size_t end =
            start == std::string_view::npos ? start : text.find_first_not_of("0123456789", start + 1);
        if (end == std::string_view::npos || text[end] != 'd' || end - start > 3 || text.size() > 1024) {
            xml_.fail(pattern, quote(text) + " is not a pattern such as tests/%02d");
        }
        const int width = text[end - 1] == '%' ? 1 : std::max(1, text[end - 1] - '0');
        return fmt::format("{}{:0{}}{}", text.substr(0, start), number, width, text.substr(end + 1));
    }

    /// Nothing if the package has no generator of that name.
    std::optional<GeneratorCall> call_of(std::string_view command) {
        std::vector<std::string> words = split_words(command);
        if (words.empty()) return std::nullopt;
        const std::string name(stem_of(words[0]));
        if (generators_.empty()) {
            for (const pugi::xml_node executable :
                 xml_.root().child("files").child("executables").children("executable")) {
                generators_[std::string(stem_of(executable.child("source").attribute("path").value()))].first =
                    executable;
            }
        }
        const auto found = generators_.find(name);
        if (found == generators_.end()) return std::nullopt;
        auto& [executable, index] = found->second;
        if (!package_.has_file(executable.child("source").attribute("path").value())) return std::nullopt;
        if (!index) {
            problem_.generators.push_back(program(executable));
            index = problem_.generators.size() - 1;
        }
        words.erase(words.begin());
        return GeneratorCall{*index, words};
    }

    void read_test(pugi::xml_node testset, pugi::xml_node entry) {
        const std::size_t number = problem_.tests.size() + 1;
        const std::string input = test_path(xml_.required(testset, "input-path-pattern"), number);
        const std::string answer = test_path(xml_.required(testset, "answer-path-pattern"), number);
        const pugi::xml_node place = entry.empty() ? testset : entry;
        TestCase test{std::string(name_of(input)), entry.attribute("sample").as_bool()};
        const bool prints_input = entry.attribute("from-file").empty();
        std::optional<GeneratorCall> call = prints_input ? call_of(entry.attribute("cmd").value()) : std::nullopt;
        if (package_.has_file(input))
            test.input = package_.locate(input);
        else if (call)
            test.generation = call;
        else if (!prints_input)
            xml_.unsupported(place, "a generator that writes several tests, outside a full package,");
        else
            xml_.fail(place, quote(input) + " is not in the package, and no generator there makes it");

        if (package_.has_file(answer))
            test.answer = package_.locate(answer);
        else if (problem_.interactor)
            xml_.unsupported(place, "an interactive problem without answers, outside a full package,");
        else if (!problem_.reference)
            xml_.fail(place, quote(answer) + " is not in the package, and there is no main solution to make it");

        if (const std::string group = entry.attribute("group").value(); !group.empty()) {
            test.validator_args.assign(problem_.validators.size(), {"--testset", "tests", "--group", group});
        }
        problem_.tests.push_back(std::move(test));
        if (call && commands_.emplace(entry.attribute("cmd").value()).second) {
            call->args.emplace_back("{seed}");  // testlib seeds itself from all the arguments.
            problem_.random_calls.push_back(std::move(*call));
        }
    }

    void read_tests(pugi::xml_node testset) {
        const auto count = static_cast<std::size_t>(xml_.child_number(testset, "test-count", 1, max_package_tests));
        const auto entries = testset.child("tests").children("test");
        const auto listed = static_cast<std::size_t>(std::distance(entries.begin(), entries.end()));
        if (listed != 0 && listed != count)
            xml_.fail(testset.child("test-count"),
                      fmt::format("test-count is {}, but {} tests are listed", count, listed));
        for (pugi::xml_node entry = testset.child("tests").child("test"); problem_.tests.size() < count;
             entry = entry.next_sibling("test")) {
            read_test(testset, entry);
        }
    }

    Package& package_;
    Problem& problem_;
    const XmlFile xml_;
    std::map<std::string, std::pair<pugi::xml_node, std::optional<std::size_t>>> generators_;
    std::set<std::string> commands_;
};

}  // namespace

std::vector<std::string> polygon_names(Package& package) {
    const XmlFile xml(package, "problem.xml");
    std::vector<std::string> names{name_in_xml(xml)};
    for (const pugi::xml_node name : xml.root().child("names").children("name"))
        names.emplace_back(name.attribute("value").value());
    return names;
}

void read_polygon(Package& package, Problem& problem) {
    PolygonReader(package, problem).read();
}

}  // namespace grader
