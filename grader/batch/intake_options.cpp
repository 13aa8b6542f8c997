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

void use_assignment(IntakeOptions& options, Assignment assignment, JudgeService& service) {
    std::vector<std::string> ids;
    for (Assignment::Problem& problem : assignment.problems) {
        const std::string id = service.find_problem(problem.id);
        if (std::ranges::count(ids, id) > 0)
            throw InputError("bad_assignment", "the assignment lists " + quote(id) + " twice");
        for (GradeOverride& given : assignment.overrides) {
            if (given.problem == problem.id) given.problem = id;
        }
        ids.push_back(problem.id = id);
    }
    if (!options.problem.empty() && ids != std::vector{options.problem}) {
        throw InputError("bad_assignment", "the assignment names its own problems, and they are not just " +
                                               quote(options.problem) + "; leave out --problem");
    }
    if (ids.size() == 1) {
        options.problem = ids[0];
    } else {
        options.problems = std::move(ids);
    }
    options.assignment = std::move(assignment);
}

void use_settings(BatchManifest& manifest, BatchSettings settings) {
    settings.partial = settings.partial || (manifest.assignment && manifest.assignment->partial);
    settings.all = settings.all || settings.partial;
    manifest.settings = std::move(settings);
}

}  // namespace grader
