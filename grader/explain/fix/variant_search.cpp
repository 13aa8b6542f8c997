#include "grader/explain/fix/variant_search.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "grader/explain/shrink/oracle.hpp"

namespace grader::explaining {
namespace {

using mutating::Mutation;
using mutating::Variant;

constexpr std::size_t variants_per_round = 96;
constexpr std::size_t first_tier_size = 350;
constexpr std::size_t most_unreached_kept = 10'000;
constexpr double last_tier_cost = 5;

/// A variant that fails some check is scored on this many, or fewer if it is clearly bad.
constexpr std::size_t checks_sampled = 20;

/// How much later a step is taken for each further tier, target and mutation.
constexpr std::array tier_delays = {0.0, 0.45, 0.9};
constexpr double target_delay = 0.2;
constexpr double depth_delay = 0.1;

/// Steps this late build on variants that are no better than the original, and are not taken.
constexpr double hopeless_priority = 1.75;

}  // namespace

VariantSearch::VariantSearch(const mutating::Syntax& syntax, mutating::VariantRunner& runner, std::size_t workers,
                             std::vector<Check> checks, const FixHint& hint, Evidence& evidence)
    : syntax_(syntax),
      runner_(runner),
      workers_(workers),
      checks_(std::make_move_iterator(checks.begin()), std::make_move_iterator(checks.end())),
      order_(checks_.size()),
      hint_(hint),
      evidence_(evidence) {
    std::iota(order_.begin(), order_.end(), 0);
    add_mutations(mutating::mutations_of(syntax));
    // One likely mutation is a better answer than two, so the second tier comes right after the first.
    steps_.push({-1, {}, 0, 1});
    steps_.push({1.25, {}, 0, 2});
    std::vector<std::size_t> others;
    std::ranges::copy_if(order_, std::back_inserter(others),
                         [&](std::size_t i) { return i > 0 && !checks_[i].original.passed; });
    add_steps({}, 0.7, others);
}

void VariantSearch::add_mutations(std::vector<Mutation> mutations) {
    for (Mutation& mutation : mutations) {
        // Most of a long program is library code that no failing input reaches.
        if (mutations.size() > most_unreached_kept && evidence_.coverage_score(mutation) == 0 &&
            runner_.uses_schemata())
            continue;
        if (!known_mutations_.insert(mutation.replacements).second) continue;
        const bool own_build = runner_.needs_own_build(mutation);
        const double cost = mutation.cost + 1.5 * (1 - evidence_.coverage_score(mutation)) -
                            (mutation.line == hint_.line ? 1 : 0) +
                            (mutation.kind == hint_.kind ? -2
                             : own_build                 ? syntax_.rules->build_cost
                                                         : 0);
        candidates_.push_back({&mutations_.emplace_back(std::move(mutation)), cost, own_build});
    }
    std::ranges::stable_sort(candidates_, {}, &Candidate::cost);
}

void VariantSearch::add_steps(const Variant& base, double priority, std::span<const std::size_t> targets) {
    for (const std::size_t target : targets.first(std::min<std::size_t>(targets.size(), base.empty() ? 3 : 2))) {
        for (int tier = 0; tier < 3; ++tier)
            steps_.push({priority + tier_delays[static_cast<std::size_t>(tier)], base, target, tier});
        priority += target_delay;
    }
}

void VariantSearch::begin(const Step& step, const std::stop_token& stop) {
    step_ = step;
    const Check& check = checks_[step.target];
    mutating::VariantRun run = check.original;
    if (!step.base.empty())
        run = runner_.run(step.base, check.example, {check.cap.steps, 2 * check.cap.cpu, true}, 0, stop);
    base_distance_ = distance_of(run, check.example.answer);
    if (step.tier == 0 && run.ending == mutating::VariantRun::Ending::Finished)
        add_mutations(mutating::mutations_towards(syntax_, check.example.answer, run.output));

    std::vector<Variant> to_build;
    std::vector<Variant> usual;
    std::size_t rank = 0;
    for (const auto& [mutation, cost, own_build] : candidates_) {
        const auto clashes = [&, it = mutation](const Mutation* made) { return mutating::overlap(*made, *it); };
        if (!reaches(run.profile, *mutation) || std::ranges::any_of(step.base, clashes)) continue;
        if (++rank > 2 * syntax_.rules->most_mutations) break;
        const bool late = cost - 1.5 * (1 - evidence_.coverage_score(*mutation)) >= last_tier_cost ||
                          rank > syntax_.rules->most_mutations ||
                          (own_build && !step.base.empty() && mutation->kind != hint_.kind);
        const bool helpful = helpful_.contains(mutation) && !step.base.empty();
        const int tier = helpful ? 0 : late ? 2 : rank <= first_tier_size ? 0 : 1;
        Variant variant = step.base;
        variant.push_back(mutation);
        if (tier == 0 && step.tier == 1 && !own_build) to_build.push_back(variant);
        if (tier != step.tier ||
            (!step.base.empty() && mutating::edited_text(syntax_.text, variant).changes.size() > most_fix_edits))
            continue;
        const std::vector<mutating::Replacement> key = mutating::replacements_of(variant);
        if (done_.contains({key, mutating::none}) || !done_.emplace(key, step.target).second) continue;
        to_build.push_back(variant);
        if (helpful) {
            pending_.push_back(std::move(variant));
        } else {
            usual.push_back(std::move(variant));
        }
    }
    pending_.insert(pending_.end(), usual.begin(), usual.end());
    if (!pending_.empty()) runner_.prepare(to_build, stop);
}

VariantSearch::Result VariantSearch::evaluate(const Variant& variant, std::size_t worker,
                                              const std::stop_token& stop) const {
    Result result;
    Tally& tally = result.tally;
    const auto try_on = [&](std::size_t index) {
        const Check& check = checks_[index];
        mutating::VariantRun run = runner_.run(variant, check.example, check.cap, worker, stop);
        // The cap comes from the faulty program, which may stop early. A variant with no failure so far earns more.
        if (run.ending == mutating::VariantRun::Ending::TimedOut && index != step_.target && result.failed.empty() &&
            check.original.ending != mutating::VariantRun::Ending::TimedOut) {
            run = runner_.run(variant, check.example,
                              {50'000'000 + check.cap.steps, check.cap.cpu + std::chrono::milliseconds(150)}, worker,
                              stop);
        }
        const double distance = distance_of(run, check.example.answer);
        ++(check.original.passed ? tally.passing : tally.failing);
        if (run.passed != check.original.passed) ++(run.passed ? tally.mended : tally.broken);
        if (!check.original.passed) tally.distance += distance;
        if (!run.passed) result.failed.push_back(index);
        result.behaviour = result.behaviour * 31 + std::hash<std::string>()(run.output) + index;
        return distance;
    };
    const double distance = try_on(step_.target);
    result.nearer = distance < base_distance_ - 1e-9 || distance == 0;
    if (!result.nearer) return result;
    // At the last edit only a whole fix is of use.
    const std::size_t sample = variant.size() == most_fix_edits ? 0
                               : distance == 0                  ? checks_sampled
                                                                : checks_sampled / 4;
    for (const std::size_t index : order_) {
        const bool hopeless =
            tally.broken >= 3 || (tally.broken > 0 && tally.broken == tally.passing && result.failed.size() >= 3);
        if (hopeless || (!result.failed.empty() && tally.failing + tally.passing >= sample)) break;
        if (index != step_.target) try_on(index);
    }
    return result;
}

void VariantSearch::learn(const Variant& variant, const Result& result) {
    if (!result.nearer) return;
    done_.emplace(mutating::replacements_of(variant), mutating::none);
    const Tally& tally = result.tally;
    if (variant.size() == 1) evidence_.add_variant(*variant[0], tally);
    if (tally.broken == 0 && variant.size() == 1) helpful_.insert(variant[0]);
    if (result.failed.empty()) return;

    // A check that alone tells a variant from a fix is likely to do so again.
    if (const auto place = std::ranges::find(order_, result.failed[0]);
        place - order_.begin() >= std::ptrdiff_t{checks_sampled} && result.failed[0] != step_.target) {
        std::rotate(order_.begin() + 2, place, place + 1);
    }
    if (variant.size() == most_fix_edits) return;
    double priority = tally.loss() + 0.15 * static_cast<double>(behaviours_[result.behaviour]++);
    for (const Mutation* mutation : variant) priority += depth_delay + 0.06 * (mutation->cost - 2);
    add_steps(variant, priority, result.failed);
}

Variant VariantSearch::without_idle_mutations(Variant variant, const std::stop_token& stop) {
    for (std::size_t i = 0; i + 1 < variant.size();) {
        Variant fewer = variant;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        const Result result = evaluate(fewer, 0, stop);
        if (result.failed.empty()) {
            variant = std::move(fewer);
        } else {
            ++i;
        }
    }
    return variant;
}

std::optional<Variant> VariantSearch::next(const std::stop_token& stop) {
    while (!pending_.empty() || (!steps_.empty() && steps_.top().priority < hopeless_priority)) {
        if (pending_.empty()) {
            const Step step = steps_.top();
            steps_.pop();
            begin(step, stop);
            continue;
        }
        std::vector<std::optional<Result>> results(std::min(pending_.size(), variants_per_round));
        std::optional<std::size_t> found;
        try {
            found = lowest_index_where(
                results.size(), workers_, stop,
                [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                    return results[index].emplace(evaluate(pending_[index], worker, token)).failed.empty();
                });
        } catch (const Interrupted&) {
            // What was finished in time still counts as evidence.
        }
        results.resize(found ? *found + 1 : results.size());
        Variant last;
        for (const std::optional<Result>& result : results) {
            last = std::move(pending_.front());
            pending_.pop_front();
            if (result) learn(last, *result);
            if (result) ++tried_;
        }
        if (on_progress) on_progress(tried_);
        if (found) return without_idle_mutations(std::move(last), stop);
        throw_if_stopped(stop);
    }
    return std::nullopt;
}

void VariantSearch::refute(const Variant& variant, Check check) {
    const std::array target = {checks_.size()};
    order_.insert(order_.begin() + std::min<std::ptrdiff_t>(std::ssize(order_), 6), target[0]);
    checks_.push_back(std::move(check));
    if (variant.size() < most_fix_edits) add_steps(variant, depth_delay * static_cast<double>(variant.size()), target);
}

}  // namespace grader::explaining
