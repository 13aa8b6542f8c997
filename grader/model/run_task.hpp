#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/units.hpp"

namespace grader {

struct InlineTest {
    std::string input;
    std::optional<std::string> expected;  ///< Without it, a clean end is AC.

    bool operator==(const InlineTest&) const = default;
};

/// What a Run job does otherwise for a client of Judge0's API.
struct Judge0Rules {
    Duration wall{};
    Duration extra_cpu{};  ///< For how long a program goes on past its limit, so that its time is known.
    std::uint64_t stack = 0;
    std::uint32_t tasks = 0;
    bool merge_error_output = false;
    bool scripted = false;  ///< The source's files `build` and `run` take the place of a language.
    std::string request;    ///< JSON: the fields that the client may read back and that the job does not hold.

    bool operator==(const Judge0Rules&) const = default;
};

/// Compiles a source once and runs it on each test, with no problem.
struct RunTask {
    std::vector<InlineTest> tests;
    std::vector<std::string> args;
    std::vector<std::string> compiler_options;
    bool diagnose = false;  ///< Locate the first crash, by a debugging build.
    std::optional<Judge0Rules> judge0;

    bool operator==(const RunTask&) const = default;
};

inline constexpr std::size_t max_run_tests = 100;
inline constexpr std::size_t max_run_data_bytes = 16 * MiB;  ///< All inputs and expected outputs together.
inline constexpr std::size_t max_run_word_bytes = 4 * KiB;   ///< All arguments together, and likewise all options.
inline constexpr std::size_t run_output_kept = 8 * MiB;      ///< Of all its tests together.

}  // namespace grader
