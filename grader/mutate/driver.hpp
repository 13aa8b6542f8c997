#pragma once

#include <memory>
#include <stop_token>

#include "grader/run/runner.hpp"

namespace grader::mutating {

/// What one run of a variant may use, and what to record of it.
struct RunCap {
    std::int64_t steps = 2'000'000'000;  ///< Statements and conditions; Python counts none.
    Duration cpu{};
    bool profile = false;
};

/// How often each line ran, and its share of the time in no fixed unit. Both are indexed by line, or are empty.
struct Profile {
    std::vector<std::int32_t> hits;
    std::vector<std::int32_t> time;
};

struct VariantRun {
    enum class Ending : std::int32_t { Finished, Crashed, TimedOut, NotBuilt };

    Ending ending = Ending::NotBuilt;
    bool passed = false;
    std::string output;
    Duration cpu{};
    Profile profile;
};

/// A schema's program, running in a box. It stays there and runs one variant after another, each on a fresh copy of the
/// program's state, which is several times faster than starting a program. The variants can tamper with it, so what
/// it says only guides a search. For one thread at a time; the caller holds a slot while it asks.
///
/// All numbers are the host's 32-bit integers. A request is: steps, milliseconds, whether to profile, the sizes of the
/// next two; the selection; the input. A reply is: the ending, plus 4 if the driver now exits; microseconds; the sizes
/// of the next two; the output, up to `most_output`; Profile::hits and Profile::time, if they were asked for.
class Driver {
public:
    static constexpr std::size_t most_output = 4 * MiB;

    Driver(Pool& pool, const std::shared_ptr<const Program>& program, const Limits& limits);
    ~Driver();

    /// `selection` is Schema::switches_for or, for Python, the variant's source. Leaves `passed` false.
    VariantRun run(std::string_view selection, std::string_view input, const RunCap& cap, const std::stop_token& stop);

private:
    bool transfer(short event, char* bytes, std::size_t size, const std::stop_token& stop);
    void end();

    Runner runner_;
    Limits limits_;
    Pipe requests_;
    Pipe replies_;
    std::chrono::steady_clock::time_point give_up_;
};

}  // namespace grader::mutating
