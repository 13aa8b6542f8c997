// Stands in for testlib's `inf`: each read makes up a value within the bounds that it is given, and writes it down.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>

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
        const Value value = std::clamp(choose(site, least, most), least, most);
        site.greatest = std::max(site.greatest, value);
        site.bound = std::max(site.bound, most);
        if (site.once) numbers_.push_back(value);
        if (site.is_size)
            std::for_each(&site + 1, &plan().sites[0] + plan().site_count, [](Site& later) { later.index = 0; });
        return value;
    }

    /// `pattern` is empty if any text will do.
    std::string text(const std::string& pattern, const std::string& name) {
        Site& site = begin_read(name, true);
        const std::vector<std::string>& words = clues().words;
        std::string made;
        if (site.mode == Mode::Words && !words.empty()) {
            made = words[draw() % words.size()];
        } else {
            if (pattern != pattern_text_) pattern_ = Pattern(pattern.empty() ? pattern_of_examples() : pattern);
            pattern_text_ = pattern;
            const Shape shape = site.mode == Mode::Usual || site.mode == Mode::Length ? plan().shape : Shape::Random;
            const auto pick = [&](std::size_t count) -> std::size_t {
                const bool uniform = redraws_ == 0 && (shape == Shape::Equal || shape == Shape::Extremes);
                return !uniform ? draw() % count : shape == Shape::Equal ? 0 : count - 1;
            };
            pattern_.write({[&](long least, long most) { return repeats(site, least, most, made.size()); }, pick},
                           made);
        }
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
        ++row_;
        column_ = 0;
    }

    /// Has the values that were just read drawn again in the next pass. This one goes on, to find the other failures.
    void fail() {
        Plan& shared = plan();
        if (shared.probing) return;
        ++shared.failures;
        if (reads_ == reads_at_failure_) return;
        reads_at_failure_ = reads_;
        for (std::size_t back = 0; back < std::min(reads_, recent_.size()); ++back) {
            const Read& read = recent_[(reads_ - 1 - back) % recent_.size()];
            const Read& last = recent_[(reads_ - 1) % recent_.size()];
            if (back > 0 && (read.row != last.row || last.column > recent_.size())) break;
            // A size shrinks when redrawn, so the last one gives way first.
            if (back > 0 && read.site->is_size && shared.redraws[last.place] % 4 != 0) continue;
            ++shared.redraws[read.place];
            shared.redrew_a_size = shared.redrew_a_size || read.site->once;
        }
        if (shared.redrew_a_size) _exit(0);
    }

    /// An input that goes on until it ends has no stated size, so it stays short.
    [[nodiscard]] bool ends_here() const { return row_ >= 10; }

private:
    struct Read {
        const Site* site;
        std::size_t place;
        std::size_t row;
        std::size_t column;
    };

    [[noreturn]] void give_up() {
        fail();
        _exit(0);
    }

    static std::string pattern_of_examples() {
        std::string characters;
        for (const std::string& word : clues().words) {
            for (const char c : word) {
                if (characters.find(c, 1) == std::string::npos) characters += {'\\', c};
            }
        }
        return "[" + (characters.empty() ? "a-z" : characters) + "]+";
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
        ++plan().units;
        site.longest = std::max(site.longest, ++site.index);
        const std::uint64_t place = mixed(row_, ++column_);
        recent_[reads_++ % recent_.size()] = {&site, place % plan().redraws.size(), row_, column_};
        redraws_ = plan().probing ? 0 : plan().redraws[place % plan().redraws.size()];
        random_ = mixed(place, redraws_ * 8 + static_cast<unsigned>(plan().shape));
        return site;
    }

    std::uint64_t draw() { return random_ = mixed(random_, 1); }

    /// From 0 to `most`.
    std::uint64_t draw_up_to(std::uint64_t most) { return most == UINT64_MAX ? draw() : draw() % (most + 1); }

    [[nodiscard]] Value shrunk(Value size) const {
        return static_cast<Value>(static_cast<double>(size) * std::pow(0.7, redraws_));
    }

    Value choose(const Site& site, Value least, Value most) {
        const Plan& shared = plan();
        if (shared.closes_with_zeros && shared.sites[0].reads > 3) return 0;
        const Value small = std::max<Value>(least, std::min<Value>(1, most));
        if (shared.probing) {
            if (site.counts_cases) return small;
            return small + std::min<Value>(most - small, &site == &shared.sites[shared.probed] ? 5 : 2);
        }
        if (site.unsure || (site.is_size && !site.once)) {
            most = small + std::min<Value>(most - small, 9);
            least = std::max(least, small - 9);
        }
        if (site.is_size && site.mode == Mode::Least) return small;
        if (site.counts_cases) return shrunk(shared.cases);
        if (site.is_size && site.once) return shrunk(std::min(most, shared.scale));
        const std::uint64_t range = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
        const std::uint64_t offset = site.once ? offset_of_single(site, range) : offset_in_list(site, range);
        const std::uint64_t value = static_cast<std::uint64_t>(least) + std::min(offset, range);
        return static_cast<Value>(value);
    }

    /// A number that another bounds, as K in "K of N", is often hardest in the middle.
    std::uint64_t offset_of_single(const Site& site, std::uint64_t range) {
        if (site.mode == Mode::Least || site.mode == Mode::Small) return site.mode == Mode::Small ? 2 : 0;
        if (redraws_ > 0) return draw_up_to(range >> (redraws_ < 6 ? 0 : draw() % 20));
        const Shape shape = plan().shape;
        if (site.bounds_others && shape != Shape::Equal) return range;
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
        switch (site.mode) {
            case Mode::Distinct:
                // The step is a prime, so it visits every value before any comes again.
                return static_cast<std::uint64_t>((Wide{index} * 2'305'843'009'213'693'951 + site.key) %
                                                  (Wide{range} + 1));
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
            case Mode::Small:
                return draw_up_to(std::min<std::uint64_t>(range, 9));
            case Mode::Least:
                return 0;
            default:
                break;
        }
        const Shape shape = site.mode == Mode::Random || redraws_ > 0 ? Shape::Random : plan().shape;
        const bool follows_item = site.dependent && column_ > 1 &&
                                  recent_[(reads_ - 2) % recent_.size()].site->dependent &&
                                  recent_[(reads_ - 2) % recent_.size()].site != &site;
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
        if (site.mode == Mode::Length) {
            const auto back = static_cast<std::size_t>(-site.length);
            const Value length = site.length > 0           ? site.length
                                 : back <= numbers_.size() ? numbers_[numbers_.size() - back]
                                                           : 1;
            return std::clamp<Value>(std::min<Value>(length, Plan::most_bytes) - static_cast<Value>(written), least,
                                     ceiling);
        }
        if (most == Pattern::unbounded || most == 1 || shared.probing || site.unsure || site.mode == Mode::Small) {
            return std::min<long>(ceiling,
                                  least + (shared.probing ? 1 : static_cast<long>(draw() % (most == 1 ? 2 : 5))));
        }
        const long longest = std::max<Value>(least, shrunk(std::min<Value>(most, shared.scale)));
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
    std::vector<Value> numbers_;
    std::string pattern_text_ = "?";
    Pattern pattern_{""};
};

