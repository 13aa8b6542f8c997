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
#include <tuple>
#include <utility>

#include "plan.hpp"

namespace grader::inverse {

class Search {
public:
    /// Thrown in each pass's process, so that it leaves the search and goes on into the validator.
    struct InPass {};

    /// Prints the largest input that it finds, and on standard error its largest size with that size's bound.
    bool run(Shape shape) {
        shared_.shape = shape;
        probe();
        shared_.cases = shape == Shape::Random || shape == Shape::Sorted ? 10 : 1;
        for (const Value scale : {40, 3000}) {
            if (!fit(scale)) break;
        }
        grow();
        lengthen_texts();
        std::fwrite(best_.data(), 1, best_.size(), stdout);
        std::fputs(summary_.c_str(), stderr);
        return !best_.empty() && std::fflush(stdout) == 0;
    }

private:
    static constexpr std::size_t never = SIZE_MAX;
    static constexpr Value no_scale = 2'000'000'000;

    [[nodiscard]] Site* begin() const { return shared_.sites.data(); }
    [[nodiscard]] Site* end() const { return begin() + shared_.site_count; }

    void pass() {
        for (Site& site : *this) {
            site.expected = site.longest;
            site.reads = site.index = site.longest = site.greatest = site.bound = 0;
        }
        shared_.finished = shared_.too_large = shared_.redrew_a_size = false;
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
        shared_.closes_with_zeros = shared_.too_large;
        if (shared_.closes_with_zeros) pass();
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
            site.once = site.reads == 1 || (shared_.closes_with_zeros && site.is_size && site.reads <= 4);
        shared_.probing = false;
    }

