#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/base/host.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"
#include "grader/judge/engine.hpp"
#include "grader/sandbox/self_check.hpp"

namespace grader {
namespace {

struct ExaminedLanguage {
    const Language* language;
    LanguageStatus status;
};

std::vector<ExaminedLanguage> examine_languages(Engine& engine, const std::stop_token& stop) {
    std::vector<ExaminedLanguage> languages;
    for (const Language& language : engine.languages().all()) languages.push_back({&language, {}});
    StatusLine line;
    for_each_index(languages.size(), engine.pool().slots(), stop, [&](std::size_t i, const std::stop_token& token) {
        line.show("Trying " + languages[i].language->name, true);
        languages[i].status = engine.compiler().status_of(*languages[i].language, token);
    });
    return languages;
}

Json doctor_json(Pool& pool, const SandboxCheck& check, const std::vector<ExaminedLanguage>& languages) {
    Json json = {{"schema", json_schema_version},
                 {"version", version()},
                 {"ok", check.as_promised()},
                 {"isolation", to_string(pool.isolation())},
                 {"accounting", to_string(pool.accounting())},
                 {"cpus", usable_cpus()},
                 {"protections", Json::array()},
                 {"advice", check.advice},
                 {"languages", Json::array()}};
    for (const Protection& protection : check.protections) {
        json["protections"].push_back(
            {{"id", protection.id}, {"holds", protection.holds}, {"description", protection.description}});
    }
    for (const auto& [language, status] : languages) {
        Json passed_over = Json::array();
        for (const PassedOver& tool : status.passed_over) {
            passed_over.push_back({{"path", tool.path.string()}, {"reason", tool.reason}});
        }
        json["languages"].push_back({{"id", language->id},
                                     {"name", language->name},
                                     {"works", status.works},
                                     {"toolchain", status.toolchain},
                                     {"path", status.path.string()},
                                     {"passed_over", passed_over},
                                     {"remedy", status.remedy}});
    }
    return json;
}

std::string doctor_text(Pool& pool, const SandboxCheck& check, const std::vector<ExaminedLanguage>& languages) {
    const Style style = output_style();
    const auto mark = [&](bool good) {
        return style.in_colour_of(good ? Verdict::AC : Verdict::TLE, good ? "yes" : "no ");
    };
    std::string text = style.bold(fmt::format("Isolation: {}. Accounting: {}. CPUs: {}.", to_string(pool.isolation()),
                                              to_string(pool.accounting()), usable_cpus())) +
                       "\n";
    for (const Protection& protection : check.protections) {
        text += fmt::format("  {}  {}\n", mark(protection.holds), protection.description);
    }
    if (!languages.empty()) text += "\n" + style.bold("Languages") + "\n";
    for (const auto& [language, status] : languages) {
        const std::string detail = status.works ? status.toolchain + "  " + status.path.string() : status.remedy;
        text += fmt::format("  {}  {:<11} {}\n", mark(status.works), printable_line(language->id),
                            printable_line(trim(detail)));
        for (const PassedOver& tool : status.passed_over) {
            text +=
                "       " + style.dim(printable_line("passed over " + tool.path.string() + ": " + tool.reason)) + "\n";
        }
    }
    if (!check.advice.empty()) text += "\n" + style.bold("What would improve it") + "\n";
    for (const std::string& advice : check.advice) text += "  - " + printable_line(advice) + "\n";
    return text;
}

}  // namespace

ExitCode doctor_command(Arguments& arguments) {
    bool sandbox_only = false;
    EngineOptions engine_options;
    arguments.flag("--no-languages", sandbox_only, "Try only the sandbox");
    arguments.declare(engine_options);
    const Invocation& invocation = arguments.parse("Try this host's sandbox and languages");

    Engine engine(engine_options.slots(), engine_options.isolation);
    const SandboxCheck check = check_sandbox(engine.pool(), invocation.stop);
    std::vector<ExaminedLanguage> languages;
    if (!sandbox_only) languages = examine_languages(engine, invocation.stop);
    print(invocation.json ? json_text(doctor_json(engine.pool(), check, languages)) + "\n"
                          : doctor_text(engine.pool(), check, languages));
    return check.as_promised() ? exit_accepted : exit_failed;
}

}  // namespace grader
