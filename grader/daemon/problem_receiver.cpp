#include "grader/daemon/problem_receiver.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

#include "grader/api/request_handler.hpp"
#include "grader/archive/names.hpp"
#include "grader/base/files.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

constexpr std::uint64_t max_message_bytes = 64 * MiB;
constexpr std::size_t max_message_values = 10'000;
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

struct SentExample {
    std::string input;
    std::string output;
};

void describe(Form& form, SentExample& example) {
    form("input", example.input)("output", example.output);
}

std::vector<std::string> warnings_about(Form& form, std::size_t tests) {
    std::vector<std::string> warnings;
    if (tests == 0) warnings.emplace_back("it has no examples; add sample/1.in and sample/1.ans");
    if (form.get<bool>("interactive")) warnings.emplace_back("it is interactive; add an interactor.cpp to judge it");
    for (const char* stream : {"input", "output"}) {
        if (form.has(stream) && !form.at(stream).get<std::string>("type", "std").starts_with("std")) {
            warnings.push_back(fmt::format("the site has its {0} in a file; here it is standard {0}", stream));
        }
    }
    return warnings;
}

ReceivedProblem write_received_problem(const Json& message, const fs::path& parent) {
    std::string title;
    std::vector<SentExample> tests;
    Form form = Form::reading(message);
    form("name", title).optional("tests", tests);
    // A title taken from a page often has no-break spaces and line breaks.
    title = join(split_words(replace_all(title, "\u00a0", " ")), " ");
    ReceivedProblem problem{.name = printable_line(shorten(title, 200)), .tests = tests.size()};
    problem.warnings = warnings_about(form, tests.size());
    // A JSON string is a YAML string too.
    const std::string identity = fmt::format("name: {}\nurl: {}\n", json_text(problem.name),
                                             json_text(printable_line(shorten(form.get<std::string>("url"), 2000))));
    // Some sites state no limit, which arrives as 0 or null.
    const auto limit = [&](const char* key, double most, long otherwise) {
        double stated = 0;
        if (form.has(key)) form.number(key, stated, {0, most});
        return std::lround(stated) > 0 ? std::lround(stated) : otherwise;
    };
    const TempDir drafts(parent);
    const fs::path draft = drafts.path() / "problem";
    write_file(draft / "grader.yaml",
               fmt::format("version: 1\n{}limits:\n  time: {}ms\n  memory: {}MiB\n", identity,
                           limit("timeLimit", 3'600'000, 2000), limit("memoryLimit", 1 << 20, 512)));
    for (std::size_t i = 0; i < tests.size(); ++i) {
        write_file(draft / fmt::format("sample/{}.in", i + 1), tests[i].input);
        write_file(draft / fmt::format("sample/{}.ans", i + 1), tests[i].output);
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
        const Json message = parse_untrusted_json(exchange.read_body(max_message_bytes), max_message_values);
        const std::lock_guard lock(one_at_a_time);
        const ReceivedProblem problem = write_received_problem(message, parent);
        received(problem);
        exchange.respond({200, "application/json", received_problems_document({problem})});
    };
    http::Service service = json_service(take);
    service.max_connections = 64;
    // The extension shows no answer, so the terminal has to.
    service.explain = [explain = service.explain](const http::Refusal& refusal) {
        log::warn(std::string("a request was refused: ") + refusal.what());
        return explain(refusal);
    };
    http::serve(std::move(listener), service, stop);
}

std::string received_problems_document(const std::vector<ReceivedProblem>& problems) {
    Json rows = Json::array();
    for (const auto& [name, folder, tests, known, warnings] : problems) {
        rows.push_back(
            {{"name", name}, {"path", folder.native()}, {"tests", tests}, {"known", known}, {"warnings", warnings}});
    }
    return document_text({{"problems", rows}});
}

}  // namespace grader
