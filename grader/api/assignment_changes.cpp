#include "grader/api/assignment_changes.hpp"

#include <algorithm>

#include "grader/api/routes.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"
#include "grader/intake/headings.hpp"

namespace grader {

Json read_assignment_body(const Request& request) {
    constexpr std::size_t most_values = 200'000;
    Json body = parse_untrusted_json(request.exchange.read_body(max_body_bytes), most_values);
    if (!body.is_object()) throw InputError("bad_field", "the request must be an object");
    return body;
}

void name_problems_in_full(const Api& api, Json& problems) {
    if (!problems.is_array() || problems.size() > max_assignment_problems) return;  // Reading it says why.
    for (Json& problem : problems) {
        if (problem.contains("id") && problem["id"].is_string())
            problem["id"] = api.service.find_problem(problem["id"]);
    }
}

Assignment::Person& require_person(Assignment& assignment, const std::string& name) {
    std::vector<Assignment::Person>& people = assignment.participants;
    auto found = std::ranges::find(people, name, &Assignment::Person::name);
    if (found == people.end() && !name.empty()) found = std::ranges::find(people, name, &Assignment::Person::id);
    if (found != people.end()) return *found;
    const auto is_alike = [key = intake::name_key(name)](const auto& person) {
        return intake::name_key(person.name) == key;
    };
    if (std::ranges::count_if(people, is_alike) == 1) return *std::ranges::find_if(people, is_alike);
    std::vector<std::string> names(people.size());
    std::ranges::transform(people, names.begin(), &Assignment::Person::name);
    const std::optional<std::string> close = nearest(name, names);
    throw InputError("unknown_participant", "the assignment has no participant " + quote(name) +
                                                (close ? "; did you mean " + quote(*close) + "?" : ""));
}

void update_assignment(const Request& request, const std::string& id,
                       const std::function<std::vector<ParticipantToken>(Assignment&)>& change, bool is_new) {
    const bool found = request.api.store.update_batch(id, [&](BatchRecord& record) {
        if (!record.online && !(is_new && record.manifest.empty())) throw unknown_assignment(id);
        BatchManifest manifest = manifest_from_text(record.manifest);
        Assignment& assignment = manifest.assignment ? *manifest.assignment : manifest.assignment.emplace();
        std::vector<ParticipantToken> tokens = change(assignment);
        // Nothing is stored that could not be read again.
        std::ignore = Json(assignment).get<Assignment>();
        record.name = manifest.name = assignment.name;
        record.online = manifest.online = manifest.has_roster = true;
        manifest.settings.all = manifest.settings.partial = assignment.partial;
        record.manifest = manifest_to_text(manifest);
        return tokens;
    });
    if (!found) throw unknown_assignment(id);
}

}  // namespace grader
