#include <fmt/core.h>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/assignment_file.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/sheet_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/base64.hpp"
#include "grader/report/assignment_text.hpp"

namespace grader {
namespace {

class AssignmentCommand {
public:
    ExitCode run(Arguments& arguments) {
        arguments.operand("ACTION", action_, true,
                          "create, list, show, change, extend, add, links, revoke, rejudge or delete");
        arguments.operands("ARGUMENT", operands_, "The assignment's name or id, and for create and change its file");
        arguments.option("--roster", "FILE", roster_, "Who takes part, for create and add");
        arguments.option("--name-column", "NAME", name_column_, "The roster's column of names, by heading or number");
        arguments.repeated("--participant", "NAME", names_,
                           "Whom to add, extend, give a new link or revoke; may be repeated");
        arguments.flag("--everyone", everyone_, "All participants, for links and revoke");
        arguments.option("--due", "TIME", due_, "For extend: their deadline, as in 2026-12-22T23:59+09:00, or none");
        arguments.option("--problem", "PROBLEM", problem_, "For rejudge: only this problem");
        arguments.option("-o,--output", "FILE", sheet_file_, "Write the new links there as CSV, for your eyes alone");
        arguments.declare(encoding_, server_);
        arguments.examples(
            "  grader assignment create homework.yaml --roster class.csv -o links.csv\n"
            "  grader assignment show 'Homework 3'\n"
            "  grader assignment extend 'Homework 3' --participant 20260001 --due 2026-12-22T23:59+09:00\n"
            "  grader assignment rejudge 'Homework 3' --problem 1103");
        const Invocation& invocation = arguments.parse("Let a class submit to your daemon for themselves");

        const Action& action = checked_action(invocation);
        json_ = invocation.json;
        if (server_.url.empty()) server_.url = "127.0.0.1:7410";
        daemon_ = server_.connect(invocation);
        // Links cannot be asked for again, so the file must be new, and writable before they are made.
        if (fs::is_regular_file(sheet_file_))
            throw InputError("usage",
                             quote(sheet_file_) + " may hold the only copy of other links; choose another name");
        if (!sheet_file_.empty() && sheet_file_ != "-") sheet_.emplace(sheet_file_, 0600);
        (this->*action.work)();
        return exit_accepted;
    }

private:
    struct Action {
        std::string_view name;
        std::string_view operands;
        std::string_view flags;
        void (AssignmentCommand::*work)();
    };

    [[nodiscard]] const Action& checked_action(const Invocation& invocation) const {
        using Self = AssignmentCommand;
        static constexpr Action actions[] = {
            {"create", "FILE", "--roster --name-column --output", &Self::create},
            {"list", "", "", &Self::list},
            {"show", "ASSIGNMENT", "", &Self::show},
            {"change", "ASSIGNMENT FILE", "", &Self::change},
            {"extend", "ASSIGNMENT", "--participant --due", &Self::extend},
            {"add", "ASSIGNMENT", "--roster --name-column --participant --output", &Self::add},
            {"links", "ASSIGNMENT", "--participant --everyone --output", &Self::reissue},
            {"revoke", "ASSIGNMENT", "--participant --everyone", &Self::revoke},
            {"rejudge", "ASSIGNMENT", "--problem", &Self::rejudge},
            {"delete", "ASSIGNMENT", "", &Self::remove},
        };
        const Action* action = std::ranges::find(actions, action_, &Action::name);
        if (action == std::end(actions))
            throw InputError("usage",
                             "there is no action " + quote(action_) + "; 'grader assignment --help' lists them");
        if (operands_.size() != split_words(action->operands).size())
            throw InputError(
                "usage",
                std::string(trim(fmt::format("write it as: grader assignment {} {}", action_, action->operands))));
        for (const Action& other : actions) {
            for (const std::string& flag : split_words(other.flags)) {
                if (invocation.has(flag) && !has_text(action->flags, flag))
                    throw InputError("usage", fmt::format("{} has no effect on '{}'", flag, action_));
            }
        }
        return *action;
    }

    static Json parsed(const std::string& answer) {
        return read_answer(answer, [](const Json& json) { return json; });
    }

    Json post(const std::string& target, const Json& body) {
        return parsed(daemon_->post(target, json_text(body), {{"Idempotency-Key", random_hex(16)}}));
    }

    Json assignments() { return parsed(daemon_->get(api_path("assignments") + "?limit=1000")); }

    std::vector<std::string> ids_named(const std::string& name) {
        std::vector<std::string> ids;
        const Json page = assignments();
        for (const Json& row : page.at("assignments")) {
            if (row.at("name") == name) ids.push_back(row.at("id"));
        }
        return ids;
    }

    /// Of the assignment that the first operand names.
    std::string path() {
        const std::vector<std::string> ids = ids_named(operands_[0]);
        if (ids.size() > 1)
            throw InputError("usage", "several assignments have that name; give the id of one: " + join(ids, ", "));
        return api_path("assignments", ids.empty() ? operands_[0] : ids[0]);
    }

