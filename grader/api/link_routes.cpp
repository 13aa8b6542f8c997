// The routes that give out participants' links, or take them back. A token is told once, in the answer.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/api/assignment_changes.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/assignment_file.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/form.hpp"
#include "grader/intake/roster.hpp"
#include "grader/report/csv.hpp"

namespace grader {
namespace {

using People = std::vector<Assignment::Person>;

/// The links that one request gives out.
class NewLinks {
public:
    explicit NewLinks(const Request& request) : request_(request) {}

    std::vector<std::string> warnings;

    /// Replaces those of an earlier call.
    std::vector<ParticipantToken> issue(const People& people) {
        links_.clear();
        std::vector<ParticipantToken> digests;
        for (const Assignment::Person& person : people) {
            links_.emplace_back(person, new_participant_token());
            digests.push_back({person.name, sha256_hex(links_.back().second)});
        }
        return digests;
    }

    void reply(const std::string& id, int status) {
        const std::string page = page_address();
        Json rows = Json::array();
        std::string sheet = std::string(csv_start) + csv_row(std::vector<std::string>{"name", "id", "link"});
        for (const auto& [person, token] : links_) {
            const std::string link = fmt::format("{}/#token={}", page, token);
            rows.push_back({{"name", person.name}, {"id", text_or_null(person.id)}, {"token", token}, {"link", link}});
            sheet += csv_row(std::vector{csv_text(person.name), csv_text(person.id), csv_text(link)});
        }
        request_.reply(
            document_text({{"id", id}, {"participants", std::move(rows)}, {"sheet", sheet}, {"warnings", warnings}}),
            status, {{"Location", "/api/v1/assignments/" + id}});
    }

private:
    /// The guard has checked the Host.
    std::string page_address() {
        const std::vector<http::Url>& stated = request_.api.settings.public_urls;
        if (!stated.empty()) return stated[0].text();
        const http::Url url{false,
                            http::parse_address(request_.exchange.request().header("Host").value_or(""), 80).value()};
        if (url.address.is_loopback()) {
            warnings.push_back("the links begin with " + url.text() +
                               ", which works only on this machine; for others "
                               "to reach it, start the daemon with a public address");
        }
        return url.text();
    }

