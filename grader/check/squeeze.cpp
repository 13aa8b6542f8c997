#include "grader/check/squeeze.hpp"

#include <array>
#include <cstdint>

#include "grader/base/text.hpp"

#ifdef __x86_64__
#include <tmmintrin.h>
#endif

namespace grader {
namespace {

std::size_t squeeze_bytes(std::string_view text, bool after_space, bool fold_case, char* target) {
    std::size_t length = 0;
    for (const char c : text) {
        const bool space = is_space(c);
        target[length] = space ? ' ' : fold_case ? folded(c) : c;
        length += static_cast<std::size_t>(!(space && after_space));
        after_space = space;
    }
    return length;
}

#ifdef __x86_64__

/// By a mask of which of eight bytes to drop: the shuffle that packs the others, and how many they are.
struct Packings {
    std::array<std::uint64_t, 256> shuffle{};
    std::array<std::uint8_t, 256> kept{};
};

constexpr Packings packings = [] {
    Packings table;
    for (unsigned dropped = 0; dropped < 256; ++dropped) {
        for (std::uint64_t byte = 0; byte < 8; ++byte) {
            if ((dropped >> byte & 1) == 0) table.shuffle[dropped] |= byte << 8 * table.kept[dropped]++;
        }
    }
    return table;
}();

__m128i bytes_between(__m128i bytes, char low, char high) {
    return _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8(static_cast<char>(low - 1))),
                         _mm_cmplt_epi8(bytes, _mm_set1_epi8(static_cast<char>(high + 1))));
}

/// Writes eight bytes, and returns the end of those that are kept.
[[gnu::target("ssse3")]] char* store_packed(__m128i bytes, unsigned dropped, char* target) {
    const __m128i shuffle = _mm_cvtsi64_si128(static_cast<long long>(packings.shuffle[dropped]));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(target), _mm_shuffle_epi8(bytes, shuffle));
    return target + packings.kept[dropped];
}

/// Sixteen bytes at a time and without a branch, so that the speed does not depend on the text.
[[gnu::target("ssse3")]] std::size_t squeeze_vectors(std::string_view text, bool after_space, bool fold_case,
                                                     char* target) {
    const __m128i blanks = _mm_set1_epi8(' ');
    const __m128i case_bit = _mm_set1_epi8(fold_case ? 0x20 : 0);
    unsigned carried = after_space ? 1 : 0;
    char* end = target;
    for (; text.size() >= 16; text.remove_prefix(16)) {
        __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data()));
        const __m128i spaces = _mm_or_si128(_mm_cmpeq_epi8(bytes, blanks), bytes_between(bytes, '\t', '\r'));
        bytes = _mm_or_si128(bytes, _mm_and_si128(bytes_between(bytes, 'A', 'Z'), case_bit));
        bytes = _mm_or_si128(_mm_andnot_si128(spaces, bytes), _mm_and_si128(spaces, blanks));
        const auto mask = static_cast<unsigned>(_mm_movemask_epi8(spaces));
        const unsigned dropped = mask & (mask << 1 | carried);
        carried = mask >> 15;
        end = store_packed(bytes, dropped & 0xFF, end);
        end = store_packed(_mm_srli_si128(bytes, 8), dropped >> 8, end);
    }
    return static_cast<std::size_t>(end - target) + squeeze_bytes(text, carried != 0, fold_case, end);
}

#endif

}  // namespace

std::size_t squeeze(std::string_view text, bool after_space, bool fold_case, char* target) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("ssse3")) return squeeze_vectors(text, after_space, fold_case, target);
#endif
    return squeeze_bytes(text, after_space, fold_case, target);
}

}  // namespace grader
