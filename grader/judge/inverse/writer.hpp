// Makes up each value that a validator reads, within the bounds that it is given, and writes it down.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <map>

#include "pattern.hpp"
#include "plan.hpp"

namespace grader::inverse {

inline std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
    std::uint64_t bits = (a ^ (b * 0xd1342543de82ef95)) + 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// One pass. A value depends only on the plan and its place in the text, so a later pass changes only what was redrawn.
class Writer {
public:
    /// `call` tells the validator's calls apart, and `line` is where this one stands.
    void move_to(int call, int line) {
        call_ = call;
        line_ = line;
    }

    Value number(Value least, Value most, const std::string& name) {
        if (least > most) give_up();
        Site& site = begin_read(name, false);
        const Value value =
            std::clamp(example_ != nullptr ? number_in(take(site, " \n")) : choose(site, least, most), least, most);
        recent(0).value = value;
        site.greatest = std::max(site.greatest, value);
        site.bound = std::max(site.bound, most);
        if (site.once) numbers_.emplace_back(value, most);
        if (site.is_size)
            std::for_each(&site + 1, &plan().sites[0] + plan().site_count, [](Site& later) { later.index = 0; });
        return value;
    }

    /// `pattern` is empty if any text will do.
    std::string text(const std::string& pattern, const std::string& name, bool is_line) {
        Site& site = begin_read(name, true);
        std::string made =
            example_ != nullptr ? std::string(take(site, is_line ? "\n" : " \n")) : make_text(site, pattern);
        site.greatest = std::max(site.greatest, static_cast<Value>(made.size()));
        plan().units += made.size();
        put(made);
        return made;
    }

