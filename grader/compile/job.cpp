#include "grader/compile/job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/log.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/precompiled_header.hpp"
#include "grader/compile/warm_compilers.hpp"

namespace grader {
namespace {

std::optional<Outcome> compile_with_aid(const CompileJob& job, const fs::path& target) {
    if (job.language.convention == Convention::Go) return compile_with_go_cache(job, target);
    if (std::ranges::count(job.language.compile, "{shortcuts}") == 0) return std::nullopt;
    switch (job.language.convention) {
        case Convention::Cpp:
            return compile_with_precompiled_header(job, target);
        case Convention::Java:
        case Convention::Kotlin:
            return compile_with_class_archive(job, target);
        default:
            return std::nullopt;
    }
}

/// A static C library cannot reach past them either, so the link is dynamic.
Outcome compile_for_huge_arrays(const CompileJob& job, const fs::path& target) {
    Language roomy = job.language;
    std::erase(roomy.flags, "-static");
    roomy.standard.emplace_back("-mcmodel=medium");
    return Workshop(job.pool, roomy, job.toolchain, job.options.debugging, {}, job.stop).build(job.layout, {}, target);
}

}  // namespace

Words CompileJob::linker_shortcuts() const {
    Words words = toolchain.linker_flags;
    if (!words.empty() && !options.debugging) words.insert(words.end(), {"-s", "-Wl,--build-id=none"});
    return words;
}

std::shared_ptr<const CacheEntry> CompileJob::aid(Hasher key, unsigned patience,
                                                  const std::function<bool(const fs::path&)>& make) const {
    key.add("row", digest_of(language)).add("toolchain", toolchain.identity).add_number("debugging", options.debugging);
    const std::string name = "aid-" + key.hex();
    std::shared_ptr<const CacheEntry> entry = cache.find(name);
    for (unsigned missed = 0; !entry && missed < patience; ++missed) {
        if (cache.obtain(fmt::format("{}-missed-{}", name, missed), stop, [](const fs::path&) {})->fresh())
            return nullptr;
    }
    const auto fill = [&](const fs::path& folder) {
        log::debug(fmt::format("preparing {} for later {} sources", name, language.name));
        if (make(folder)) write_file(folder / "usable", "");
    };
    if (!entry) entry = cache.obtain(name, stop, fill);
    return fs::exists(entry->path() / "usable") ? entry : nullptr;
}

Outcome compile_into(const CompileJob& job, const fs::path& target) {
    std::optional<Outcome> outcome = compile_with_aid(job, target);
    if (!outcome) outcome = job.workshop().build(job.layout, job.linker_shortcuts(), target);
    // The system's own linker has the last word, and the messages that people know.
    if (!outcome->ok && !job.toolchain.linker_flags.empty() && has_text(outcome->log, "ld returned")) {
        outcome = job.workshop().build(job.layout, {}, target);
    }
    // Static data of over 2 GiB is for the memory limit to judge.
    if (!outcome->ok && has_text(outcome->log, "relocation truncated to fit: R_X86_64")) {
        if (Outcome larger = compile_for_huge_arrays(job, target); larger.ok) return larger;
    }
    return *outcome;
}

}  // namespace grader
