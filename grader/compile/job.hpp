#pragma once

#include "grader/compile/compiler.hpp"
#include "grader/compile/workshop.hpp"

namespace grader {

/// One source to compile with one toolchain.
struct CompileJob {
    Pool& pool;
    Cache& cache;
    const Language& language;
    const Toolchain& toolchain;
    const Layout& layout;
    const BuildOptions& options;
    const std::stop_token& stop;

    [[nodiscard]] Workshop workshop(const std::vector<View::Share>& shares = {}) const {
        return {pool, language, toolchain, options.debugging, shares, stop};
    }
};

/// Compiles into `target` by the fastest way that gives the same program.
Outcome compile_into(const CompileJob& job, const fs::path& target);

}  // namespace grader
