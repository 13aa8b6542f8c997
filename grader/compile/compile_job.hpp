#pragma once

#include <functional>
#include <memory>

#include "grader/base/hash.hpp"
#include "grader/compile/compiler.hpp"
#include "grader/compile/compiler_box.hpp"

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

    [[nodiscard]] CompilerBox open_box(const std::vector<View::Share>& shares = {}) const {
        return {pool, language, toolchain, options.debugging, shares, stop};
    }

    /// A user's row may leave {shortcuts} out of its command.
    [[nodiscard]] bool takes_shortcuts() const { return uses_placeholder(language.compile, "{shortcuts}"); }

    /// Something made once that speeds up later compiles, such as a precompiled header. It is made only once `misses`
    /// compiles have gone without it; until then, or if `make` returns false, this is null.
    [[nodiscard]] std::shared_ptr<const CacheEntry> prebuilt(Hasher key, unsigned misses,
                                                             const std::function<bool(const fs::path&)>& make) const;
};

}  // namespace grader
