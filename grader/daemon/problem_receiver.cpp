#include "grader/daemon/problem_receiver.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>
#include <nlohmann/json.hpp>

#include "grader/api/request_handler.hpp"
#include "grader/archive/names.hpp"
#include "grader/base/files.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json_fields.hpp"

namespace grader {
namespace {

constexpr std::uint64_t max_companion_bytes = 64 * MiB;
constexpr std::size_t max_companion_values = 10'000;
constexpr std::size_t max_folder_name_bytes = 80;

/// A page's request carries its own origin; the extension's carries the extension's, and a script's none.
void check_sender(const http::Head& request) {
    const std::optional<http::Address> host = http::parse_address(request.header("Host").value_or(""), 80);
    if (!host || !host->is_loopback()) throw http::Refusal(403, "forbidden_host", "the host must be localhost");
    const std::optional<std::string> origin = request.header("Origin");
    if (origin && !origin->substr(0, origin->find(':')).ends_with("-extension")) {
        throw http::Refusal(403, "forbidden_origin",
                            "only a browser extension may send problems, not " + quote(*origin));
    }
    if (request.method != "POST") {
        throw http::Refusal(405, "method_not_allowed", "problems are sent with POST", {{"Allow", "POST"}});
    }
}

/// "a-watermelon" for "A. Watermelon". Letters beyond ASCII are kept.
std::string folder_name_for(const std::string& title) {
    const std::string folded = fold_name(title);
    std::string name;
    for (std::string_view rest = folded; !rest.empty() && name.size() < max_folder_name_bytes;) {
        const std::string letter(first_character(rest));
        const bool kept = letter.size() > 1 ? printable(letter) == letter
                                            : is_digit(letter[0]) || (letter[0] >= 'a' && letter[0] <= 'z');
        if (kept || (!name.empty() && name.back() != '-')) name += kept ? letter : "-";
        rest.remove_prefix(letter.size());
    }
    if (name.ends_with('-')) name.pop_back();
    return name.empty() ? "problem" : name;
}

std::vector<std::string> companion_warnings(JsonFields& fields, std::size_t tests) {
    std::vector<std::string> warnings;
    if (tests == 0) warnings.emplace_back("it has no examples; add sample/1.in and sample/1.ans");
    if (fields.flag("interactive")) warnings.emplace_back("it is interactive; add an interactor.cpp to judge it");
    for (const std::string stream : {"input", "output"}) {
        std::optional<JsonFields> where = fields.object(stream);
        if (where && !where->text("type").value_or("std").starts_with("std")) {
            warnings.push_back(fmt::format("the site has its {0} in a file; here it is standard {0}", stream));
        }
    }
    return warnings;
}

ReceivedProblem write_received_problem(const Json& message, const fs::path& parent) {
    JsonFields fields(message);
    std::vector<JsonFields> tests = fields.objects("tests");
    // A title taken from a page often has no-break spaces and line breaks.
    const std::string title = join(split_words(replace_all(fields.required_text("name"), "\u00a0", " ")), " ");
    ReceivedProblem problem{.name = printable_line(shorten(title, 200)), .tests = tests.size()};
    problem.warnings = companion_warnings(fields, tests.size());
    // A JSON string is a YAML string too.
    const std::string identity = fmt::format("name: {}\nurl: {}\n", json_text(problem.name),
                                             json_text(printable_line(shorten(fields.text("url").value_or(""), 2000))));
    // Some sites state no limit, which arrives as 0 or null.
    const auto limit = [&](const char* key, double most, long otherwise) {
        const long stated = std::lround(fields.number(key, 0, most).value_or(0));
        return stated > 0 ? stated : otherwise;
    };
    const TempDir drafts(parent);
    const fs::path draft = drafts.path() / "problem";
    write_file(draft / "grader.yaml",
               fmt::format("version: 1\n{}limits:\n  time: {}ms\n  memory: {}MiB\n", identity,
                           limit("timeLimit", 3'600'000, 2000), limit("memoryLimit", 1 << 20, 512)));
    for (std::size_t i = 0; i < tests.size(); ++i) {
        write_file(draft / fmt::format("sample/{}.in", i + 1), tests[i].required_text("input"));
        write_file(draft / fmt::format("sample/{}.ans", i + 1), tests[i].required_text("output"));
    }
    const std::string name = folder_name_for(problem.name);
    for (int number = 1;; ++number) {
        problem.folder = parent / (number == 1 ? name : fmt::format("{}-{}", name, number));
        if (!fs::exists(fs::symlink_status(problem.folder))) break;
        problem.known = try_read_file(problem.folder / "grader.yaml").value_or("").find(identity) != std::string::npos;
        if (problem.known) return problem;
    }
    fs::rename(draft, problem.folder);
    return problem;
}

}  // namespace

void receive_problems(http::Listener listener, const fs::path& parent,
                      const std::function<void(const ReceivedProblem&)>& received, const std::stop_token& stop) {
    std::mutex one_at_a_time;
    const auto take = [&](http::Exchange& exchange) {
        check_sender(exchange.request());
        const Json message = parse_untrusted_json(exchange.read_body(max_companion_bytes), max_companion_values);
        const std::lock_guard lock(one_at_a_time);
        const ReceivedProblem problem = write_received_problem(message, parent);
        received(problem);
        exchange.respond({200, "application/json", received_problems_document({problem})});
    };
    // The extension shows no answer, so the terminal has to.
    const auto explain = [](const http::Refusal& refusal) {
        log::warn(std::string("a request was refused: ") + refusal.what());
        return refusal_as_json(refusal);
    };
    http::serve(std::move(listener), {.handle = refusing_failures(take), .explain = explain, .max_connections = 64},
                stop);
}

std::string received_problems_document(const std::vector<ReceivedProblem>& problems) {
    Json json = new_document();
    Json& rows = json["problems"] = Json::array();
    for (const ReceivedProblem& problem : problems) {
        Json& row = rows.emplace_back();
        row["name"] = problem.name;
        row["path"] = problem.folder.native();
        row["tests"] = problem.tests;
        row["known"] = problem.known;
        row["warnings"] = problem.warnings;
    }
    return json_text(json);
}

}  // namespace grader
