#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/cache.hpp"
#include "grader/compile/languages.hpp"
#include "grader/run/placeholders.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

/// A language's tools, known to work in the sandbox.
struct Toolchain {
    fs::path tool;
    std::string version;   ///< As in "12.2.0".
    std::string label;     ///< As in "g++ 12.2.0".
    fs::path runtime;      ///< The folder with the programs of the language that it runs on.
    Words visible;         ///< What a box must show besides the system's folders.
    Words linker_flags;    ///< They choose a faster linker.
    std::string identity;  ///< Changes when any part of it does.

    /// The values that all of the language's commands share.
    [[nodiscard]] Placeholders placeholders(const Language& language, bool debugging) const;
};

struct PassedOver {
    fs::path path;
    std::string reason;
};

struct ToolchainSearch {
    std::optional<Toolchain> found;
    std::vector<PassedOver> passed_over;
    std::string remedy;  ///< What to install, if none was found.
};

/// The first of the language's tools on PATH that passes its self-test in the sandbox. A success is remembered in the
/// cache until one of the files changes. Takes its own slots.
ToolchainSearch find_toolchain(Pool& pool, Cache& cache, const Languages& languages, const Language& language,
                               const std::stop_token& stop);

/// A digest of all in a row that decides what is built and whether it works.
std::string digest_of(const Language& language);

}  // namespace grader
