#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/verify/pack/parts.hpp"

namespace grader {
namespace {

constexpr std::size_t most_statement_bytes = 64 * MiB;

/// The files in a folder of the problem that have names the format allows. Links out of the problem are left out.
std::vector<fs::path> own_files_beneath(const Problem& problem, const fs::path& folder, bool deep) {
    std::vector<fs::path> files;
    std::error_code error;
    const std::string inside = fs::canonical(problem.directory, error).native() + "/";
    for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (!deep) entry.disable_recursion_pending();
        const std::string name = entry->path().lexically_relative(folder);
        if (!entry->is_regular_file(error) || conforming_path(name) != name) continue;
        if (fs::canonical(entry->path(), error).native().starts_with(inside)) files.emplace_back(name);
    }
    std::ranges::sort(files);
    return files;
}

void pack_illustrations(const Problem& problem, const fs::path& folder, PackageDraft& draft) {
    std::error_code error;
    const bool shared_with_tests = fs::equivalent(folder, problem.directory, error);
    for (const fs::path& name : own_files_beneath(problem, folder, !shared_with_tests)) {
        const std::string type = lower_extension_of(name.native());
        const bool image = type == ".png" || type == ".jpg" || type == ".jpeg" || type == ".svg";
        const bool included = (type == ".tex" || type == ".pdf") && !name.native().starts_with("problem.");
        const std::string path = "statement/" + name.native();
        if ((image || (included && !shared_with_tests)) && draft.free_path(path) == path)
            draft.add_copy(path, folder / name);
    }
}

/// One for each language, which it returns. Markdown can hold the kinds that the format lacks.
std::vector<std::string> pack_statements(const Problem& problem, PackageDraft& draft) {
    std::vector<std::string> languages;
    for (const auto& [language, format, file] : problem.statements) {
        if (std::ranges::count(languages, language) > 0) continue;
        languages.push_back(language);
        const std::string base = "statement/problem." + language;
        if (format == "pdf") {
            draft.add_copy(base + ".pdf", file);
            continue;
        }
        std::string text = conforming_text(read_file(file, most_statement_bytes));
        if (format == "txt") text = "~~~~~~\n" + text + "~~~~~~\n";
        draft.add(base + (format == "tex" ? ".tex" : ".md"), std::move(text));
        pack_illustrations(problem, file.parent_path(), draft);
    }
    if (!languages.empty()) return languages;
    const std::string& url = problem.credits.url;
    draft.add("statement/problem.en.md",
              url.empty() ? "This problem comes without a statement.\n" : "See <" + url + ">.\n");
    draft.warnings.emplace_back("the format needs a statement: one line was put in its place");
    return {"en"};
}

/// Made from the problem's names, so that it stays the same from one packing to the next.
std::string uuid_of(const Problem& problem) {
    if (!problem.credits.uuid.empty()) return problem.credits.uuid;
    const std::string hex = Hasher("uuid 1").add("id", problem.id).add("name", problem.name).hex();
    return fmt::format("{}-{}-8{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3), hex.substr(15, 3),
                       hex.substr(18, 12));
}

void add_credits(const Credits& credits, Json& document) {
    if (!credits.authors.empty()) document["credits"]["authors"] = credits.authors;
    if (!credits.url.empty()) {
        document["source"] = {{"name", credits.source.empty() ? credits.url : credits.source}, {"url", credits.url}};
    } else if (!credits.source.empty()) {
        document["source"] = credits.source;
    }
    if (!credits.license.empty()) document["license"] = credits.license;
    if (!credits.rights_owner.empty()) document["rights_owner"] = credits.rights_owner;
}

Json limits_settings(const Problem& problem, const Limits& limits) {
    const auto mebibytes = [](std::uint64_t bytes) { return (bytes + MiB - 1) / MiB; };
    if (limits.memory % MiB != 0) {
        refuse_to_pack("a memory limit of " + format_size(limits.memory) + ": give whole MiB with --memory");
    }
    const double seconds = std::chrono::duration<double>(limits.cpu).count();
    Json settings = {{"time_limit", seconds}};
    if (limits.cpu % std::chrono::seconds(1) != Duration()) settings["time_resolution"] = seconds;
    // The limit is given, not derived, so the package promises no margin around it.
    settings["time_multipliers"] = {{"ac_to_time_limit", 1}, {"time_limit_to_tle", 1}};
    settings["memory"] = mebibytes(limits.memory);
    settings["output"] = mebibytes(limits.output);
    const auto& [code, compile_time, compile_memory] = problem.build_limits;
    if (code) settings["code"] = (*code + KiB - 1) / KiB;
    if (compile_time) settings["compilation_time"] = std::chrono::ceil<std::chrono::seconds>(*compile_time).count();
    if (compile_memory) settings["compilation_memory"] = mebibytes(*compile_memory);
    if (const Limits& checking = problem.checker_limits; checking != Problem().checker_limits) {
        settings["validation_time"] = std::chrono::ceil<std::chrono::seconds>(checking.cpu).count();
        settings["validation_memory"] = mebibytes(checking.memory);
        settings["validation_output"] = mebibytes(checking.output);
    }
    if (problem.max_passes > 1) settings["validation_passes"] = problem.max_passes;
    return settings;
}

/// What the format has no key for goes to grader.yaml, which other judges pass over.
void pack_own_settings(const Problem& problem, PackageDraft& draft) {
    Json settings = Json::object();
    for (const auto& [family, allowance] : problem.allowances) {
        Json& entry = settings["allowances"][family];
        entry = {{"time_factor", allowance.time_factor}, {"memory_factor", allowance.memory_factor}};
        if (allowance.time_extra > Duration()) {
            entry["time_extra"] = fmt::format("{}ms", static_cast<double>(allowance.time_extra.count()) / 1000);
        }
        if (allowance.memory_extra > 0) entry["memory_extra"] = fmt::format("{}KiB", allowance.memory_extra / KiB);
    }
    if (!settings.empty()) {
        draft.warnings.emplace_back(
            "the allowances for slower languages are in grader.yaml, which other judges ignore");
    }
    if (problem.binary_data) settings["binary_data"] = true;
    if (!settings.empty()) draft.add_yaml("grader.yaml", settings);
}

}  // namespace

void pack_description(const Problem& problem, const Limits& limits, PackageDraft& draft) {
    Json document = {{"problem_format_version", "2025-09"}, {"type", {problem.scoring ? "scoring" : "pass-fail"}}};
    if (problem.interactor) document["type"].push_back("interactive");
    if (problem.max_passes > 1) document["type"].push_back("multi-pass");
    for (const std::string& language : pack_statements(problem, draft)) {
        const auto own = problem.credits.names.find(language);
        const std::string& usual = problem.name.empty() ? problem.id : problem.name;
        document["name"][language] = own == problem.credits.names.end() ? usual : own->second;
    }
    document["uuid"] = uuid_of(problem);
    add_credits(problem.credits, document);
    document["limits"] = limits_settings(problem, limits);
    for (const std::string& family : problem.languages) {
        if (family != "pypy3") document["languages"].push_back(family);
    }
    if (problem.may_write_files) document["allow_file_writing"] = true;
    for (const auto& [name, value] : problem.constants) {
        if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
            document["constants"][name.substr(0, dot)][name.substr(dot + 1)] = value;
        }
    }
    draft.add_yaml("problem.yaml", document);
    pack_own_settings(problem, draft);
    for (const fs::path& name : own_files_beneath(problem, problem.directory / "attachments", true)) {
        draft.add_copy("attachments/" + name.native(), problem.directory / "attachments" / name);
    }
}

}  // namespace grader
