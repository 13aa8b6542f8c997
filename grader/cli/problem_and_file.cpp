#include "grader/cli/problem_and_file.hpp"

#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/neighbours.hpp"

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
    if (shown) return *shown;
    throw InputError("unknown_problem",
                     "the path " + quote(first_) + " shows no problem; name the problem before the file");
}

Source ProblemAndFile::read() const {
    Source source = read_source(file());
    source.language = language_;
    source.encoding = encoding();
    add_neighbours(source, file(), Languages::load());
    return source;
}

std::string ProblemAndFile::as_typed() const {
    std::string words = language_.empty() ? "" : "--lang " + shell_word(language_) + " ";
    if (first_.starts_with('-') || second_.starts_with('-')) words += "-- ";
    return words + shell_word(first_) + (second_.empty() ? "" : " " + shell_word(second_));
}

}  // namespace grader