    [[nodiscard]] Json description() const {
        return read_assignment(read_file(operands_.back(), max_assignment_bytes), encoding_.name());
    }

    [[nodiscard]] Json with_roster(Json body) const {
        if (roster_.empty()) return body;
        body["roster"] = {{"base64", to_base64(read_roster_file(roster_))},
                          {"encoding", encoding_.name()},
                          {"name_column", name_column_}};
        return body;
    }

    [[nodiscard]] Json chosen_people() const {
        if (everyone_ != names_.empty()) throw InputError("usage", "give either --participant NAME or --everyone");
        return {{"participants", names_}, {"everyone", everyone_}};
    }

    void tell(const Json& document, const std::string& words) const {
        print((json_ ? json_text(document) : printable(words)) + "\n");
    }

    void give_out(const Json& links) {
        for (const Json& warning : links.at("warnings")) log::warn(warning.get<std::string>());
        const std::string sheet = links.at("sheet");
        const std::size_t count = links.at("participants").size();
        if (!sheet_) return print(json_ ? json_text(links) + "\n" : sheet);
        if (count == 0) return tell(links, "There is no new link, so " + sheet_file_ + " was not written.");
        sheet_->write(sheet);
        sheet_->commit();
        tell(links,
             fmt::format(
                 "Wrote {} to {}. Send each person their own.\nThe grades: grader export --batch {} -o grades.csv",
                 count_in_words(count, "link"), sheet_file_, links.at("id").get<std::string>()));
    }

    void create() {
        const Json body = with_roster(description());
        if (const std::string name = body.at("name"); !ids_named(name).empty())
            throw InputError(
                "usage", "there is an assignment " + quote(name) + " already; choose another name, or use 'change'");
        give_out(post(api_path("assignments"), body));
    }

    void list() {
        const Json page = assignments();
        print(json_ ? json_text(page) + "\n" : assignment_list_for_people(page, output_style()));
    }

    void show() {
        const std::string target = path();
        Json assignment = parsed(daemon_->get(target));
        const Json& scoreboard = assignment["scoreboard"] = parsed(daemon_->get(target + "/scoreboard"));
        print(json_ ? json_text(assignment) + "\n" : assignment_for_people(assignment, scoreboard, output_style()));
    }

    /// What the file leaves out is removed. Its participants would undo the extensions that were granted since.
    void change() {
        Json patch = description();
        for (const char* key : {"opens", "due", "closes", "freeze", "late", "overrides"}) patch.emplace(key, nullptr);
        if (patch.erase("participants") > 0)
            log::warn(
                "the file's participants are not applied: 'add' and 'extend' change who takes part, and until when");
        tell(parsed(daemon_->call("PATCH", path(), json_text(patch))), "Changed.");
    }

    void extend() {
        if (names_.empty() || due_.empty()) throw InputError("usage", "extend needs --participant NAME and --due TIME");
        Json people = Json::array();
        for (const std::string& name : names_)
            people.push_back({{"name", name}, {"due", due_ == "none" ? Json() : Json(due_)}});
        tell(parsed(daemon_->call("PATCH", path(), json_text({{"participants", people}}))), "Changed.");
    }

    void add() {
        if (names_.empty() && roster_.empty())
            throw InputError("usage", "add needs --roster FILE or --participant NAME");
        Json people = Json::array();
        for (const std::string& name : names_) people.push_back({{"name", name}});
        give_out(post(path() + "/participants", with_roster({{"participants", people}})));
    }

    void reissue() { give_out(post(path() + "/links", chosen_people())); }

    void revoke() {
        const Json answer = post(path() + "/revocations", chosen_people());
        tell(answer, "Revoked " + count_in_words(answer.at("revoked").size(), "link") + ".");
    }

    void rejudge() {
        const Json answer = post(path() + "/rejudge", {{"problem", problem_}});
        for (const Json& attempt : answer.at("refused")) {
            log::warn(fmt::format("an attempt of {} keeps its result: {}",
                                  quote(attempt.at("participant").get<std::string>()),
                                  attempt.at("reason").get<std::string>()));
        }
        tell(answer, "Queued " + count_in_words(answer.at("queued"), "attempt") +
                         ". 'grader assignment show' tells what changes.");
    }

    void remove() { tell(parsed(daemon_->call("DELETE", path())), "Deleted."); }

    std::string action_;
    std::vector<std::string> operands_;
    std::string roster_;
    std::string name_column_;
    std::vector<std::string> names_;
    bool everyone_ = false;
    std::string due_;
    std::string problem_;
    std::string sheet_file_;
    EncodingOption encoding_;
    ServerOptions server_;

    bool json_ = false;
    std::unique_ptr<DaemonClient> daemon_;
    std::optional<Output> sheet_;
};

}  // namespace

ExitCode assignment_command(Arguments& arguments) {
    return AssignmentCommand().run(arguments);
}

}  // namespace grader
