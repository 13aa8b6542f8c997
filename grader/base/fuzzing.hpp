#pragma once

#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

/// For tests: what the *_fuzz.cpp files share. Each ends in GRADER_FUZZ(Name, check, seeds, rounds), where `check`
/// takes any bytes and throws if the parser misbehaves, and `seeds` returns valid inputs. In its folder's test program
/// that is a test of `rounds` seeded mutations; built by scripts/fuzz, it is a libFuzzer target.
namespace grader::fuzzing {

using Seeds = std::vector<std::string>;

inline void require(bool holds, std::string_view property, std::string_view evidence = {}) {
    if (!holds) throw std::logic_error("not true: " + std::string(property) + ": " + printable_line(evidence));
}

/// A refusal or a warning may quote the input, but must not carry its control characters or broken bytes.
inline void require_one_printable_line(std::string_view message) {
    require(!message.empty() && printable_line(message) == message, "a message is one printable line", message);
}

/// Removes and returns the text up to the first `separator`.
inline std::string take_until(std::string_view& input, char separator) {
    const std::string_view piece = input.substr(0, input.find(separator));
    input.remove_prefix(std::min(piece.size() + 1, input.size()));
    return std::string(piece);
}

/// One of the seeds after a few edits, each of which replaces a short range.
inline std::string mutated(const Seeds& seeds, std::mt19937& random) {
    static const std::vector<std::string> edge_cases =
        split_words("0 -1 1e999 nan 4294967296 99999999999999999999 .. / \\ \" ' [ ] { } < > $ % * \xFF \xEA\xB0 가");
    std::string text = seeds[random() % seeds.size()];
    for (auto edits = 1 + random() % 4; edits > 0; --edits) {
        const std::string& other = seeds[random() % seeds.size()];
        const std::string choices[] = {"", std::string(1, static_cast<char>(random())),
                                       edge_cases[random() % edge_cases.size()],
                                       other.substr(random() % other.size()).substr(0, 24)};
        const std::size_t at = random() % (text.size() + 1);
        const std::size_t length = random() % 4;
        text.replace(at, length, choices[random() % std::size(choices)]);
    }
    return text;
}

}  // namespace grader::fuzzing

#ifdef GRADER_LIBFUZZER

// The seeds are written into the corpus, which is the last argument unless one file is being run again.
#define GRADER_FUZZ(name, check, seeds, rounds)                                                                    \
    extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {                                                 \
        const fs::path corpus = (*argv)[*argc - 1];                                                                \
        if (!fs::is_directory(corpus)) return 0;                                                                   \
        for (int count = 0; const std::string& seed : seeds()) write_file(corpus / std::to_string(++count), seed); \
        return 0;                                                                                                  \
    }                                                                                                              \
    extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {                                   \
        check({bytes, size});                                                                                      \
        return 0;                                                                                                  \
    }

#else

#include <gtest/gtest.h>

#define GRADER_FUZZ(name, check, seeds, rounds)                                                              \
    TEST(Fuzz##name, SurvivesSeededMutations) {                                                              \
        const fuzzing::Seeds valid = seeds();                                                                \
        std::mt19937 random(1);                                                                              \
        for (std::size_t round = 0; round < valid.size() + (rounds); ++round) {                              \
            const std::string input = round < valid.size() ? valid[round] : fuzzing::mutated(valid, random); \
            ASSERT_NO_THROW(check(input)) << printable(input);                                               \
        }                                                                                                    \
    }

#endif
