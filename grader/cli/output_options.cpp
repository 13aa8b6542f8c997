#include "grader/cli/output_options.hpp"

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/counted_sources.hpp"
#include "grader/batch/feedback.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {

void OutputOptions::declare(Arguments& arguments) {
    arguments.parsed(
        "-o,--output", "FILE", [this](const std::string& text) { file = text == "-" ? "" : text; },
        "Write there, whole or not at all");
    arguments.choice("--format", {"json", "jsonl", "csv", "html", "junit"}, format_name,
                     "The format (default: by the extension of -o)");
}

std::optional<OutputFormat> OutputOptions::format(const Invocation& invocation) const {
    std::optional<OutputFormat> chosen = parse_output_format(format_name);
    if (!chosen && !file.empty()) chosen = output_format_of(file);
    if (!chosen && invocation.json) chosen = OutputFormat::Json;
    if (!chosen && !file.empty()) {
        throw InputError("usage",
                         "the name " + quote(file) +
                             " shows no format: end it in .json, .jsonl, .csv, .html or .xml, or add --format");
    }
    if (invocation.json && file.empty() && chosen != OutputFormat::Json) {
        throw InputError("usage", "--json prints JSON, so --format " + format_name + " needs -o FILE");
    }
    return chosen;
}

Output::Output(const std::string& file, mode_t mode) {
    try {
        if (!file.empty()) file_.emplace(file, mode);
    } catch (const Error& error) {
        throw InputError("unwritable_output", error.what());
    }
}

void Output::write(std::string_view text) {
    if (file_) return file_->write(text);
    pending_ += text;
    if (pending_.size() >= 64 * KiB) print(std::exchange(pending_, {}));
}

void Output::commit() {
    if (file_) return file_->commit();
    print(std::exchange(pending_, {}));
}

void ClassFileOptions::declare(Arguments& arguments) {
    arguments.option("--feedback", "DIR", feedback, "Write a text file for each participant there, or into FILE.zip");
    arguments.flag("--hide-secret", hide_secret, "Leave the secret tests' names and data out of the feedback");
    arguments.option("--sources", "DIR", sources,
                     "Write the counted submissions there, or into FILE.zip, for Dolos or JPlag");
}

void ClassFileOptions::check() const {
    if (feedback.empty() && hide_secret) throw InputError("usage", "--hide-secret goes with --feedback");
    if (!sources.empty() && sources == feedback)
        throw InputError("usage", "--feedback and --sources need a place each");
    for (const fs::path target : {feedback, sources}) {
        if (target.empty()) continue;
        try {
            if (!is_zip_target(target)) make_directories(target);
            const AtomicFile trial(is_zip_target(target) ? target : target / "trial");
        } catch (const Error& error) {
            throw InputError("unwritable_output", error.what());
        }
    }
}

void ClassFileOptions::write(const Gradebook& book) const {
    const Audience audience = hide_secret ? Audience::Participant : Audience::Operator;
    if (!feedback.empty()) write_files(feedback_files(book, audience, is_zip_target(feedback)), feedback);
    if (!sources.empty()) write_files(counted_sources(book), sources);
}

}  // namespace grader
