// Runs an inverted validator again and again, each pass in a process of its own, until none of its rules fails.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <utility>

#include "plan.hpp"

namespace grader::inverse {

class Search {
public:
    /// Thrown in each pass's process, so that it leaves the search and goes on into the validator.
    struct InPass {};

    /// Prints the largest input that it finds, and on standard error its largest size with that size's bound.
    bool run(Shape shape) {
        shared_.shape = shape > Shape::Star ? Shape::Random : shape;
        probe();
        learn_from_examples();
        for (Site& site : *this) {
            if (shape == Shape::SmallValues && holds_quantities(site)) site.setting.mode = Mode::Small;
        }
        shared_.cases = shape == Shape::Random || shape == Shape::Sorted ? 10 : 1;
        if (fit(40)) grow(shape == Shape::Half ? 2 : shape == Shape::Quarter ? 4 : 1);
        lengthen_texts();
        std::fwrite(best_.data(), 1, best_.size(), stdout);
        std::fputs(summary_.c_str(), stderr);
        return !best_.empty() && std::fflush(stdout) == 0;
    }

private:
    static constexpr std::size_t never = SIZE_MAX;
    static constexpr Value no_scale = 2'000'000'000;
    static constexpr std::size_t small_input = 50'000;

    [[nodiscard]] Site* begin() const { return shared_.sites.data(); }
    [[nodiscard]] Site* end() const { return begin() + shared_.site_count; }

    static bool in_list(const Site& site) { return !site.is_text && !site.once; }
    static bool holds_quantities(const Site& site) { return in_list(site) && !site.dependent && !site.is_size; }

    void pass() {
        for (Site& site : *this) {
            site.expected = site.longest;
            site.reads = site.index = site.longest = site.greatest = site.bound = 0;
        }
        shared_.finished = shared_.too_large = shared_.redrew_a_single = shared_.shrank = false;
        shared_.failures = shared_.units = shared_.bytes = 0;
        const pid_t child = fork();
        if (child == 0) {
            // A validator that goes on past a failed rule may crash or loop.
            const rlimit seconds{2, 2};
            setrlimit(RLIMIT_CPU, &seconds);
            throw InPass();
        }
        int status = 0;
        waitpid(child, &status, 0);
        // Counted in work and not in time, so that every machine makes the same input.
        const bool looped = WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGXCPU);
        work_left_ -= looped ? 20'000'000 : static_cast<Value>(shared_.bytes) / 4 + 4000;
    }

