#include "grader/compile/toolchain.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <typeinfo>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/compiler_box.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/installation.hpp"
#include "grader/run/runner.hpp"

namespace grader {
namespace {

/// Why a tool cannot be used.
struct Unusable {
    std::string reason;
};

/// Leaves Cache::obtain without an entry.
struct NoneUsable {};

std::string first_version_in(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!is_digit(text[at])) continue;
        const std::string_view number = text.substr(at, text.find_first_not_of("0123456789.", at) - at);
        const bool alone = at == 0 || is_space(text[at - 1]);
        if (number.find('.') != std::string_view::npos || alone) {
            return std::string(number.substr(0, number.find_last_not_of('.') + 1));
        }
        at += number.size();
    }
    return "";
}

std::string gist_of(std::string_view log) {
    return printable_line(shorten(join(split_words(log), " "), 200));
}

/// Tries one tool in the sandbox.
class ToolchainCheck {
public:
    ToolchainCheck(Pool& pool, const Language& language, Toolchain toolchain, fs::path room,
                   const std::stop_token& stop)
        : pool_(pool), language_(language), toolchain_(std::move(toolchain)), room_(std::move(room)), stop_(stop) {}

    /// Throws Unusable.
    Record pass() try {
        const Words parts = read_version_and_parts();
        if (!language_.self_test.empty()) choose_linker_and_test();
        Record record;
        record.add("tool", toolchain_.tool.native()).add("version", toolchain_.version);
        record.add_all("visible", toolchain_.visible).add_all("linker", toolchain_.linker_flags);
        return record.add_all("parts", parts).add("stamp", stamp_of(parts));
    } catch (const Error& error) {
        if (error.code() != "launch_failed") throw;
        throw Unusable{std::string("it does not start in the sandbox: ") + error.what()};
    }

private:
    /// The parts are the files whose change makes it another toolchain.
    Words read_version_and_parts() {
        CompilerBox compiler(pool_, language_, toolchain_, false, {}, stop_, CompilerBox::Use::CheckingToolchain);
        const RunResult result = language_.version.empty() ? RunResult() : compiler.run(language_.version);
        if (result.succeeded()) toolchain_.version = first_version_in(result.error_output);
        if (!language_.least_version.empty() && toolchain_.version.empty()) {
            throw Unusable{"it does not tell its version in the sandbox: " + gist_of(result.error_output)};
        }
        if (natural_less(toolchain_.version, language_.least_version)) {
            throw Unusable{fmt::format("version {} is older than {}", toolchain_.version, language_.least_version)};
        }
        const fs::path prefix = toolchain_.tool.parent_path().parent_path();
        Words parts = {toolchain_.tool};
        for (const std::string& part : language_.parts) parts.push_back(prefix / part);
        for (const std::string& question : language_.part_queries) {
            const std::string answer(trim(compiler.run({"{tool}", question}).error_output));
            if (answer.starts_with('/')) parts.push_back(answer);
        }
        return parts;
    }

    void choose_linker_and_test() {
        for (const std::string& linker : language_.linkers) {
            if (access(("/usr/bin/ld." + linker).c_str(), X_OK) != 0) continue;
            toolchain_.linker_flags = {"-fuse-ld=" + linker};
            if (self_test_fault().empty()) return;
        }
        toolchain_.linker_flags.clear();
        if (const std::string fault = self_test_fault(); !fault.empty()) throw Unusable{fault};
    }

    /// Empty if it passes.
    std::string self_test_fault() {
        const std::string name = "Main" + language_.extensions.at(0);
        const Layout layout = lay_out({.name = name, .files = {{name, language_.self_test}}}, language_);
        const TempDir folder(room_);
        const fs::path files = folder.path() / "files";
        make_directories(files);
        Language patient = language_;
        patient.compile_time = std::max<Duration>(patient.compile_time, std::chrono::seconds(120));
        patient.compile_memory = std::max(patient.compile_memory, Language().compile_memory);
        const CompileOutcome outcome =
            CompilerBox(pool_, patient, toolchain_, false, {}, stop_, CompilerBox::Use::CheckingToolchain)
                .build(layout, toolchain_.linker_flags, files);
        if (!outcome.ok) return "its self-test does not compile in the sandbox: " + gist_of(outcome.log);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
            fs::permissions(entry.path(), fs::perms(0755));
        }
        fs::permissions(folder.path(), fs::perms(0755));

        const auto entry = std::make_shared<const CacheEntry>(folder.path(), Fd(), true);
        const Scheduler::Slot slot = pool_.scheduler().acquire_soon(stop_);
        Runner runner(pool_, std::make_shared<Program>(make_program(language_, toolchain_, false, outcome, entry)));
        const Limits limits{.cpu = patient.compile_time};
        const Runner::Output output = runner.run(-1, {}, limits, stop_);
        const std::string printed = read_start(output.file.get(), KiB);
        if (output.result.succeeded() && trim(printed) == "ok") return "";
        return fmt::format(
            "its self-test {} in the sandbox: {}",
            output.result.succeeded() ? "did not print ok" : describe_ending(output.result, run_limits(limits)),
            gist_of(printed + output.result.error_output));
    }

    Pool& pool_;
    const Language& language_;
    Toolchain toolchain_;
    fs::path room_;  ///< In the cache, where programs can be run: /tmp may be mounted noexec.
    const std::stop_token& stop_;
};

