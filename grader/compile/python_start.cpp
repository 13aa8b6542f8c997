#include "grader/compile/python_start.hpp"

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

bool is_plain_module(std::string_view name) {
    return is_identifier_character(name[0]) &&
           has_word(
               "sys math collections heapq bisect itertools functools operator string re copy random time decimal "
               "fractions array io os queue threading typing",
               name);
}

bool imports_only_plain_modules(std::string_view line) {
    if (!has_word(line, "import")) return true;
    const std::vector<std::string_view> tokens = tokens_of(line);
    if (tokens.size() < 2 || has_text(line, ";") || has_text(line, "\\")) return false;
    if (tokens[0] == "from") return is_plain_module(tokens[1]);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if ((i == 1 || tokens[i - 1] == ",") && !is_plain_module(tokens[i])) return false;
    }
    return tokens[0] == "import";
}

}  // namespace

bool may_need_site(const Layout& layout) {
    const std::string code = replace_all(layout.find(layout.main)->content, "sys.exit(", "sys._(");
    return layout.files.size() != 1 || !std::ranges::all_of(split(code, '\n'), imports_only_plain_modules) ||
           has_any_word(
               code,
               "exit quit help copyright credits license eval exec compile getattr modules __import__ __builtins__");
}

}  // namespace grader
