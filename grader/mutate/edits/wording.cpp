// Edits of string literals, guided by the expected output.

#include <algorithm>
#include <numeric>
#include <utility>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {
namespace {

constexpr std::size_t most_output_searched = 2000;
constexpr std::size_t longest_wording = 120;

/// As it is written between quotes; nothing if it has digits, which may be an answer, or cannot be written simply.
std::optional<std::string> as_literal(std::string_view text, char quote) {
    const auto unfit = [](char c) {
        return is_digit(c) || has_text("%\\{}", {&c, 1}) || (c >= 0 && c < ' ' && c != '\n' && c != '\t');
    };
    if (text.size() > longest_wording || std::ranges::any_of(text, unfit) || !is_utf8(text)) return std::nullopt;
    return replace_all(replace_all(replace_all(text, "\n", "\\n"), "\t", "\\t"), {&quote, 1}, std::string{'\\', quote});
}

/// The runs of a literal that are printed as they stand: those between conversions, placeholders and escapes.
std::vector<std::string_view> fixed_pieces(std::string_view literal) {
    std::vector<std::string_view> pieces;
    std::string_view rest = literal.substr(literal.find_first_of("\"'") + 1);
    if (!rest.empty()) rest.remove_suffix(1);
    while (!rest.empty()) {
        const std::size_t special = std::min(rest.find_first_of("%{\\"), rest.size());
        if (!trim(rest.substr(0, special)).empty()) pieces.push_back(trim(rest.substr(0, special)));
        if (special == rest.size()) break;
        const std::size_t last = rest[special] == '\\'  ? special + 1
                                 : rest[special] == '{' ? rest.find('}', special)
                                                        : rest.find_first_not_of("0123456789.-lh", special + 1);
        rest.remove_prefix(std::min(last, rest.size() - 1) + 1);
    }
    return pieces;
}

std::size_t edit_distance(std::string_view one, std::string_view other) {
    std::vector<std::size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : one) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            diagonal = std::exchange(
                row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + ((c | 32) == (other[j - 1] | 32) ? 0 : 1)}));
        }
    }
    return row.back();
}

/// The few stretches of whole words in a line of `expected`, starting at `from` or later, that are most like `piece`.
std::vector<std::string_view> likeliest_wordings(std::string_view piece, std::string_view expected, std::size_t from) {
    std::vector<std::pair<std::size_t, std::string_view>> found;
    const auto is_edge = [&](std::size_t at) {
        return at == 0 || at == expected.size() || is_space(expected[at]) || is_space(expected[at - 1]) ||
               is_digit(expected[at]) || is_digit(expected[at - 1]);
    };
    for (std::size_t begin = from; begin < expected.size() && found.size() < 300; ++begin) {
        if (!is_edge(begin) || is_space(expected[begin])) continue;
        for (std::size_t end = begin + 1; end <= std::min(expected.size(), begin + 2 * piece.size() + 10); ++end) {
            if (expected[end - 1] == '\n' || is_digit(expected[end - 1])) break;
            const std::string_view words = expected.substr(begin, end - begin);
            if (is_edge(end) && !is_space(words.back()) && 3 * words.size() >= piece.size())
                found.emplace_back(edit_distance(piece, words), words);
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<std::string_view> best;
    for (std::size_t i = 0; i < std::min<std::size_t>(found.size(), 3); ++i) best.push_back(found[i].second);
    return best;
}

void reword(Editor& editor, std::size_t at, std::string_view expected, std::string_view output) {
    const std::string_view literal = editor.tokens[at].text;
    const auto replace = [&](double cost, std::size_t begin, std::size_t length, std::string_view text) {
        if (const auto written = as_literal(text, literal.back())) {
            editor.add(Mutation::Kind::Text, cost, {at, at + 1}, std::string(literal).replace(begin, length, *written));
        }
    };
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(expected, output).in1 - expected.begin());
    std::string reworded(literal);
    for (const std::string_view piece : fixed_pieces(literal)) {
        if (piece.size() > longest_wording || !has_text(output.substr(same - std::min(same, piece.size() + 2)), piece))
            continue;
        const auto begin = static_cast<std::size_t>(piece.data() - literal.data());
        double cost = has_text(expected, piece) ? 3 : 1.2;
        const std::vector<std::string_view> wordings =
            likeliest_wordings(piece, expected, same - std::min(same, piece.size() + 2));
        for (const std::string_view words : wordings) replace(cost += 0.3, begin, piece.size(), words);
        if (!has_text(expected, piece)) replace(2.2, begin, piece.size(), "");
        if (const auto best = wordings.empty() ? std::nullopt : as_literal(wordings[0], literal.back())) {
            reworded.replace(reworded.size() - (literal.size() - begin), piece.size(), *best);
        }
    }
    editor.add(Mutation::Kind::Text, 1.8, {at, at + 1}, reworded);

    // The rest of the line from the word where the outputs part.
    const std::size_t word = same == 0 ? 0 : output.find_last_of(" \n", same - 1) + 1;
    const std::string_view wrong = trim(output.substr(word, output.find('\n', word) - word));
    if (!wrong.empty() && has_text(literal, wrong))
        replace(1.6, literal.rfind(wrong), wrong.size(), trim(expected.substr(word, expected.find('\n', word) - word)));

    // Text that is missing just where the outputs part, tried at each edge of the literal and its conversions.
    const std::string_view rest = expected.substr(same);
    const std::string_view resumes = output.substr(same, 3);
    const std::string_view missing = rest.substr(0, trim(resumes).empty() ? rest.find('\n') : rest.find(resumes));
    const std::size_t open = literal.find_first_of("\"'") + 1;
    if (missing.empty() || literal.size() <= open) return;
    for (std::size_t place = open; place < literal.size(); ++place) {
        const bool continues = same > 0 && literal[place - 1] == expected[same - 1] && literal[place - 1] != '\\';
        if (place == open || place + 1 == literal.size() || has_text("%\\{", literal.substr(place, 1)) ||
            (continues && resumes.starts_with(literal[place]))) {
            replace(2.6, place, 0, missing);
        }
    }
}

}  // namespace

std::vector<Mutation> mutations_towards(const Syntax& syntax, std::string_view expected, std::string_view output) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(expected, output).in1 - expected.begin());
    const std::size_t from = same - std::min(same, most_output_searched / 4);
    const std::string near_output = std::string(output.substr(from, most_output_searched)) + "\n";
    Editor editor(syntax);
    for (const Expression& expression : syntax.expressions) {
        editor.focus(expression);
        for (std::size_t at = expression.tokens.begin; at < expression.tokens.end; ++at) {
            const Token& token = syntax.tokens[at];
            if (token.kind != Token::Kind::String || has_text(syntax.text_of(expression.tokens), "scanf")) continue;
            reword(editor, at, expected.substr(from, most_output_searched), near_output);
        }
    }
    return editor.take();
}

}  // namespace grader::mutating
