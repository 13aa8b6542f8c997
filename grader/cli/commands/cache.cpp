#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/base/cache.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"

namespace grader {

ExitCode cache_command(Arguments& arguments) {
    bool clear = false;
    arguments.flag("--clear", clear, "Remove all that no running command is using");
    const Invocation& invocation = arguments.parse("Show or clear the cache of built programs and tests");

    Cache cache;
    const std::uint64_t before = cache.usage().bytes;
    if (clear) cache.shrink_to(0);
    const Cache::Usage usage = cache.usage();
    const std::uint64_t freed = clear ? before - std::min(before, usage.bytes) : 0;
    if (invocation.json) {
        const Json json = {
            {"schema", json_schema_version}, {"path", cache.root().string()},          {"entries", usage.entries},
            {"size_kib", usage.bytes / KiB}, {"capacity_kib", cache.capacity() / KiB}, {"freed_kib", freed / KiB}};
        print(json_text(json) + "\n");
        return exit_accepted;
    }
    if (clear) print(fmt::format("Freed {}.\n", format_size(freed)));
    print(fmt::format("{} holds {} entries: {} of at most {}.\n", printable_line(cache.root().string()), usage.entries,
                      format_size(usage.bytes), format_size(cache.capacity())));
    return exit_accepted;
}

}  // namespace grader