Toolchain untested_toolchain(const fs::path& found, const Language& language, const Toolchain& runtime) {
    const auto [tool, needed] = language.convention->installation_of(found, language);
    Toolchain toolchain{.tool = tool, .runtime = runtime.tool.parent_path(), .visible = runtime.visible};
    for (const std::string& path : needed) {
        const auto covers = [&](const std::string& shown) { return (path + "/").starts_with(shown + "/"); };
        if (std::ranges::none_of(toolchain.visible, covers)) toolchain.visible.push_back(path);
    }
    return toolchain;
}

ToolchainSearch recorded_search(const Record& record, const Toolchain& runtime) {
    ToolchainSearch search;
    search.found = Toolchain{
        .tool = record.text("tool"),
        .version = record.text("version"),
        .label = std::string(trim(record.text("name") + " " + record.text("version"))),
        .runtime = runtime.tool.parent_path(),
        .visible = record.list("visible"),
        .linker_flags = record.list("linker"),
        .identity =
            sha256_hex(record.text("stamp") + record.text("version") + record.text("linker") + runtime.identity),
    };
    const Words passed = record.list("passed over");
    for (std::size_t i = 0; i + 1 < passed.size(); i += 2) search.passed_over.push_back({passed[i], passed[i + 1]});
    return search;
}

std::string remedy_for(const Language& language) {
    const std::string package = language.package.empty() ? language.tools.at(0) : language.package;
    return "install " + package +
           (language.least_version.empty() ? "" : ", version " + language.least_version + " or later");
}

ToolchainSearch search_path(Pool& pool, Cache& cache, const Language& language, const Toolchain& runtime,
                            const std::stop_token& stop) {
    const std::vector<fs::path> tools = tools_on_path(language);
    ToolchainSearch failure{.remedy = remedy_for(language)};
    const auto examine_all = [&](const fs::path& folder) {
        for (const fs::path& tool : tools) {
            try {
                const Toolchain untested =
                    untested_toolchain(tool_behind_shim(tool, language, stop), language, runtime);
                Record record = ToolchainCheck(pool, language, untested, folder, stop).pass();
                for (const auto& [path, reason] : failure.passed_over) record.add_all("passed over", {path, reason});
                record.add("name", tool.filename().native()).write(folder);
                return;
            } catch (const Unusable& unusable) {
                failure.passed_over.push_back({tool, unusable.reason});
            }
        }
        throw NoneUsable();
    };
    Hasher key("toolchain 2");
    key.add("row", digest_of(language)).add("runtime", runtime.identity).add("isolation", to_string(pool.isolation()));
    key.add("tools", stamp_of({tools.begin(), tools.end()})).add_number("user", geteuid());
    try {
        // Which parts to watch is known only from an entry, so a stale one leads on to the key of its successor.
        while (!tools.empty()) {
            const Record record = Record::read(cache.obtain("toolchain-" + key.hex(), stop, examine_all)->path());
            const std::string stamp = stamp_of(record.list("parts"));
            if (stamp == record.text("stamp")) return recorded_search(record, runtime);
            key.add("parts", stamp);
            failure.passed_over.clear();
        }
    } catch (const NoneUsable&) {
        return failure;
    }
    return failure;
}

}  // namespace

Placeholders Toolchain::placeholders(const Language& language, bool debugging) const {
    return {{"tool", {tool}},
            {"bin", {tool.parent_path()}},
            {"prefix", {tool.parent_path().parent_path()}},
            {"runtime", {runtime}},
            {"standard", language.standard},
            {"flags", debugging && !language.debug_flags.empty() ? language.debug_flags : language.flags},
            {"shortcuts", {}}};
}

ToolchainSearch find_toolchain(Pool& pool, Cache& cache, const Languages& languages, const Language& language,
                               const std::stop_token& stop) {
    if (language.ready_made) return {.found = Toolchain()};
    if (language.runtime.empty() || tools_on_path(language).empty())
        return search_path(pool, cache, language, {}, stop);
    const ToolchainSearch runtime = search_path(pool, cache, languages.by_id(language.runtime), {}, stop);
    return runtime.found ? search_path(pool, cache, language, *runtime.found, stop) : runtime;
}

std::string digest_of(const Language& language) {
    const Convention& convention = *language.convention;
    Hasher hasher("language 1");
    hasher.add("id", language.id).add("convention", typeid(convention).name());
    hasher.add("least", language.least_version).add("self-test", language.self_test);
    hasher.add("limits", fmt::format("{} {}", language.compile_time.count(), language.compile_memory));
    for (const auto list : {&Language::extensions, &Language::locate, &Language::folders, &Language::version,
                            &Language::standard, &Language::flags, &Language::debug_flags, &Language::compile,
                            &Language::compile_environment, &Language::run, &Language::environment}) {
        hasher.add_list("list", language.*list);
    }
    return hasher.hex();
}

}  // namespace grader
