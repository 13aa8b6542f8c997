#pragma once

#include <functional>
#include <memory>

#include "grader/base/hash.hpp"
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

    /// Arguments that make linking faster.
    [[nodiscard]] Words linker_shortcuts() const;

    /// Something made once that speeds up later compiles, such as a precompiled header. It is made only once `patience`
    /// compiles have gone without it; until then, or if `make` returns false, this is null.
    [[nodiscard]] std::shared_ptr<const CacheEntry> aid(Hasher key, unsigned patience,
                                                        const std::function<bool(const fs::path&)>& make) const;
};

/// Compiles into `target` by the fastest way that gives the same program.
Outcome compile_into(const CompileJob& job, const fs::path& target);

}  // namespace grader
