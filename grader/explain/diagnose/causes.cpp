#include "grader/explain/diagnose/causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/text.hpp"
#include "grader/compile/crash.hpp"
#include "grader/explain/diagnose/diagnosis.hpp"
#include "grader/explain/input/inference.hpp"

namespace grader::explaining {
namespace {

using MutationKind = mutating::Mutation::Kind;

struct Cure {
    std::string_view diagnosis;
    MutationKind mutation;
    std::string_view cause;  ///< What it means that such a mutation is the fix.
};

constexpr auto cures = std::to_array<Cure>({
    {"unset_variable", MutationKind::Initialise, "A variable is read before it is set."},
    {"state_not_reset", MutationKind::Reset,
     "A variable is not reset: it keeps its value from an earlier test case or round of a loop."},
    {"index_out_of_range", MutationKind::Enlarge, "An array is too short."},
    {"invalid_memory_access", MutationKind::Enlarge, ""},
    {"signed_overflow", MutationKind::Widen, ""},
});

/// An integer of any length, modulo 2^64.
std::optional<std::uint64_t> wrapped_value(std::string_view token) {
    const bool negative = token.starts_with('-');
    if (!is_number(token.substr(negative ? 1 : 0))) return std::nullopt;
    std::uint64_t value = 0;
    for (const char digit : token.substr(negative ? 1 : 0))
        value = 10 * value + static_cast<std::uint64_t>(digit - '0');
    return negative ? 0 - value : value;
}

}  // namespace

std::vector<CompilerWarning> read_warnings(std::string_view log, const Source& source) {
    constexpr std::size_t most_warnings = 10;
    std::vector<CompilerWarning> warnings;
    for (const std::string_view line : split(log, '\n')) {
        const std::string message = to_valid_utf8(shorten(text_after(line, ": warning: "), 300));
        const std::vector<CodePlace> places = places_in(line);
        if (message.empty() || places.empty() || warnings.size() == most_warnings) continue;
        const auto file = std::ranges::find(source.files, places[0].file, &SourceFile::path);
        if (file == source.files.end()) continue;
        const CompilerWarning warning{file->path, places[0].line, message,
                                      source_line_of(*file, source.encoding, places[0].line)};
        if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
    }
    return warnings;
}

std::optional<Diagnosis> unset_variable(std::span<const CompilerWarning> warnings, bool certain) {
    const std::string verb = certain ? " is " : " may be ";
    for (const CompilerWarning& warning : warnings) {
        const std::size_t name_end = warning.message.find(verb + "used uninitialized");
        if (name_end == std::string::npos) continue;
        return Diagnosis{"unset_variable",
                         "The variable " + warning.message.substr(0, name_end) + verb + "read before it is set.",
                         warning.file, warning.line, warning.source_line};
    }
    return std::nullopt;
}

std::optional<Diagnosis> wrapped_number(const Counterexample& example) {
    if (!example.mismatch) return std::nullopt;
    const auto token = [](const std::string& text, OutputMismatch::Range range) {
        return text.substr(std::min<std::size_t>(range.begin, text.size()), range.end - range.begin);
    };
    const std::string expected = token(example.expected, example.mismatch->expected);
    const std::string output = token(example.output, example.mismatch->output);
    const std::optional<std::uint64_t> right = wrapped_value(expected);
    const std::optional<std::uint64_t> given = wrapped_value(output);
    // Equal small numbers differ only in their spelling, as 07 and 7 do.
    if (!right || !given || static_cast<std::uint32_t>(*right - *given) != 0 ||
        (*right == *given && std::max(expected.size(), output.size()) < 19))
        return std::nullopt;
    const int bits = *right == *given ? 64 : 32;
    return Diagnosis{
        "signed_overflow",
        fmt::format("The output {} is right modulo 2^{}: a value overflows a {}-bit integer on the way to {}.",
                    shorten(output, 40), bits, bits, shorten(expected, 40))};
}

std::optional<Diagnosis> state_kept_between_cases(Pool& pool, const Harness& harness, const Failure& failure,
                                                  std::span<const std::string> examples, const std::stop_token& stop) {
    constexpr std::size_t most_cases = 8;
    if (!harness.reference || harness.problem().binary_data || failure.input.size() > 64 * KiB) return std::nullopt;
    const Outline outline(failure.input);
    const std::vector<Outline> others(examples.begin(), examples.end());
    const Layout layout = infer_layouts(outline, others)[0];
    const std::optional<Tables> tables = read_tables(layout, outline);
    if (!tables || tables->cases.size() < 2 || tables->cases.size() > most_cases) return std::nullopt;
    Tester tester(pool, harness, harness.limits);
    std::string answers;
    for (const Tables::Case& one : tables->cases) {
        const auto seen =
            tester.run(failure.test, write_tables(layout, {{one}, tables->words, tables->last_line}), stop);
        if (!seen || seen->verdict() != Verdict::AC) return std::nullopt;
        answers += read_start(seen->answer.get()) + "\n";
    }
    // The rows of one case can look like cases too, but their answers do not add up to its answer.
    if (split_words(answers).size() != split_words(read_start(failure.seen.answer.get())).size()) return std::nullopt;
    return Diagnosis{
        "state_not_reset",
        "Each test case in this input passes alone, but not after the others: something is not reset between "
        "cases, or a case's input is not read to its end."};
}

std::optional<MutationKind> cure_for(const Diagnosis& diagnosis) {
    const auto cure = std::ranges::find(cures, diagnosis.kind, &Cure::diagnosis);
    return cure == cures.end() ? std::nullopt : std::optional(cure->mutation);
}

void revise_by_fix(std::optional<Diagnosis>& diagnosis, std::span<const mutating::Mutation> fix,
                   const std::string& file) {
    const auto with_kind = [&](std::optional<MutationKind> kind) {
        return std::ranges::find_if(fix, [&](const auto& one) { return one.kind == kind; });
    };
    if (diagnosis) {
        const auto cure = with_kind(cure_for(*diagnosis));
        const bool guessed =
            has_text(diagnosis->message, " may be read before") || diagnosis->kind == "state_not_reset";
        if (cure != fix.end() && cure->kind == MutationKind::Enlarge)
            diagnosis->message += fmt::format(" The size on line {} is too small.", cure->line);
        if (cure != fix.end() && !diagnosis->line) *diagnosis = {diagnosis->kind, diagnosis->message, file, cure->line};
        if (cure != fix.end() || !guessed) return;
        diagnosis.reset();
    }
    for (const Cure& cure : cures) {
        const auto made = with_kind(cure.mutation);
        if (made != fix.end() && !cure.cause.empty() && !diagnosis)
            diagnosis = {std::string(cure.diagnosis), std::string(cure.cause), file, made->line};
    }
}

}  // namespace grader::explaining