    /// Learns what each site means by making it a little larger, in a tiny input.
    void probe() {
        shared_.probing = true;
        shared_.probed = shared_.sites.size() - 1;
        pass();
        shared_.has_closing_line = shared_.too_large;
        if (shared_.has_closing_line) pass();
        const std::vector<Site> base(begin(), end());
        const std::size_t units = shared_.units;
        std::vector<std::vector<bool>> repeats(base.size(), std::vector<bool>(base.size()));
        for (std::size_t i = 0; i < base.size(); ++i) {
            Site& site = shared_.sites[i];
            if (site.is_text) continue;
            shared_.probed = i;
            pass();
            site.is_size = shared_.units > units && (base[i].reads == 1 || base[i].bound > 9);
            for (std::size_t j = i + 1; j < base.size(); ++j) {
                const bool follows = shared_.sites[j].reads > 0 && shared_.sites[j].bound != base[j].bound;
                shared_.sites[j].dependent = shared_.sites[j].dependent || follows;
                site.bounds_others = site.bounds_others || follows;
                repeats[i][j] = shared_.sites[j].reads > base[j].reads;
            }
        }
        if (Site& first = shared_.sites[0]; first.is_size && !first.bounds_others) {
            for (std::size_t j = 1; j < base.size(); ++j)
                first.counts_cases |= repeats[0][j] && shared_.sites[j].is_size;
            // Validators put 100,000 for a number of cases that the statement leaves open.
            const bool named_so = std::strchr("tT", first.name[0]) != nullptr && first.name[0] != '\0';
            first.counts_cases = first.counts_cases || first.unsure || (named_so && base[0].bound >= 100'000);
        }
        shared_.probed = shared_.sites.size() - 1;
        pass();
        for (Site& site : *this)
            site.once = site.reads == 1 || (shared_.has_closing_line && site.is_size && site.reads <= 4);
        shared_.probing = false;
    }

    void learn_from_examples() {
        for (const std::string& example : clues().examples) {
            shared_.example = example.c_str();
            pass();
        }
        shared_.example = nullptr;
    }

    struct Outcome {
        std::size_t failures = never;  ///< The least of any pass.
        std::size_t redrawn = 0;       ///< The failures of the first whole pass. Each halving of them takes a pass.
        bool shrank = false;
        std::size_t bytes = 0;
    };

    void forget_redraws() { madvise(shared_.redraws.data(), shared_.redraws.size(), MADV_REMOVE); }

    /// Redraws what fails until nothing does, or until that stops helping.
    Outcome settle() {
        Outcome outcome;
        bool is_first = true;
        forget_redraws();
        for (int passes = 0, idle = 0; passes < 80 && idle < 3 && work_left_ > 0; ++passes) {
            pass();
            if (shared_.too_large) return {};
            outcome.shrank = outcome.shrank || shared_.shrank;
            if (shared_.redrew_a_single) {
                idle += shared_.bytes > 1000 && (shared_.shrank || passes > 3) ? 1 : 0;
                continue;
            }
            const std::size_t failures = shared_.failures + (shared_.finished ? 0 : 1'000'000'000 - shared_.bytes);
            // Values that are spread over a list need its length, which a first pass learns.
            const auto knew_length = [](const Site& site) { return site.expected == site.longest; };
            if (std::exchange(is_first, false) && !std::all_of(begin(), end(), knew_length)) {
                if (passes == 0) forget_redraws();
                continue;
            }
            const std::size_t least = outcome.failures;
            if (least == never) outcome.redrawn = failures;
            if (failures == 0) return {0, outcome.redrawn, outcome.shrank, shared_.bytes};
            const bool may_be_luck = failures < 4 && passes < (shared_.bytes < small_input ? 12 : 2);
            idle = failures < least - least / 16 ? 0 : idle + (may_be_luck ? 0 : 1);
            outcome.failures = std::min(least, failures);
        }
        return outcome;
    }

    struct Change {
        std::function<void()> apply;
        bool keeps_variety;  ///< So it is worth making just to spare redraws.
    };

    /// From the likeliest and least harmful on.
    [[nodiscard]] std::vector<Change> changes() const {
        std::vector<Change> all;
        bool keeps_variety = true;
        const auto add = [&](const auto& suits, const auto& change) {
            for (Site& site : *this) {
                if (suits(site)) all.push_back({[&site, change] { change(site); }, keeps_variety});
            }
        };
        const auto to = [](Mode mode, std::size_t back = 1) {
            return [=](Site& site) { site.setting = {mode, back, site.setting.length}; };
        };
        const auto pair_to = [&](Mode first, Mode second) {
            return [first = to(first), second = to(second)](Site& site) {
                first(site);
                second((&site)[1]);
            };
        };
        const auto add_for_all_quantities = [&](const auto& change) {
            all.push_back({[this, change] {
                               for (Site& site : *this) {
                                   if (holds_quantities(site)) change(site);
                               }
                           },
                           false});
        };
        const auto is_text = [](const Site& site) { return site.is_text; };
        const auto is_value = [](const Site& site) { return !site.is_size; };
        const auto starts_pair = [&](const Site& site) {
            return in_list(site) && &site + 1 < end() && in_list((&site)[1]);
        };
        const auto follows_number = [&](const Site& site) { return &site > begin() && starts_pair((&site)[-1]); };
        const auto joins_items = [&](const Site& site) { return starts_pair(site) && site.dependent; };
        const auto singles = std::count_if(begin(), end(), [](const Site& site) { return site.once && !site.is_text; });
        for (Value back = 1; back <= std::min<Value>(singles, 3); ++back)
            add(is_text, [back](Site& site) { site.setting.length = -back; });
        add(in_list, to(Mode::Distinct));
        add(in_list, to(Mode::DistinctInRow));
        for (const std::size_t back : {1, 2}) {
            for (const Mode mode : {Mode::Above, Mode::Below}) add(follows_number, to(mode, back));
        }
        add(starts_pair, pair_to(Mode::Random, Mode::Random));
        add(joins_items, pair_to(Mode::Lower, Mode::Higher));
        add([](const Site& site) { return site.is_text || !site.once; }, to(Mode::Random));
        keeps_variety = false;
        add(joins_items, pair_to(Mode::Parent, Mode::Next));
        add(is_text, to(Mode::Marks));
        add(in_list, to(Mode::Ascending));
        add(holds_quantities, to(Mode::Share));
        add_for_all_quantities(to(Mode::Share, 4));
        for (const Mode mode : {Mode::Index, Mode::Parent, Mode::Descending}) add(in_list, to(mode));
        add([](const Site& site) { return site.is_text && site.once; }, to(Mode::Joined));
        add([](const Site& site) { return !site.once; }, to(Mode::Seen));
        add(starts_pair, pair_to(Mode::Seen, Mode::Seen));
        add_for_all_quantities(to(Mode::Seen));
        add([](const Site& site) { return !site.is_size && !site.is_text; }, to(Mode::Small));
        add_for_all_quantities(to(Mode::Small));
        add([](const Site& site) { return !site.is_size || site.counts_cases || !site.once; }, to(Mode::Least));
        add(is_value, to(Mode::Greatest));
        add(is_text, to(Mode::Small));
        add([](const Site& site) { return site.once && !site.is_size; }, to(Mode::Seen));
        return all;
    }

    static bool is_better(const Outcome& changed, const Outcome& before, const Change& change) {
        if (before.failures > 0 && changed.failures < before.failures - before.failures / 4) return true;
        if (before.shrank && before.failures == 0)
            return changed.failures == 0 && !changed.shrank && changed.bytes > before.bytes;
        if (!change.keeps_variety || changed.failures > 100 || before.failures > 100 || changed.shrank) return false;
        const auto cost = [](const Outcome& outcome) { return 16 * outcome.failures + outcome.redrawn; };
        return cost(changed) + 2 < cost(before) - cost(before) / 4;
    }

    [[nodiscard]] std::vector<Setting> settings() const {
        std::vector<Setting> all;
        for (const Site& site : *this) all.push_back(site.setting);
        return all;
    }

    void restore(const std::vector<Setting>& all) {
        for (std::size_t i = 0; i < all.size(); ++i) shared_.sites[i].setting = all[i];
    }

    /// Changes one site's mode after another, keeping each change that helps. While passes are cheap it goes on past
    /// the first valid input, as what is redrawn or shrunk here would not settle at full size. It leaves half of the
    /// work for what follows.
    bool fit(Value scale) {
        const Value reserve = work_left_ / 2;
        shared_.scale = scale;
        Outcome best = settle();
        if (shared_.too_large) return false;
        const bool cheap = shared_.bytes < small_input && scale != no_scale;
        const auto is_done = [&] { return best.failures == 0 && (!cheap || (best.redrawn < 4 && !best.shrank)); };
        std::vector<Setting> last_good = settings();
        bool found = best.failures == 0;
        if (found) keep();
        for (int round = 0, rounds = 1; round < rounds; ++round) {
            for (const Change& change : changes()) {
                if (is_done() || work_left_ <= reserve) break;
                if (best.failures == 0 && !best.shrank && !change.keeps_variety) continue;
                const std::vector<Setting> before = settings();
                change.apply();
                const Outcome changed = settle();
                if (!is_better(changed, best, change)) {
                    restore(before);
                    continue;
                }
                best = changed;
                if (cheap) rounds = std::min(round + 2, 3);
                if (best.failures > 0) continue;
                found = true;
                last_good = settings();
                keep();
            }
        }
        restore(last_good);
        return found;
    }

    /// Goes for the bounds, or a part of them, and if that fails or is too large, for less and less.
    void grow(Value parts) {
        const Value cases = std::exchange(shared_.cases, 1);
        const Value largest = largest_bound_;
        const Value middle = std::min<Value>(400, largest / parts);
        const bool fits_middle = fit(middle);
        if (fits_middle) avoid_repeated_pairs();
        if (fits_middle && parts == 1 && fit(no_scale)) {
            shared_.cases = std::min<Value>(cases, static_cast<Value>((std::size_t{3} << 20) / (best_.size() + 1)));
            if (shared_.sites[0].counts_cases && shared_.cases > 1) keep_unless_shrunk();
            return;
        }
        Value scale = !fits_middle ? middle / 2 : parts == 1 ? largest / 4 * 3 : largest / parts;
        for (; scale > (fits_middle ? middle : 40) && work_left_ > 0; scale = scale / 3 * 2) {
            shared_.scale = scale;
            if (settle().failures == 0) return keep();
        }
    }

    /// A graph may be dense only at full size, where redrawing the edges that come twice would take too long.
    void avoid_repeated_pairs() {
        shared_.scale = no_scale;
        const auto failures = [&] {
            forget_redraws();
            pass();
            return shared_.failures;
        };
        for (Site* site = begin(); site + 1 < end(); ++site) {
            if (!in_list(site[0]) || !in_list(site[1]) || !site[0].dependent || !site[1].dependent) continue;
            const std::size_t before = failures();
            if (before < 1000) return;
            const Setting first = std::exchange(site[0].setting, {Mode::Lower, 1, 0});
            const Setting second = std::exchange(site[1].setting, {Mode::Higher, 1, 0});
            if (failures() < before / 2) return;
            site[0].setting = first;
            site[1].setting = second;
        }
    }

    void keep_unless_shrunk() {
        if (const Outcome outcome = settle(); outcome.failures == 0 && !outcome.shrank) keep();
    }

    /// A text that is read once has its greatest length in a rule: a constant that passes where one more does not.
    void lengthen_texts() {
        for (Site& site : *this) {
            if (best_.empty() || !site.is_text || !site.open_length || !site.once || site.unsure ||
                site.setting.length != 0)
                continue;
            const Setting before = site.setting;
            const auto reaches = [&](Value constant, Mode mode) {
                site.setting = {mode, 1, constant + 1};
                pass();
                site.setting.length = constant;
                if (shared_.failures == 0 || settle().failures != 0 || site.greatest < constant - constant / 10)
                    return false;
                site.bound = constant;
                keep();
                return true;
            };
            const auto is_bound = [&](Value constant) {
                return reaches(constant, before.mode) || reaches(constant, Mode::Joined);
            };
            if (std::none_of(clues().constants.begin(), clues().constants.end(), is_bound)) site.setting = before;
        }
    }

    void keep() {
        const Site* largest = nullptr;
        for (const Site& site : *this) {
            if (site.is_size || site.is_text) largest_bound_ = std::max(largest_bound_, site.bound);
            const bool has_size = site.once && !site.unsure && !site.counts_cases && (site.is_size || site.is_text);
            if (has_size && site.bound > 1 && (largest == nullptr || site.bound > largest->bound)) largest = &site;
        }
        const Value size = largest == nullptr ? 0 : largest->greatest;
        if (std::pair(size, shared_.bytes) < std::pair(best_size_, best_.size())) return;
        best_size_ = size;
        best_.assign(shared_.text.data(), shared_.bytes);
        summary_.clear();
        if (largest == nullptr) return;
        std::string name = largest->name.data();
        if (name.empty()) name = largest->is_text ? "a text" : "a size";
        summary_ = std::to_string(size) + " " + std::to_string(largest->bound) +
                   (largest->is_text ? " the length of " : " ") + name;
    }

    Plan& shared_ = plan();
    Value work_left_ = 30'000'000;
    Value largest_bound_ = 0;
    Value best_size_ = 0;
    std::string best_;
    std::string summary_;
};

}  // namespace grader::inverse
