#include <cmath>
#include <cstdlib>

#include "grader/base/fuzzing.hpp"
#include "grader/check/comparison.hpp"
#include "grader/check/decimal.hpp"

namespace grader {
namespace {

/// The first byte holds the rules as bits. The answer follows, then '|', then the output.
void fuzz_comparison(std::string_view input) {
    if (input.empty()) return;
    const auto bit = [flags = input[0]](int place) { return (flags >> place & 1) != 0; };
    Comparison rules{.case_sensitive = bit(0), .space_change_sensitive = bit(1)};
    if (bit(2)) rules.absolute_tolerance = 0.001;
    if (bit(3)) rules.relative_tolerance = 0.001;
    input.remove_prefix(1);
    const std::string answer = fuzzing::take_until(input, '|');
    const std::string output(input);

    const std::optional<Difference> difference = first_difference(answer, output, rules);
    fuzzing::require(!first_difference(output, output, rules), "a text equals itself");
    const auto tokens = [&](const std::string& text) {
        return split_words(rules.case_sensitive ? text : to_lower(text));
    };
    const bool same_tokens = tokens(answer) == tokens(output);
    fuzzing::require(!same_tokens || rules.space_change_sensitive || !difference, "equal tokens are accepted");
    fuzzing::require(same_tokens || bit(2) || bit(3) || difference, "other tokens need a tolerance");
    if (difference) {
        fuzzing::require_one_printable_line(difference->message);
        fuzzing::require(difference->expected.end <= answer.size() && difference->output.end <= output.size(),
                         "a difference lies inside the texts");
    }
    for (const std::string& token : split_words(output)) {
        const std::optional<double> value = parse_decimal(token);
        fuzzing::require(!value || std::abs(*value - std::strtod(token.c_str(), nullptr)) < 1e-307,
                         "a number has the value that strtod gives", token);
    }
    if (!bit(4)) return;
    // A file is read through a buffer, and this start puts the buffer's end inside the texts.
    const std::string start = std::string(Window::capacity - 1 - answer.size() % 4096 / 2, 'x') + "\n";
    const auto in_files = first_difference(sealed_file(start + answer).get(), sealed_file(start + output).get(), rules);
    fuzzing::require(in_files.has_value() == difference.has_value(), "files compare as strings do");
}

fuzzing::Seeds comparison_seeds() {
    return {
        "A1 2\n3\n|1 2\r\n3",
        "PYES the quick brown fox jumps over a lazy dog 가나다\n|yes the quick  brown fox jumps over a lazy dog 가나라",
        "S1 2\t3\n|1 2 3\n", "T1.0 -2.5e3 .5 1e308 x\n|1.0005 -2500 +0.5000 1E+308 x\n",
        "I100 0.000000000000000000000000000000001 7.|100.05 1e-33 0000000000000000000000000000000000000007"};
}

}  // namespace

GRADER_FUZZ(Comparison, fuzz_comparison, comparison_seeds, 4000)

}  // namespace grader
