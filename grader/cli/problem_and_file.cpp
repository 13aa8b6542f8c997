#include "grader/cli/problem_and_file.hpp"

#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/neighbours.hpp"
#include "grader/model/solution_path.hpp"

namespace grader {

void ProblemAndFile::declare(Arguments& arguments) {
    arguments.operand("PROBLEM", first_, false,
                      "An id, or the path of a folder or archive (default: read from FILE's path)");
    arguments.operand("FILE", second_, false, "A source file, a folder of them, or a native executable");
    arguments.option("--lang", "ID", language_, "The language, such as cpp20 or pypy3 (default: from the file)");
    encoding_.declare(arguments);
}

std::string ProblemAndFile::problem(const Catalog& catalog) const {
    if (second_.empty()) return problem_of_lone_operand(catalog.id_in_path(first_));
    std::error_code ignored;
    if (fs::is_regular_file(first_, ignored) && !is_archive_name(first_) && !catalog.contains(first_) &&
        (catalog.contains(second_) || fs::is_directory(second_, ignored))) {
        throw InputError("usage", "the problem " + quote(second_) + " goes before the file " + quote(first_));
    }
    return first_;
}

std::string ProblemAndFile::problem(DaemonClient& daemon) const {
    if (second_.empty()) return problem_of_lone_operand(daemon.first_known_problem(ids_suggested_by(first_)));
    if (first_.starts_with('.') || first_.starts_with('/')) {
        throw InputError("unknown_problem", "a daemon knows its problems by id, not by a path such as " +
                                                quote(first_) + "; 'grader problems --server URL' lists them");
    }
    return first_;
}

std::string ProblemAndFile::problem_of_lone_operand(const std::optional<std::string>& shown) const {
    if (first_.empty()) throw InputError("usage", "name a problem and then a file, such as: 1103 my.cpp");
    if (std::error_code ignored; shown && ("/" + *shown).ends_with("/" + first_) && !fs::exists(first_, ignored)) {
        throw InputError("usage", "name the file to judge after the problem " + quote(first_));
    }
    return problem_shown_by(first_, shown);
}

Source ProblemAndFile::read() const {
    Source source = read_source(file());
    source.language = language_;
    source.encoding = encoding();
    add_neighbours(source, file(), Languages::load());
    return source;
}

std::string ProblemAndFile::as_typed() const {
    std::string words = language_.empty() ? "" : "--lang " + word_to_paste(language_) + " ";
    if (first_.starts_with('-') || second_.starts_with('-')) words += "-- ";
    return words + word_to_paste(first_) + (second_.empty() ? "" : " " + word_to_paste(second_));
}

fs::path folder_of_source(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) ? path : path.parent_path();
}

std::string problem_shown_by(const fs::path& path, const std::optional<std::string>& shown) {
    const std::string whole = whole_path_of(path);
    const std::optional<FiledSolution> filed = filed_solution(whole);
    const std::string_view site = other_site_in(whole);
    const auto refuse = [&](const std::string& cause) {
        return InputError("unknown_problem", "the path " + quote(path.native()) + cause);
    };
    if (!site.empty() && (!shown || is_baekjoon_id(*shown)))
        throw refuse(" is for " + std::string(site) +
                     ", whose numbers are not Baekjoon's; name the problem before the file");
    if (shown) return *shown;
    if (!filed) throw refuse(" shows no problem; name the problem before the file");
    throw refuse(" is for problem " + std::string(filed->number) +
                 ", which is not on the problem path; add its folder with --problems or GRADER_PROBLEMS");
}

std::string flags_to_repeat(const Invocation& invocation) {
    std::string words;
    for (const auto& [name, value] : invocation.flags) {
        for (const char* shared :
             {"--problems", "--time", "--memory", "--output-limit", "--isolation", "--ignore-case", "--case-sensitive",
              "--space-sensitive", "--tolerance", "--absolute-tolerance", "--relative-tolerance", "--encoding",
              "--checker", "--input-file", "--output-file", "--tests", "--reference", "--no-large-tests"}) {
            if (name == shared) words += name + " " + (value ? word_to_paste(*value) + " " : "");
        }
    }
    return words;
}

}  // namespace grader
