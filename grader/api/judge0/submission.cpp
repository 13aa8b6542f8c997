#include "grader/api/judge0/submission.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/api/judge0/callbacks.hpp"
#include "grader/api/judge0/languages.hpp"
#include "grader/archive/reader.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"

namespace grader::judge0 {
namespace {

constexpr std::size_t max_option_bytes = 512;

struct NumberField {
    const char* name;
    double usual;
    double least;
    double most;
    bool seconds = false;  ///< Judge0 gives these back as decimal text, and the others as whole numbers.
};

std::vector<NumberField> number_fields(const Limits& caps) {
    const auto kib = [](std::uint64_t bytes) { return std::floor(static_cast<double>(bytes) / KiB); };
    return {{"cpu_time_limit", 5, 0.001, in_milliseconds(caps.cpu) / 1000, true},
            {"cpu_extra_time", 1, 0, 5, true},
            {"wall_time_limit", 10, 1, in_milliseconds(caps.wall()) / 1000, true},
            {"memory_limit", 128'000, 2048, kib(caps.memory)},
            {"stack_limit", 64'000, 0, kib(GiB)},
            {"max_processes_and_or_threads", 60, 1, static_cast<double>(RunLimits().tasks)},
            {"max_file_size", 1024, 1, kib(run_output_kept)},
            {"number_of_runs", 1, 1, 20}};
}

constexpr std::pair<const char*, const char*> disabled_options[] = {
    {"enable_network", "enabling network is not allowed"},
    {"enable_per_process_and_thread_time_limit", "this option cannot be enabled"},
    {"enable_per_process_and_thread_memory_limit", "this option cannot be enabled"}};

/// Reads a submission's fields as loosely as Judge0 does: a number or a truth value may come as text.
class FieldReader {
public:
    FieldReader(const Json& submission, bool base64) : submission_(submission), base64_(base64) {}

    [[nodiscard]] std::optional<std::string> text(const char* name) const {
        const auto found = submission_.find(name);
        if (found == submission_.end() || found->is_null()) return std::nullopt;
        if (found->is_structured()) throw InvalidField(name, "must not be a list or an object");
        return found->is_string() ? found->get<std::string>() : found->dump();
    }

    [[nodiscard]] std::optional<std::string> decoded(const char* name) const {
        std::optional<std::string> given = text(name);
        if (!given) return given;
        std::erase_if(*given, is_space);
        given->append((4 - given->size() % 4) % 4, '=');
        if (auto bytes = from_base64(*given)) return bytes;
        throw InvalidField(name, "is not Base64");
    }

    [[nodiscard]] std::optional<std::string> data(const char* name) const {
        return base64_ ? decoded(name) : text(name);
    }

    [[nodiscard]] std::optional<double> number(const char* name) const {
        const std::string given(trim(text(name).value_or("")));
        if (given.empty()) return std::nullopt;
        if (const auto value = parse_finite_number(given)) return value;
        throw InvalidField(name, "is not a number");
    }

    [[nodiscard]] double number(const NumberField& field) const {
        const double value = number(field.name).value_or(std::min(field.usual, field.most));
        if (value < field.least)
            throw InvalidField(field.name, fmt::format("must be greater than or equal to {}", field.least));
        if (value > field.most)
            throw InvalidField(field.name, fmt::format("must be less than or equal to {}", field.most));
        return value;
    }

    [[nodiscard]] bool flag(const char* name) const {
        const std::string given = to_lower(text(name).value_or(""));
        if (given == "true" || given == "1") return true;
        if (given == "false" || given == "0" || given.empty()) return false;
        throw InvalidField(name, "must be true or false");
    }

    [[nodiscard]] std::vector<std::string> words(const char* name) const {
        const std::string given = text(name).value_or("");
        if (given.size() > max_option_bytes)
            throw InvalidField(name, fmt::format("is too long (maximum is {} characters)", max_option_bytes));
        if (given.find('\0') != std::string::npos || !is_utf8(given)) throw InvalidField(name, "is not text");
        if (auto split = split_quoted(given)) return *split;
        throw InvalidField(name, "has a quote that is not closed");
    }

private:
    const Json& submission_;
    bool base64_;
};

/// As in Judge0, an entry never replaces the source.
void add_archived_files(Source& source, const std::string& zip) try {
    ArchiveReader reader("the archive", sealed_file(zip), {4 * max_source_files, max_source_bytes});
    while (const std::optional<ArchiveEntry> entry = reader.next()) {
        if (!entry->refusal.empty()) throw InputError("bad_archive", quote(entry->path) + " " + entry->refusal);
        if (entry->kind == ArchiveEntry::Kind::Folder) continue;
        if (entry->kind != ArchiveEntry::Kind::File) throw InputError("bad_archive", quote(entry->path) + " is a link");
        if (std::ranges::count(source.files, entry->path, &SourceFile::path) > 0) continue;
        std::optional<std::string> content = reader.read(max_source_file_bytes);
        if (!content) {
            throw InputError("archive_too_large",
                             quote(entry->path) + " is over the limit of " + format_size(max_source_file_bytes));
        }
        source.files.push_back({entry->path, std::move(*content)});
    }
} catch (const InputError& error) {
    throw InvalidField("additional_files", error.what());
}

/// Judge0 gives its scripts `compile` and `run` to bash. Ours are executables called `build` and `run`.
void add_script_starters(Source& source) {
    const auto named = [&](const std::string& path) {
        return std::ranges::find(source.files, path, &SourceFile::path);
    };
    const auto script = [&](const std::string& stem) {
        return named(stem + ".sh") != source.files.end() ? stem + ".sh" : named(stem) != source.files.end() ? stem : "";
    };
    const std::string compile = script("compile");
    const std::string run = script("run");
    if (run.empty()) throw InvalidField("additional_files", "must hold a script named run");
    if (run == "run") {
        named(run)->content.insert(0, "#!/bin/bash\n");
    } else {
        source.files.push_back({"run", "#!/bin/bash\nexec bash run.sh \"$@\"\n"});
    }
    // It makes way for a folder of its name, which build tools like to create.
    source.files.push_back(
        {"build", "#!/bin/bash\nrm build\n" + (compile.empty() ? "" : "exec bash " + compile + "\n")});
}

Source source_of(const FieldReader& fields, const LanguageId& language) {
    const bool multi_file = language.language.empty();
    std::string code = fields.data("source_code").value_or("");
    const std::string zip = fields.decoded("additional_files").value_or("");
    if (trim(code).empty() != multi_file)
        throw InvalidField("source_code", multi_file ? "must be blank" : "can't be blank");
    if (multi_file && zip.empty()) throw InvalidField("additional_files", "can't be blank");

    Source source{.name = multi_file ? "program" : std::string(language.file),
                  .language = std::string(language.language)};
    if (!multi_file) source.files.push_back({source.name, std::move(code)});
    if (!zip.empty()) add_archived_files(source, zip);
    if (multi_file) add_script_starters(source);
    if (!multi_file && source.files.size() > 1) source.entry_point = source.name;
    return source;
}

}  // namespace

std::optional<std::vector<std::string>> split_quoted(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    char open_quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool separates = open_quote == 0 && is_space(c);
        if (!std::exchange(in_word, !separates) && !separates) words.emplace_back();
        if (separates) continue;
        const bool escapes = c == '\\' && at + 1 < text.size() &&
                             (open_quote == 0 || (open_quote == '"' && has_text("\"\\$`", text.substr(at + 1, 1))));
        if (escapes) {
            words.back() += text[++at];
        } else if (open_quote == 0 ? c == '"' || c == '\'' : c == open_quote) {
            open_quote = open_quote == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    return open_quote == 0 ? std::optional(words) : std::nullopt;
}

Job job_of(const Json& submission, bool base64, const DaemonSettings& settings) {
    const FieldReader fields(submission, base64);
    const std::optional<double> id = fields.number("language_id");
    if (!id) throw InvalidField("language_id", "can't be blank");
    const LanguageId* language = find_language(*id);
    if (language == nullptr) throw InvalidField("language_id", fmt::format("language with id {} doesn't exist", *id));

    const bool merges = fields.flag("redirect_stderr_to_stdout");
    Json kept{{"language_id", language->id}, {"redirect_stderr_to_stdout", merges}};
    for (const auto& [name, reason] : disabled_options) {
        if (fields.flag(name)) throw InvalidField(name, reason);
        kept[name] = false;
    }
    std::map<std::string, double> numbers;
    for (const NumberField& field : number_fields(settings.caps)) {
        const double value = numbers[field.name] = fields.number(field);
        kept[field.name] = field.seconds ? Json(Json(value).dump()) : Json(static_cast<std::int64_t>(value));
    }
    for (const char* name : {"compiler_options", "command_line_arguments", "callback_url", "additional_files"}) {
        kept[name] = text_or_null(fields.text(name).value_or(""));
    }
    if (const std::string url = fields.text("callback_url").value_or(""); !url.empty()) {
        check_callback(url, settings.callback_hosts);
    }

    const auto time = [&](const char* name) { return Duration(std::llround(numbers.at(name) * 1e6)); };
    const auto count = [&](const char* name) { return static_cast<std::uint32_t>(numbers.at(name)); };
    const InlineTest test{fields.data("stdin").value_or(""), fields.data("expected_output")};
    RunTask task{.tests = std::vector(count("number_of_runs"), test),
                 .args = fields.words("command_line_arguments"),
                 .compiler_options = fields.words("compiler_options"),
                 .judge0 = Judge0Rules{.wall = time("wall_time_limit"),
                                       .extra_cpu = time("cpu_extra_time"),
                                       .stack = count("stack_limit") * KiB,
                                       .tasks = count("max_processes_and_or_threads"),
                                       .merge_error_output = merges,
                                       .scripted = language->language.empty(),
                                       .request = json_text(kept)}};
    if (task.judge0->scripted && !task.compiler_options.empty()) {
        throw InvalidField("compiler_options", "setting compiler options is only allowed for compiled languages");
    }
    return {.source = source_of(fields, *language),
            .limits = {time("cpu_time_limit"), count("memory_limit") * KiB, count("max_file_size") * KiB},
            .task = std::move(task)};
}

Json config_info(const DaemonSettings& settings) {
    Json config{{"maintenance_mode", false},
                {"enable_wait_result", true},
                {"enable_compiler_options", true},
                {"allowed_languages_for_compile_options", Json::array()},
                {"enable_command_line_arguments", true},
                {"enable_submission_delete", true},
                {"enable_callbacks", !settings.callback_hosts.empty()},
                {"callbacks_max_tries", callback_tries},
                {"callbacks_timeout", callback_timeout.count()},
                {"enable_additional_files", true},
                {"max_queue_size", settings.queue_limits.queued},
                {"redirect_stderr_to_stdout", false},
                {"max_extract_size", max_source_bytes / KiB},
                {"enable_batched_submissions", true},
                {"max_submission_batch_size", max_batch_size},
                {"submission_cache_duration", 0},
                {"use_docs_as_homepage", false}};
    for (const NumberField& field : number_fields(settings.caps)) {
        const auto shown = [&](double value) {
            return field.seconds ? Json(value) : Json(static_cast<std::int64_t>(value));
        };
        config[field.name] = shown(std::min(field.usual, field.most));
        config["max_" + std::string(field.name)] = shown(field.most);
    }
    for (const auto& [name, reason] : disabled_options)
        config.update({{name, false}, {"allow_" + std::string(name), false}});
    return config;
}

}  // namespace grader::judge0
