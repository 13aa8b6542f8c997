#include "grader/compile/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/file_hints.hpp"

namespace grader {
namespace {

std::string pasted_character_hint(const Code& code) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> characters = {{
        {"\u00a0", "a no-break space (U+00A0)"},
        {"\u3000", "a full-width space (U+3000)"},
        {"\u2002", "a wide space (U+2002)"},
        {"\u2003", "a wide space (U+2003)"},
        {"\u2005", "a narrow space (U+2005)"},
        {"\u200b", "a zero-width space (U+200B)"},
        {"\u201c", "a curly quote (U+201C)"},
        {"\u2018", "a curly quote (U+2018)"},
        {"\u2013", "a dash (U+2013)"},
        {"\u2212", "a minus sign (U+2212)"},
        {"\uff1b", "a full-width semicolon (U+FF1B)"},
    }};
    for (const auto& [character, name] : characters) {
        const std::size_t at = code.bare.find(character);
        if (at == std::string::npos) continue;
        return fmt::format("{} has {}, probably pasted from a page or document: retype each as the plain character.",
                           code.place(at), name);
    }
    return "";
}

/// A literal that reads like a question, starts the output, and is no part of the answer.
std::string prompt_hint(const Code& code, const TestResult* failure) {
    if (failure == nullptr || failure->verdict != Verdict::WA || !failure->detail) return "";
    const auto& [input, expected, output, errors] = *failure->detail;
    for (const Literal& literal : literals_of(code.bare)) {
        const std::string printed = replace_all(literal.text_in(code.text), "\\n", " ");
        const std::string_view words = trim(printed);
        if (words.size() > 2 && has_text(":?>=", words.substr(words.size() - 1)) && !expected.text.empty() &&
            trim(output.text).starts_with(words) && !has_text(expected.text, words)) {
            return fmt::format("{} prints {}. All output is compared with the answer, so print no prompts or labels.",
                               code.place(literal.start), quote(words));
        }
    }
    return "";
}

/// Java, Python and Rust let a thread die alone, so the program ends well without its answer.
std::string dead_thread_hint(const Evidence& evidence) {
    const bool died = has_text(evidence.messages, "Exception in thread") || has_text(evidence.messages, "panicked at");
    if (evidence.failure->verdict != Verdict::WA || !died) return "";
    return "A thread crashed, which leaves the exit code at 0 and the output unfinished: standard error has the cause.";
}

std::string closed_folder_hint(const Evidence& evidence) {
    const std::string& said = evidence.messages;
    if (!has_text(said, "Permission denied") && !has_text(said, "permission denied") &&
        !has_text(said, "ead-only file system"))
        return "";
    if (has_text(said, "multiprocessing") && evidence.report.isolation == "landlock") {
        return "multiprocessing needs /dev/shm, which the landlock level of isolation has to close. Use threads, or a "
               "host with the namespaces level (grader doctor).";
    }
    if (!evidence.problem.may_write_files)
        return "This problem does not let a program write files in its working folder.";
    return "A program may write only in its working folder, which is also its TMPDIR, and cannot read your files.";
}

std::string test_encoding_hint(const Evidence& evidence) {
    const std::optional<FailureDetail>& detail = evidence.failure->detail;
    if (evidence.failure->verdict != Verdict::WA || !detail || evidence.problem.binary_data) return "";
    const bool answer_is_utf8 = is_utf8(detail->expected.text);
    if (answer_is_utf8 == is_utf8(detail->output.text)) return "";
    return answer_is_utf8
               ? "The output has bytes that are not UTF-8, and the answer has none."
               : "The answer is not UTF-8, but the output is. Save the tests as UTF-8, or the source as they are.";
}

}  // namespace

std::string Code::place(std::size_t offset) const {
    return fmt::format("Line {} of {}", 1 + std::ranges::count(text.substr(0, offset), '\n'), path);
}

bool Evidence::blames(const Code& code) const {
    return files.size() == 1 || has_text(messages, code.path);
}

Words hints_for(const Problem& problem, const Source& source, const Language& language, const Build& build,
                const Report& report) {
    const TestResult* failure = report.first_failure();
    const bool compiled = report.verdict != Verdict::CE;
    if (report.verdict == Verdict::AC || report.verdict == Verdict::JE || (compiled && failure == nullptr)) return {};
    Evidence evidence{problem, language, build, report, failure};
    evidence.messages = compiled ? failure->message + "\n" + (failure->detail ? failure->detail->error_output.text : "")
                                 : report.compile->log;
    for (const char* quote_mark : {"‘", "’", "`"}) evidence.messages = replace_all(evidence.messages, quote_mark, "'");
    for (const SourceFile& file : source.files) {
        const bool is_code =
            source.files.size() == 1 || language.convention->compiles(file, language) || is_header_name(file.path);
        if (!is_code || is_native_executable(file.content)) continue;
        Code& code = evidence.files.emplace_back(Code{file.path, decode_text(file.content, source.encoding)});
        code.bare = bare_code(code.text, language.hash_comments);
    }

    Words hints;
    for (const Code& code : evidence.files) {
        if (!compiled && evidence.blames(code)) hints.push_back(pasted_character_hint(code));
        if (compiled) hints.insert(hints.end(), {data_file_hint(code, source, problem), prompt_hint(code, failure)});
    }
    const std::string dead_thread = compiled ? dead_thread_hint(evidence) : "";
    const bool crashed = compiled && (failure->verdict == Verdict::RTE || !dead_thread.empty());
    if (compiled) hints.insert(hints.end(), {dead_thread, standard_input_hint(evidence), test_encoding_hint(evidence)});
    if (crashed) hints.push_back(closed_folder_hint(evidence));
    for (const MessageHint& hint : compiled ? language.run_hints : language.compile_hints) {
        const auto appears = [&](std::string_view mark) { return has_text(evidence.messages, mark); };
        if ((crashed || !compiled) && std::ranges::any_of(split(hint.marks, '|'), appears))
            hints.emplace_back(hint.text);
    }
    language.convention->add_hints(evidence, hints);
    if (crashed || !compiled) hints.insert(hints.end(), build.hints.begin(), build.hints.end());
    std::erase(hints, "");
    hints.resize(std::min<std::size_t>(hints.size(), 5));
    return hints;
}

}  // namespace grader
