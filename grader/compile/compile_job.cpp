#include "grader/compile/compile_job.hpp"

#include <fmt/core.h>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"

namespace grader {

std::shared_ptr<const CacheEntry> CompileJob::prebuilt(Hasher key, unsigned misses,
                                                       const std::function<bool(const fs::path&)>& make) const {
    key.add("row", digest_of(language)).add("toolchain", toolchain.identity).add_number("debugging", options.debugging);
    const std::string name = "aid-" + key.hex();
    std::shared_ptr<const CacheEntry> entry = cache.find(name);
    for (unsigned missed = 0; !entry && missed < misses; ++missed) {
        if (cache.obtain(fmt::format("{}-missed-{}", name, missed), stop, [](const fs::path&) {})->fresh())
            return nullptr;
    }
    const auto fill = [&](const fs::path& folder) {
        log::debug(fmt::format("preparing {} for later {} sources", name, language.name));
        if (make(folder)) write_file(folder / "usable", "");
    };
    // What has no room on the disk is not tried again on the same day.
    const std::string no_room = name + "-no-room-" + utc_timestamp().substr(0, 10);
    if (!entry) entry = cache.find(no_room);
    try {
        if (!entry) entry = cache.obtain(name, stop, fill);
    } catch (const DiskFull&) {
        entry = cache.obtain(no_room, stop, [](const fs::path&) {});
    }
    return fs::exists(entry->path() / "usable") ? entry : nullptr;
}

}  // namespace grader
