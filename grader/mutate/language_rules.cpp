#include "grader/mutate/language_rules.hpp"

#include <map>

namespace grader::mutating {

const LanguageRules* rules_for(std::string_view family) {
    static const std::map<std::string_view, LanguageRules> table = {{"c", c_rules()},
                                                                    {"cpp", cpp_rules()},
                                                                    {"java", java_rules()},
                                                                    {"python3", python_rules()},
                                                                    {"pypy3", python_rules()}};
    const auto found = table.find(family);
    return found == table.end() ? nullptr : &found->second;
}

}  // namespace grader::mutating
