#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "grader/model/limits.hpp"
#include "grader/run/program.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

/// Runs a Java program many times in one confined JVM, with a new class loader for each run. It is for searches and
/// never for a verdict: it gives only the output of a run that ended cleanly and far within its limits, and the caller
/// makes any other run afresh. For one thread at a time; the caller holds a slot.
class WarmJvm {
public:
    /// The folder jvm/, for the caller to build.
    static Source driver_source();

    /// Whether it is Java, and its classes name nothing that would bypass the driver or outlast a run.
    static bool can_run(const Program& program);

    /// The JVM starts with the first run.
    WarmJvm(Pool& pool, std::shared_ptr<const Program> driver, std::shared_ptr<const Program> program,
            const Limits& limits);
    ~WarmJvm();

    /// What the program prints; nothing in any doubt.
    std::optional<std::string> run(std::string_view input, const std::stop_token& stop);

private:
    class Process;

    Pool& pool_;
    std::shared_ptr<const Program> driver_;
    std::shared_ptr<const Program> program_;
    Limits limits_;
    std::unique_ptr<Process> process_;
    std::size_t requests_ = 0;
    std::size_t answers_ = 0;
    std::size_t starts_ = 0;
};

}  // namespace grader