inline Writer& writer() {
    static Writer only;
    return only;
}

/// The part of testlib's InStream that validators use. One that uses more does not compile, and gets no large tests.
// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): testlib's interface.
struct Stream {
    using Text = const std::string&;

    Stream& at(int call, int line) {
        writer().move_to(call, line);
        return *this;
    }

    Value readLong(Value least = 1, Value most = 10, Text name = "") {
        const Value value = writer().number(least, most, name);
        writer().put(std::to_string(value));
        return value;
    }
    int readInt(int least = 1, int most = 10, Text name = "") { return static_cast<int>(readLong(least, most, name)); }
    int readInteger(int least = 1, int most = 10, Text name = "") { return readInt(least, most, name); }

    double readStrictDouble(double least, double most, int /*least_digits*/, int digits, Text name = "") {
        const double unit = std::pow(10, std::min(digits, 6));
        const auto steps = [&](double bound) { return static_cast<Value>(std::clamp(bound, -9e17, 9e17)); };
        const double value =
            static_cast<double>(writer().number(steps(std::ceil(least * unit)), steps(std::floor(most * unit)), name)) /
            unit;
        std::array<char, 400> text{};
        std::snprintf(text.data(), text.size(), "%.*f", std::min(digits, 20), value);
        writer().put(text.data());
        return value;
    }
    double readDouble(double least = 1, double most = 10, Text name = "") {
        return readStrictDouble(least, most, 2, 2, name);
    }
    double readReal(double least = 1, double most = 10, Text name = "") { return readDouble(least, most, name); }

    std::string readToken(Text pattern = "", Text name = "") { return writer().text(pattern, name); }
    std::string readWord(Text pattern = "", Text name = "") { return readToken(pattern, name); }
    std::string readLine(Text pattern = "", Text name = "") {
        std::string line = readToken(pattern, name);
        readEoln();
        return line;
    }
    std::string readString(Text pattern = "", Text name = "") { return readLine(pattern, name); }

    template <typename Read>
    auto list(Value count, const char* separator, const Read& read) {
        std::vector<decltype(read())> items;
        for (Value i = 0; i < count; ++i) {
            if (i > 0) writer().put(separator);
            items.push_back(read());
        }
        return items;
    }
    auto readInts(int count, int least = 1, int most = 10, Text name = "", int /*base*/ = 1) {
        return list(count, " ", [&] { return readInt(least, most, name); });
    }
    auto readLongs(int count, Value least = 1, Value most = 10, Text name = "", int /*base*/ = 1) {
        return list(count, " ", [&] { return readLong(least, most, name); });
    }
    auto readTokens(int count, Text pattern = "", Text name = "", int /*base*/ = 1) {
        return list(count, " ", [&] { return readToken(pattern, name); });
    }
    auto readLines(int count, Text pattern = "", Text name = "", int /*base*/ = 1) {
        return list(count, "", [&] { return readLine(pattern, name); });
    }

    char readChar(char wanted) {
        writer().put({wanted});
        return wanted;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    bool eof() { return writer().ends_here(); }
    bool seekEof() { return eof(); }

    template <typename... Rest>
    void grader_ensure(bool holds, const Rest&... /*message*/) {
        if (!holds) writer().fail();
    }
    template <typename... Rest>
    void grader_quit(const Rest&... /*verdict and message*/) {
        writer().fail();
    }
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace grader::inverse
