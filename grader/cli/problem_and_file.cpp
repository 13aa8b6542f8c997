#include "grader/cli/problem_and_file.hpp"

#include "grader/base/text.hpp"

namespace grader {

void ProblemAndFile::declare(Arguments& arguments) {
    arguments.operand("PROBLEM", first_, false,
                      "An id, or the path of a folder or archive (default: read from FILE's path)");
    arguments.operand("FILE", second_, false, "A source file, a folder of them, or a native executable");
    arguments.option("--lang", "ID", language_, "The language, such as cpp20 or pypy3 (default: from the file)");
}

std::string ProblemAndFile::problem(const Catalog& catalog) const {
    if (first_.empty()) throw InputError("usage", "name a problem and a file, as in 'grader judge 1103 my.cpp'");
    if (!second_.empty()) return first_;
    std::error_code ignored;
    if (!fs::exists(first_, ignored) && catalog.contains(first_)) {
        throw InputError("usage", "name the file to judge after the problem " + quote(first_));
    }
    if (const std::optional<std::string> id = catalog.id_in_path(first_)) return *id;
    throw InputError("unknown_problem",
                     "the path " + quote(first_) + " shows no problem; name the problem before the file");
}

Source ProblemAndFile::read() const {
    Source source = read_source(file());
    source.language = language_;
    return source;
}

std::string ProblemAndFile::as_typed() const {
    std::string words = language_.empty() ? "" : "--lang " + shell_word(language_) + " ";
    if (first_.starts_with('-') || second_.starts_with('-')) words += "-- ";
    return words + shell_word(first_) + (second_.empty() ? "" : " " + shell_word(second_));
}

}  // namespace grader