    /// Redraws what fails until nothing does, or until that stops helping. Returns the least number of failures.
    std::size_t settle() {
        std::size_t least = never;
        madvise(shared_.redraws.data(), shared_.redraws.size(), MADV_REMOVE);
        for (int passes = 0, idle = 0; passes < 80 && idle < 3 && work_left_ > 0; ++passes) {
            pass();
            if (shared_.too_large) return never;
            if (shared_.redrew_a_size) {
                idle += shared_.bytes > 1000 ? 1 : 0;
                continue;
            }
            const std::size_t failures = shared_.failures + (shared_.finished ? 0 : 1'000'000'000 - shared_.bytes);
            const bool lengths_known =
                std::all_of(begin(), end(), [](const Site& site) { return site.expected == site.longest; });
            if (failures == 0 && (lengths_known || passes > 0)) return 0;
            idle = failures < least - least / 16 ? 0 : idle + (failures < 4 && passes < 12 ? 0 : 1);
            if (failures > 0) least = std::min(least, failures);
        }
        return least;
    }

    struct Change {
        std::size_t site;
        Mode mode;
        Value length;
        Mode next_mode;  ///< For the site after it.
    };

    [[nodiscard]] std::vector<Change> changes() const {
        std::vector<Change> all;
        const auto add = [&](Mode mode, Value length, Mode next_mode, const auto& suits) {
            for (std::size_t i = 0; i < shared_.site_count; ++i) {
                if (suits(shared_.sites[i])) all.push_back({i, mode, length, next_mode});
            }
        };
        const auto is_text = [](const Site& site) { return site.is_text; };
        const auto in_list = [](const Site& site) { return !site.is_text && !site.once; };
        const auto starts_pair = [&](const Site& site) {
            return in_list(site) && &site + 1 < end() && in_list((&site)[1]);
        };
        for (const Value back : {-1, -2, -3}) add(Mode::Length, back, Mode::Usual, is_text);
        add(Mode::Words, 0, Mode::Usual, is_text);
        add(Mode::Distinct, 0, Mode::Usual, in_list);
        add(Mode::Parent, 0, Mode::Next, starts_pair);
        add(Mode::Ascending, 0, Mode::Usual, in_list);
        add(Mode::Random, 0, Mode::Random, starts_pair);
        add(Mode::Random, 0, Mode::Usual, [](const Site& site) { return site.is_text || !site.once; });
        for (const Mode mode : {Mode::Index, Mode::Parent, Mode::Descending}) add(mode, 0, Mode::Usual, in_list);
        add(Mode::Small, 0, Mode::Usual, [](const Site& site) { return !site.is_size; });
        add(Mode::Least, 0, Mode::Usual,
            [](const Site& site) { return !site.is_text && (!site.is_size || site.counts_cases || !site.once); });
        return all;
    }

    /// Changes one site's mode after another, keeping each change that leaves fewer failures.
    bool fit(Value scale) {
        shared_.scale = scale;
        std::size_t failures = settle();
        for (const Change& change : changes()) {
            if (failures == 0 || shared_.too_large) break;
            Site* sites = &shared_.sites[change.site];
            const auto before = std::tuple(sites[0].mode, sites[0].length,
                                           change.next_mode == Mode::Usual ? Mode::Usual : sites[1].mode);
            sites[0].mode = change.mode;
            sites[0].length = change.length;
            if (change.next_mode != Mode::Usual) sites[1].mode = change.next_mode;
            if (const std::size_t left = settle(); left < failures - failures / 4) {
                failures = left;
                continue;
            }
            shared_.too_large = false;
            sites[0].mode = std::get<0>(before);
            sites[0].length = std::get<1>(before);
            if (change.next_mode != Mode::Usual) sites[1].mode = std::get<2>(before);
        }
        if (failures == 0) keep();
        return failures == 0;
    }

    /// Goes for the bounds, and if that fails or is too large, for less and less.
    void grow() {
        if (best_.empty()) return;
        Value largest = 0;
        for (const Site& site : *this) largest = std::max(largest, site.is_size || site.is_text ? site.bound : 0);
        if (shared_.cases > 1 && shared_.sites[0].counts_cases) {
            const Value wanted = std::exchange(shared_.cases, 1);
            shared_.scale = no_scale;
            if (settle() == 0) {
                keep();
                shared_.cases = std::min<Value>(wanted, static_cast<Value>((std::size_t{3} << 20) / shared_.bytes));
                if (shared_.cases > 1 && settle() == 0) keep();
                return;
            }
        }
        const Value reached = shared_.scale;
        if (fit(no_scale)) return;
        for (Value scale = largest / 2; scale > std::min<Value>(reached, 1500) && work_left_ > 0; scale /= 2) {
            shared_.scale = scale;
            if (settle() == 0) return keep();
        }
    }

    /// A text that is read once has its greatest length in a rule: a constant that passes where one more does not.
    void lengthen_texts() {
        for (Site& site : *this) {
            if (best_.empty() || !site.is_text || !site.open_length || !site.once || site.unsure ||
                site.mode != Mode::Usual)
                continue;
            for (const Value constant : clues().constants) {
                site.mode = Mode::Length;
                site.length = constant + 1;
                pass();
                site.length = constant;
                if (shared_.failures > 0 && settle() == 0) {
                    site.bound = constant;
                    keep();
                    break;
                }
                site.mode = Mode::Usual;
            }
        }
    }

    void keep() {
        if (shared_.bytes < best_.size()) return;
        best_.assign(shared_.text.data(), shared_.bytes);
        const Site* largest = nullptr;
        for (const Site& site : *this) {
            const bool has_size = site.once && !site.unsure && !site.counts_cases && (site.is_size || site.is_text);
            if (has_size && site.bound > 0 && (largest == nullptr || site.bound > largest->bound)) largest = &site;
        }
        summary_ = largest == nullptr ? ""
                                      : std::to_string(largest->greatest) + " " + std::to_string(largest->bound) + " " +
                                            (largest->is_text ? "the length of " : "") +
                                            (largest->name[0] == '\0' ? "a size" : largest->name.data());
    }

    Plan& shared_ = plan();
    Value work_left_ = 40'000'000;
    std::string best_;
    std::string summary_;
};

}  // namespace grader::inverse
