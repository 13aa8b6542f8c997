#include "grader/explain/fix/evidence.hpp"

#include <algorithm>
#include <cmath>

namespace grader::explaining {
namespace {

constexpr std::size_t most_suspects = 5;
constexpr double proven_score = 100;

double share(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

double Tally::loss() const {
    return 1 - share(mended, failing) + 0.3 * distance * share(1, failing) + 2 * share(broken, passing);
}

Evidence::Evidence(const mutating::Syntax& syntax) : lines_(syntax.tokens.back().line + 1) {
    for (const mutating::Expression& expression : syntax.expressions)
        lines_[syntax.tokens[expression.tokens.begin].line].has_code = true;
}

void Evidence::add_coverage(std::span<const Check> checks) {
    const auto failing = static_cast<std::size_t>(
        std::ranges::count(checks, false, [](const Check& check) { return check.original.passed; }));
    for (std::size_t line = 0; line < lines_.size(); ++line) {
        std::size_t reached = 0;
        std::size_t failed = 0;
        for (const Check& check : checks) {
            if (line >= check.original.profile.hits.size() || check.original.profile.hits[line] == 0) continue;
            ++reached;
            if (!check.original.passed) ++failed;
        }
        lines_[line].coverage = std::sqrt(share(failed, failing) * share(failed, reached));
    }
}

double Evidence::coverage_score(const mutating::Mutation& mutation) const {
    // Code outside functions goes with the program's first line that runs.
    const auto first_run = std::ranges::find_if(lines_, [](const Line& line) { return line.coverage > 0; });
    if (mutation.first_line == 0) return first_run == lines_.end() ? 0 : first_run->coverage;
    double best = 0;
    for (std::size_t line = mutation.first_line; line <= mutation.last_line; ++line)
        best = std::max(best, lines_[line].coverage);
    return best;
}

void Evidence::add_variant(const mutating::Mutation& mutation, const Tally& tally) {
    const double mended = share(tally.mended, tally.failing + 1) + 0.1;
    const double harmless = tally.broken == 0 ? 1 : 0.5 * (1 - share(tally.broken, tally.passing + 1));
    const double score = mended * harmless * std::exp(-0.15 * mutation.cost);
    Line& line = lines_[mutation.line];
    line.best_variant = std::max(line.best_variant, score);
    line.all_variants += score * score;
    line.mends_most = line.mends_most || (tally.broken == 0 && tally.passing >= 3 && tally.failing >= 3 &&
                                          5 * tally.mended >= 4 * tally.failing);
}

void Evidence::add_fix(const mutating::Variant& variant, bool proven) {
    double score = proven ? proven_score + 3 : 0.3;
    for (const mutating::Mutation* mutation : variant) {
        lines_[mutation->line].fix = std::max(lines_[mutation->line].fix, score);
        score -= proven ? 1 : 0.05;
    }
}

void Evidence::add_diagnosis(std::size_t line) {
    if (line < lines_.size()) lines_[line].diagnosed = true;
}

std::vector<Suspect> Evidence::suspects() const {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t number = 1; number < lines_.size(); ++number) {
        const Line& line = lines_[number];
        const double others = line.best_variant + 0.1 * std::sqrt(line.all_variants) +
                              (line.has_code ? 0.25 * line.coverage : 0) + (line.diagnosed ? 0.35 : 0);
        const double score = line.fix >= proven_score ? line.fix : line.fix + others;
        if (score > 0) ranked.emplace_back(score, number);
    }
    std::ranges::sort(ranked, std::greater<>());
    std::vector<Suspect> suspects;
    for (std::size_t place = 0; place < std::min(ranked.size(), most_suspects); ++place) {
        const auto [score, number] = ranked[place];
        const Line& line = lines_[number];
        const bool leads = place == 0 && (ranked.size() == 1 || score > 1.25 * ranked[1].first);
        const bool supported = leads && line.mends_most;
        suspects.push_back({.line = number,
                            .confidence = line.fix >= proven_score ? Confidence::High
                                          : supported              ? Confidence::Medium
                                                                   : Confidence::Low});
    }
    return suspects;
}

}  // namespace grader::explaining
