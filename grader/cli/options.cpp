#include "grader/cli/options.hpp"

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/yaml.hpp"

namespace grader {

void ProblemPathOptions::declare(Arguments& arguments) {
    arguments.repeated("--problems", "DIR", given, "Look for problems here first; may be repeated");
}

void EncodingOption::declare(Arguments& arguments) {
    arguments.parsed(
        "--encoding", "NAME", [this](const std::string& text) { given_ = checked_encoding(text); },
        "What text that is not Unicode is in, such as CP1251 (default: CP949 or CP1252 is assumed)");
}

std::string EncodingOption::name() const {
    const fs::path file = config_directory() / "settings.yaml";
    if (std::error_code ignored; !given_.empty() || !fs::exists(file, ignored)) return given_;
    try {
        const Yaml settings = Yaml::parse(decode_text(read_file(file, 64 * KiB)), file);
        settings.refuse_unknown_keys("encoding");
        return settings["encoding"] ? checked_encoding(settings["encoding"].text()) : "";
    } catch (const InputError& error) {
        const std::string place = error.code() == "unknown_encoding" ? file.string() + ": " : "";
        throw InputError("bad_settings", place + error.what());
    }
}

void EngineOptions::declare(Arguments& arguments, int least_jobs) {
    arguments.number("-j,--jobs", jobs, least_jobs, 256,
                     std::string("Runs at once") + (least_jobs == 0 ? "; 0 leaves the judging to workers" : "") +
                         " (default: the CPUs available)");
    const auto parse = [this](const std::string& text) {
        for (const Isolation level : {Isolation::Namespaces, Isolation::Landlock, Isolation::None}) {
            if (to_lower(text) == to_string(level)) isolation = level;
        }
        if (!isolation)
            throw InputError("usage", "--isolation must be one of namespaces, landlock, none, not " + quote(text));
    };
    arguments.parsed("--isolation", "namespaces|landlock|none", parse,
                     "How to confine programs (default: the strongest that works)");
}

unsigned EngineOptions::slots() const {
    return jobs ? static_cast<unsigned>(*jobs) : std::min(usable_cpus(), 256U);
}

void declare_limits(Arguments& arguments, LimitOverrides& limits) {
    arguments.duration("--time", limits.cpu, "CPU time for each test, such as 1.5s (default: the problem's)");
    arguments.size("--memory", limits.memory, "Memory, such as 256MiB (default: the problem's)");
    arguments.size("--output-limit", limits.output, "Output for each test, such as 64MiB (default: the problem's)");
}

ExitCode exit_code_of(const Report& report) {
    return report.verdict == Verdict::JE ? exit_failed : report.solved() ? exit_accepted : exit_rejected;
}

}  // namespace grader