    const Request& request_;
    std::vector<std::pair<Assignment::Person, std::string>> links_;
};

std::string base64_field(Form& form, const char* key) {
    std::optional<std::string> bytes = from_base64(form.get<std::string>(key));
    if (!bytes) form.at(key).refuse("is not Base64");
    return std::move(*bytes);
}

/// Takes `roster` out of a request, and returns its people.
People take_roster(const Request& request, Json& body, std::vector<std::string>& warnings) {
    Form whole = Form::reading(body);
    if (!whole.has("roster")) return {};
    Form form = whole.at("roster");
    const std::string bytes = base64_field(form, "base64");
    intake::RosterOptions options{form.get<std::string>("encoding"), form.get<std::string>("name_column")};
    options.encoding = options.encoding.empty() ? request.api.settings.encoding : checked_encoding(options.encoding);
    form.refuse_others();
    body.erase("roster");
    People people;
    for (intake::RosterLine& line : intake::read_roster(bytes, options, warnings).lines)
        people.push_back({std::move(line.name), std::move(line.id)});
    return people;
}

/// The request itself, or the file that it holds with the request's further participants.
Json description_in(const Request& request, const Json& body) {
    Form form = Form::reading(body);
    if (!form.has("file_base64")) return body;
    Assignment description = read_assignment(base64_field(form, "file_base64"), request.api.settings.encoding);
    for (Assignment::Person& person : form.get<People>("participants")) {
        if (description.person(person.name) == nullptr) description.participants.push_back(std::move(person));
    }
    form.refuse_others();
    return description;
}

/// The roster's people, with the dates that `described` gives them, and then those of `described` who are not on it.
People merged_people(People roster, const People& described, std::vector<std::string>& warnings) {
    if (roster.empty()) return described;
    std::multimap<std::string, std::size_t> known;
    for (std::size_t i = 0; i < roster.size(); ++i) {
        known.emplace(intake::name_key(roster[i].name), i);
        if (!roster[i].id.empty()) known.emplace("id " + roster[i].id, i);
    }
    for (const Assignment::Person& person : described) {
        const std::string key = person.id.empty() ? intake::name_key(person.name) : "id " + person.id;
        if (known.count(key) > 1)
            throw InputError("bad_field",
                             quote(person.name) + " fits several people of the roster; give their 'id' too");
        if (const auto line = known.find(key); line != known.end()) {
            roster[line->second].due = person.due;
            roster[line->second].closes = person.closes;
        } else {
            warnings.push_back(quote(person.name) + " is not on the roster, and was added as one more participant");
            roster.push_back(person);
        }
    }
    return roster;
}

/// Adds those who are not there yet, and returns them. Namesakes are told apart by their ids.
People add_people(Assignment& assignment, const People& people) {
    std::set<std::string> names;
    std::set<std::string> ids;
    for (const Assignment::Person& person : assignment.participants) {
        names.insert(person.name);
        if (!person.id.empty()) ids.insert(person.id);
    }
    std::map<std::string, std::size_t> uses;
    for (const Assignment::Person& person : people) ++uses[person.name];
    People added;
    for (Assignment::Person person : people) {
        const Assignment::Person* namesake = names.contains(person.name) ? assignment.person(person.name) : nullptr;
        if (ids.contains(person.id) || (namesake != nullptr && (person.id.empty() || namesake->id.empty()))) continue;
        if (!person.id.empty() && (namesake != nullptr || uses[person.name] > 1))
            person.name = fmt::format("{} ({})", shorten(person.name, 120), shorten(person.id, 60));
        added.push_back(std::move(person));
    }
    assignment.participants.insert(assignment.participants.end(), added.begin(), added.end());
    return added;
}

/// Sent again under the same Idempotency-Key, it gives the same assignment new links.
void make_assignment(const Request& request) {
    NewLinks links(request);
    Json body = read_assignment_body(request);
    const People roster = take_roster(request, body, links.warnings);
    body = description_in(request, body);
    if (body.contains("problems")) name_problems_in_full(request.api, body["problems"]);
    auto description = body.get<Assignment>();
    description.participants = merged_people(roster, description.participants, links.warnings);
    description = Json(description).get<Assignment>();
    if (description.participants.empty())
        throw InputError("bad_field", "the assignment has nobody to submit to it; give it participants or a roster");
    for (const Assignment::Problem& problem : description.problems) {
        if (request.api.service.load(problem.id)->statements.empty())
            links.warnings.push_back("problem " + problem.id + " has no statement for participants to read");
    }

    const std::optional<std::string> key = request.exchange.request().header("Idempotency-Key");
    const std::string id =
        request.api.store.open_batch(key ? "assignment " + sha256_hex(*key) : "", description.name).id;
    const auto fill = [&](Assignment& assignment) {
        if (assignment.problems.empty()) assignment = description;
        return links.issue(assignment.participants);
    };
    update_assignment(request, id, fill, true);
    links.reply(id, 201);
}

void add_participants(const Request& request) {
    NewLinks links(request);
    Json body = read_assignment_body(request);
    const People roster = take_roster(request, body, links.warnings);
    People described;
    Form::reading(body).optional("participants", described).refuse_others();
    const People people = merged_people(roster, described, links.warnings);
    std::size_t added = 0;
    update_assignment(request, request.id, [&](Assignment& assignment) {
        const People newcomers = add_people(assignment, people);
        added = newcomers.size();
        return links.issue(newcomers);
    });
    if (added < people.size())
        links.warnings.push_back(
            fmt::format("{} of the {} took part already, and keep their links", people.size() - added, people.size()));
    links.reply(request.id, 200);
}

/// Calls `change` with those whom the request names.
void change_links(const Request& request, const std::function<std::vector<ParticipantToken>(const People&)>& change) {
    const Json body = read_assignment_body(request);
    std::vector<std::string> names;
    bool everyone = false;
    Form::reading(body).optional("participants", names).optional("everyone", everyone).refuse_others();
    if (everyone != names.empty())
        throw InputError("bad_field", "the request needs either 'participants' or 'everyone'");
    update_assignment(request, request.id, [&](Assignment& assignment) {
        std::set<std::string> chosen;
        for (const std::string& name : names) chosen.insert(require_person(assignment, name).name);
        People people = assignment.participants;
        std::erase_if(people,
                      [&](const Assignment::Person& person) { return !everyone && !chosen.contains(person.name); });
        return change(people);
    });
}

void reissue_links(const Request& request) {
    NewLinks links(request);
    change_links(request, std::bind_front(&NewLinks::issue, &links));
    links.reply(request.id, 200);
}

void revoke_links(const Request& request) {
    std::vector<std::string> names;
    change_links(request, [&](const People& people) {
        std::vector<ParticipantToken> none;
        names.clear();
        for (const Assignment::Person& person : people) none.push_back({names.emplace_back(person.name), ""});
        return none;
    });
    request.reply(document_text({{"id", request.id}, {"revoked", names}}));
}

}  // namespace

std::vector<Route> link_routes() {
    return {
        {"POST", "/api/v1/assignments", Permission::Operator, make_assignment},
        {"POST", "/api/v1/assignments/{id}/participants", Permission::Operator, add_participants},
        {"POST", "/api/v1/assignments/{id}/links", Permission::Operator, reissue_links},
        {"POST", "/api/v1/assignments/{id}/revocations", Permission::Operator, revoke_links},
    };
}

}  // namespace grader