    void put(const std::string& piece) {
        Plan& shared = plan();
        shared.too_large = shared.bytes + piece.size() > (shared.probing ? 200'000 : Plan::most_bytes);
        if (shared.too_large) _exit(0);
        std::memcpy(&shared.text[shared.bytes], piece.data(), piece.size());
        shared.bytes += piece.size();
        if (piece != "\n") return;
        if (example_ != nullptr) example_ += std::strcspn(example_, "\n");
        if (example_ != nullptr && *example_ == '\n') ++example_;
        ++row_;
        column_ = 0;
    }

    /// Has the values that were just read drawn again in the next pass. This one goes on, to find the other failures.
    void fail() {
        Plan& shared = plan();
        if (shared.probing || shared.example != nullptr) return;
        // More failures than there is input to blame come from a loop, such as a walk over a tree that has a cycle.
        if (++shared.failures > 4 * shared.bytes + 1000) _exit(0);
        if (reads_ == reads_at_failure_) return;
        reads_at_failure_ = reads_;
        for (std::size_t back = 0; back < std::min(reads_, recent_.size()); ++back) {
            const Read& read = recent(back);
            const Read& last = recent(0);
            if (back > 0 && (read.row != last.row || last.column > recent_.size())) break;
            // A size shrinks when redrawn, so the last one gives way first.
            if (back > 0 && read.site->is_size && shared.redraws[last.place] % 4 != 0) continue;
            const unsigned redraws = ++shared.redraws[read.place];
            if (!read.site->once) continue;
            shared.redrew_a_single = true;
            shared.shrank =
                shared.shrank || read.site->is_size || (read.site->is_text && redraws > redraws_of_whole_text);
        }
        if (shared.redrew_a_single) _exit(0);
    }

    /// An input that goes on until it ends has no stated size, so it stays short.
    [[nodiscard]] bool ends_here() const { return example_ != nullptr ? *example_ == '\0' : row_ >= 10; }

private:
    struct Read {
        const Site* site;
        std::size_t place;
        std::size_t row;
        std::size_t column;
        Value value;
    };

    /// A text is drawn again this often before it starts to shrink.
    static constexpr unsigned redraws_of_whole_text = 3;

    /// 0 is the read in hand.
    Read& recent(std::size_t back) { return recent_[(reads_ - 1 - back) % recent_.size()]; }

    [[noreturn]] void give_up() {
        fail();
        _exit(0);
    }

    static Value number_in(std::string_view text) { return std::atoll(std::string(text).c_str()); }

    /// The example's next word or line. A site never learns an empty one, which solutions that read words would miss.
    std::string_view take(Site& site, const char* ends) {
        if (ends[0] == ' ') example_ += std::strspn(example_, " ");
        if (*example_ == '\0') _exit(0);
        const std::string_view piece(example_, std::strcspn(example_, ends));
        example_ += piece.size();
        const bool closes = plan().has_closing_line && std::strcspn(example_, "\n") + 1 >= std::strlen(example_);
        if (plan().example == nullptr || piece.empty() || closes) return piece;
        site.seen[site.seen_count++ % site.seen.size()] = piece;
        std::array<std::uint8_t, 256>& counts = characters_in_list_[&site];
        if (site.index == 1) counts = {};
        for (const unsigned char c : piece) {
            counts[c] = counts[c] == 0 ? 1 : 2;
            site.most_in_a_list[c] = std::max(site.most_in_a_list[c], counts[c]);
        }
        return piece;
    }

    static std::string_view seen_by(const Site& site, std::uint64_t choice) {
        return site.seen[choice % std::min(site.seen_count, site.seen.size())];
    }

    /// The sites of a row choose alike, so that they give a row of the examples.
    [[nodiscard]] std::string_view seen_for_row(const Site& site) {
        const bool repeats_in_row = column_ > 1 && recent(1).site == &site;
        return seen_by(site, repeats_in_row ? draw() : mixed(row_, redraws_));
    }

    static std::string characters_seen_by(const Site& site) {
        std::string characters;
        for (std::size_t i = 0; i < std::min(site.seen_count, site.seen.size()); ++i) {
            for (const char c : site.seen[i]) {
                if (c >= ' ' && c <= '~' && characters.find(c) == std::string::npos) characters += c;
            }
        }
        return characters;
    }

    std::string make_text(Site& site, const std::string& pattern) {
        const Mode mode = site.setting.mode;
        if (mode == Mode::Seen && site.seen_count > 0) return std::string(seen_for_row(site));
        auto known = patterns_.find({&site, pattern});
        if (known == patterns_.end()) {
            const Pattern parsed(pattern.empty() ? "[^]+" : pattern, characters_seen_by(site));
            known = patterns_.emplace(std::pair(&site, pattern), parsed).first;
        }
        const Shape shape =
            (mode == Mode::Usual || mode == Mode::Marks) && redraws_ == 0 ? plan().shape : Shape::Random;
        const auto pick = [&](std::size_t count) -> std::size_t {
            if (mode == Mode::Least || shape == Shape::Equal) return 0;
            return mode == Mode::Greatest || shape == Shape::Extremes ? count - 1 : draw() % count;
        };
        std::string made;
        known->second.write({[&](long least, long most) { return repeats(site, least, most, made.size()); }, pick},
                            made);
        if (mode == Mode::Marks) place_marks(site, made);
        return mode == Mode::Joined && site.seen_count > 0 ? joined(site, made.size()) : made;
    }

    /// They go in turn near the start of the first row and the end of the last.
    void place_marks(const Site& site, std::string& row) {
        std::string marks;
        std::string common;
        for (const char c : characters_seen_by(site))
            (site.most_in_a_list[static_cast<unsigned char>(c)] == 1 ? marks : common) += c;
        if (common.empty() || row.size() <= marks.size()) return;
        for (char& c : row) c = marks.find(c) == std::string::npos ? c : common[draw() % common.size()];
        for (std::size_t i = 0; i < marks.size(); ++i) {
            if (site.index == (i % 2 == 0 ? 1 : std::max<Value>(site.expected, 1)))
                row[i % 2 == 0 ? i / 2 : row.size() - 1 - i / 2] = marks[i];
        }
    }

    /// Balanced brackets and sentences stay so when put end to end.
    std::string joined(const Site& site, std::size_t length) {
        const std::string gap = characters_seen_by(site).find(' ') == std::string::npos ? "" : " ";
        std::string made(seen_by(site, draw()));
        for (int misses = 0; misses < 100 && made.size() < length;) {
            const std::string piece = gap + std::string(seen_by(site, draw()));
            if (made.size() + piece.size() <= length) {
                made += piece;
            } else {
                ++misses;
            }
        }
        return made;
    }

    static const char* closing_line() {
        if (clues().examples.empty()) return "";
        const std::string& example = clues().examples[0];
        return example.c_str() + (example.rfind('\n', example.size() - 2) + 1);
    }

    Site& site_for(const std::string& name, bool is_text) {
        Plan& shared = plan();
        std::uint64_t key = mixed(static_cast<std::uint64_t>(call_), 0);
        for (const char c : name) key = c >= '0' && c <= '9' ? key : key * 131 + static_cast<unsigned char>(c);
        for (std::size_t i = 0; i < shared.site_count; ++i) {
            if (shared.sites[i].key == key) return shared.sites[i];
        }
        if (shared.site_count == shared.sites.size()) _exit(0);
        Site& site = shared.sites[shared.site_count++];
        site.key = key;
        site.is_text = is_text;
        site.unsure = std::count(clues().unsure_lines.begin(), clues().unsure_lines.end(), line_) > 0;
        name.copy(site.name.data(), site.name.size() - 1);
        return site;
    }

    Site& begin_read(const std::string& name, bool is_text) {
        Site& site = site_for(name, is_text);
        ++site.reads;
        if (example_ == nullptr && plan().has_closing_line && plan().sites[0].reads > 3) example_ = closing_line();
        ++plan().units;
        site.longest = std::max(site.longest, ++site.index);
        const std::uint64_t place = mixed(row_, ++column_);
        recent_[reads_++ % recent_.size()] = {&site, place % plan().redraws.size(), row_, column_, 0};
        redraws_ = plan().probing ? 0 : plan().redraws[place % plan().redraws.size()];
        random_ = mixed(place, redraws_ * 8 + static_cast<unsigned>(plan().shape));
        return site;
    }

    std::uint64_t draw() { return random_ = mixed(random_, 1); }

    /// From 0 to `most`.
    std::uint64_t draw_up_to(std::uint64_t most) { return most == UINT64_MAX ? draw() : draw() % (most + 1); }

    static Value shrunk(Value size, unsigned times) {
        return static_cast<Value>(static_cast<double>(size) * std::pow(0.7, times));
    }

    Value choose(const Site& site, Value least, Value most) {
        const Plan& shared = plan();
        const Mode mode = site.setting.mode;
        const Value small = std::max<Value>(least, std::min<Value>(1, most));
        if (shared.probing) {
            if (site.counts_cases) return small;
            return small + std::min<Value>(most - small, &site == &shared.sites[shared.probed] ? 5 : 2);
        }
        if (site.unsure || (site.is_size && !site.once)) {
            most = small + std::min<Value>(most - small, 9);
            least = std::max(least, small - 9);
        }
        if (site.is_size && mode == Mode::Least) return small;
        if (site.counts_cases) return shrunk(shared.cases, redraws_);
        if (site.is_size && site.once) return shrunk(std::min(most, shared.scale), redraws_);
        if (site.bounds_others && site.once) most = std::clamp(shared.scale, least, most);
        if (mode == Mode::Seen && site.seen_count > 0) return number_in(seen_for_row(site));
        if ((mode == Mode::Above || mode == Mode::Below) && column_ > site.setting.back) {
            const Value other = std::clamp(recent(site.setting.back).value, least, most);
            if (mode == Mode::Above) least = other + (other < most ? 1 : 0);
            if (mode == Mode::Below) most = other - (other > least ? 1 : 0);
        }
        if (mode == Mode::Small) least = std::max(least, std::min(small, most) - 1);
        const std::uint64_t range = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
        const std::uint64_t offset = site.once ? offset_of_single(site, range) : offset_in_list(site, range);
        const std::uint64_t value = static_cast<std::uint64_t>(least) + std::min(offset, range);
        return static_cast<Value>(value);
    }

    /// A number that another bounds, as K in "K of N", is often hardest in the middle.
    std::uint64_t offset_of_single(const Site& site, std::uint64_t range) {
        const Mode mode = site.setting.mode;
        if (mode == Mode::Least || mode == Mode::Small) return mode == Mode::Small ? 2 : 0;
        if (mode == Mode::Greatest) return range;
        if (redraws_ > 0) return draw_up_to(range >> (redraws_ < 6 ? 0 : draw() % 20));
        const Shape shape = plan().shape;
        if (site.bounds_others) return range;
        const bool middle = shape == Shape::Equal || shape == (site.dependent ? Shape::Random : Shape::Sorted);
        return middle ? range / 2 : range;
    }

    std::uint64_t offset_in_list(const Site& site, std::uint64_t range) {
        __extension__ using Wide = unsigned __int128;
        const auto index = static_cast<std::uint64_t>(site.index - 1);
        const Wide count = std::max({site.expected, site.index});
        const auto spread = [&](std::uint64_t place) {
            return static_cast<std::uint64_t>(Wide{range} * place / count);
        };
        // The step is a prime, so it visits every value before any comes again.
        const auto distinct = [&](std::uint64_t place, std::uint64_t start) {
            constexpr std::array steps = {(1ULL << 60) - 93, (1ULL << 61) - 1, (1ULL << 62) - 57, (1ULL << 63) - 25};
            const Wide step = steps[static_cast<std::size_t>(&site - plan().sites.data()) % steps.size()];
            return static_cast<std::uint64_t>((step * place + start) % (Wide{range} + 1));
        };
        switch (site.setting.mode) {
            case Mode::Distinct:
                return distinct(index, site.key);
            case Mode::DistinctInRow:
                return distinct(column_, mixed(row_, redraws_));
            case Mode::Ascending:
                return std::max(index, spread(index));
            case Mode::Descending:
                return range - std::min(range, std::max(index, spread(index)));
            case Mode::Index:
                return index;
            case Mode::Next:
                return index < range ? index + 1 : draw_up_to(range);
            case Mode::Parent:
                return index >= range                  ? draw_up_to(range)
                       : plan().shape == Shape::Sorted ? index
                       : plan().shape == Shape::Star   ? 0
                                                       : draw_up_to(index);
            case Mode::Lower:
            case Mode::Higher: {
                // Each item is joined to the next, then to the one after that, and so on; last come the pairs reversed.
                const Wide items = Wide{range} + 1;
                const Wide pairs = std::max<Wide>(items * range / 2, 1);
                const Wide number = index % pairs;
                const auto item = [&](Wide place) { return static_cast<std::uint64_t>(place * 1'000'003 % items); };
                const std::uint64_t one = item(number);
                const std::uint64_t other = item(number + 1 + number / items);
                return (site.setting.mode == Mode::Lower) == (index < pairs) ? std::min(one, other)
                                                                             : std::max(one, other);
            }
            case Mode::Share:
                return draw_up_to(spread(1) / site.setting.back);
            case Mode::Greatest:
                return range;
            case Mode::Small:
                return draw_up_to(std::min<std::uint64_t>(range, 9));
            case Mode::Least:
                return 0;
            default:
                break;
        }
        const Shape shape = site.setting.mode == Mode::Random || redraws_ > 0 ? Shape::Random : plan().shape;
        const bool follows_item = site.dependent && column_ > 1 && recent(1).site->dependent && recent(1).site != &site;
        // Rows that name two items make a path when sorted, and a star in that shape.
        if (shape == Shape::Sorted) return spread(index + (follows_item ? 1 : 0));
        if (shape == Shape::Star && site.dependent) return follows_item ? spread(index + 1) : 0;
        if (shape == Shape::Equal) return range;
        if (shape == Shape::Extremes) return draw() % 2 == 0 ? 0 : range;
        return draw_up_to(range);
    }

    long repeats(Site& site, long least, long most, std::size_t written) {
        const Plan& shared = plan();
        site.open_length = site.open_length || most == Pattern::unbounded;
        site.bound = std::max<Value>(site.bound, most);
        const long ceiling = most == Pattern::unbounded ? LONG_MAX : most;
        if (written == 0 && most != 1) least = std::max(least, 1L);
        if (Value length = site.setting.length; length != 0 && most != 1) {
            if (const auto back = static_cast<std::size_t>(-length); length < 0) {
                const auto [value, bound] =
                    back <= numbers_.size() ? numbers_[numbers_.size() - back] : std::pair(1LL, 1LL);
                length = value;
                site.bound = std::min<Value>(bound, ceiling);
            }
            return std::clamp<Value>(std::min<Value>(length, Plan::most_bytes) - static_cast<Value>(written), least,
                                     ceiling);
        }
        if (most == Pattern::unbounded || most == 1 || shared.probing || site.unsure ||
            site.setting.mode == Mode::Small) {
            return std::min<long>(ceiling,
                                  least + (shared.probing ? 1 : static_cast<long>(draw() % (most == 1 ? 2 : 5))));
        }
        const unsigned times = redraws_ - std::min(redraws_, redraws_of_whole_text);
        const long longest = std::max<Value>(least, shrunk(std::min<Value>(most, shared.scale), times));
        return site.once || shared.shape != Shape::Random ? longest
                                                          : least + static_cast<long>(draw_up_to(longest - least));
    }

    int call_ = 0;
    int line_ = 0;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::size_t reads_ = 0;
    std::size_t reads_at_failure_ = 0;
    std::array<Read, 6> recent_{};
    unsigned redraws_ = 0;
    std::uint64_t random_ = 0;
    std::vector<std::pair<Value, Value>> numbers_;  ///< Those that are read once, with their bounds.
    std::map<std::pair<const Site*, std::string>, Pattern> patterns_;
    std::map<const Site*, std::array<std::uint8_t, 256>> characters_in_list_;
    const char* example_ = plan().example;  ///< What is left of it.
};

inline Writer& writer() {
    static Writer only;
    return only;
}

}  // namespace grader::inverse
