#pragma once

#include <cstdint>

namespace grader::explaining {

/// SplitMix64: the same numbers with every standard library, and an independent stream for each candidate.
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t stream) : state_(seed) { state_ = next() ^ (stream * 0xd1342543de82ef95); }

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::size_t below(std::size_t bound) { return bound == 0 ? 0 : next() % bound; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }

    /// Inclusive; `least` if the range is empty.
    std::int64_t between(std::int64_t least, std::int64_t most) {
        if (most <= least) return least;
        return least + static_cast<std::int64_t>(below(static_cast<std::size_t>(most - least) + 1));
    }

    /// Below `bound`, favouring the low end.
    std::size_t low(std::size_t bound) { return below(below(bound) + 1); }

    template <typename List>
    auto& pick(List& list) {
        return list[below(list.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace grader::explaining
