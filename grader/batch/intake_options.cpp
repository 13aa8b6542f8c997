#include "grader/batch/intake_options.hpp"

#include "grader/base/text.hpp"

namespace grader {

IntakeOptions intake_options_for(JudgeService& service, const std::string& problem, const Languages& languages,
                                 const std::vector<std::string>& chosen) {
    IntakeOptions options{.problems = service.problem_ids(),
                          .problem = problem.empty() ? "" : service.find_problem(problem)};
    for (const Language& language : languages.all()) {
        for (const std::string& extension : language.extensions) options.families.emplace(extension, language.family);
        if (language.often_a_helper) options.helper_families.insert(language.family);
    }
    for (const std::string& id : chosen) {
        const Language& language = languages.language_of({.language = id});
        if (language.extensions.empty()) throw InputError("usage", "a batch judges sources, not " + quote(id));
        for (const std::string& extension : language.extensions) options.chosen_languages[extension] = id;
        options.helper_families.erase(language.family);
    }
    return options;
}

}  // namespace grader
