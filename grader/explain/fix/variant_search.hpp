#pragma once

#include <deque>
#include <functional>
#include <queue>
#include <set>

#include "grader/explain/fix/evidence.hpp"

namespace grader::explaining {

/// A fix makes at most this many mutations, and changes at most this many places of whole lines.
inline constexpr std::size_t most_fix_edits = 3;

/// What the diagnosis suggests trying first.
struct FixHint {
    std::optional<std::size_t> line;
    std::optional<mutating::Mutation::Kind> kind;
};

/// Looks for variants that pass every check: first among single mutations, then by adding to the variants that did
/// best. The order of its results does not depend on the number of workers.
class VariantSearch {
public:
    /// `checks` starts with a failing one. The arguments that are references must outlive it.
    VariantSearch(const mutating::Syntax& syntax, mutating::VariantRunner& runner, std::size_t workers,
                  std::vector<Check> checks, const FixHint& hint, Evidence& evidence);

    /// Builds the first variants. Call it once, before next().
    void start(const std::stop_token& stop) { begin({}, stop); }

    /// The next variant that passes every check; nothing once there is no more to try. It lives as long as the search.
    std::optional<mutating::Variant> next(const std::stop_token& stop);

    /// Adds a check that the last result failed, and goes on from that result too.
    void refute(const mutating::Variant& variant, Check check);

    [[nodiscard]] std::size_t tried() const { return tried_; }
    std::function<void(std::size_t tried)> on_progress;

private:
    /// A variant to add mutations to, so that it passes the check `target`. Later tiers have less likely mutations.
    struct Step {
        double priority = 0;  ///< The lowest goes first.
        mutating::Variant base;
        std::size_t target = 0;
        int tier = 0;

        bool operator<(const Step& other) const { return priority > other.priority; }
    };
    struct Result {
        bool nearer = false;  ///< It did better on the target, and so was tried on other checks.
        Tally tally;
        std::vector<std::size_t> failed;
        std::size_t behaviour = 0;  ///< A hash of its outputs.
    };
    struct Candidate {
        const mutating::Mutation* mutation;
        double cost;
        bool own_build;
    };

    void add_mutations(std::vector<mutating::Mutation> mutations);
    void begin(const Step& step, const std::stop_token& stop);
    [[nodiscard]] Result evaluate(const mutating::Variant& variant, std::size_t worker,
                                  const std::stop_token& stop) const;
    void learn(const mutating::Variant& variant, const Result& result);
    void add_steps(const mutating::Variant& base, double priority, std::span<const std::size_t> targets);
    [[nodiscard]] mutating::Variant without_idle_mutations(mutating::Variant variant, const std::stop_token& stop);

    const mutating::Syntax& syntax_;
    mutating::VariantRunner& runner_;
    std::size_t workers_;
    std::deque<Check> checks_;
    std::vector<std::size_t> order_;  ///< In which the checks are tried.
    FixHint hint_;
    Evidence& evidence_;

    std::deque<mutating::Mutation> mutations_;
    std::set<std::vector<mutating::Replacement>> known_mutations_;
    std::vector<Candidate> candidates_;  ///< From the cheapest.
    std::set<const mutating::Mutation*> helpful_;

    std::priority_queue<Step> steps_;
    std::map<std::size_t, std::size_t> behaviours_;
    std::set<std::pair<std::vector<mutating::Replacement>, std::size_t>>
        done_;  ///< Each with its target, or `none` for all.

    Step step_;
    double base_distance_ = 0;
    std::deque<mutating::Variant> pending_;  ///< Of `step_`.
    std::size_t tried_ = 0;
};

}  // namespace grader::explaining
