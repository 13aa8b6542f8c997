#include <fmt/core.h>

#include <limits>

#include "grader/cli/arguments.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"

namespace grader {

ExitCode prune_command(Arguments& arguments) {
    std::optional<Instant> cutoff;
    std::optional<std::int64_t> spared;
    bool dry_run = false;
    FilterOptions filters;
    StoreOptions store_options;
    arguments.parsed(
        "--older-than", "AGE", [&](const std::string& text) { cutoff = parse_time(text, "--older-than").start; },
        "Delete what was judged longer ago than this, such as 90d, or before a date");
    arguments.number("--keep", spared, 0, 1'000'000'000, "Spare the newest N of the results that match");
    arguments.declare(filters);
    arguments.flag("--dry-run", dry_run, "Count them, and delete nothing");
    arguments.declare(store_options);
    arguments.examples("  grader prune --older-than 90d\n  grader prune --keep 1000 --dry-run");
    const Invocation& invocation = arguments.parse("Delete old results from the store");

    if (!cutoff && !spared && filters.given().empty()) {
        throw InputError("usage", "say what to delete, as in --older-than 90d or --keep 1000; --keep 0 deletes all");
    }
    JobFilter filter = filters.filter();
    filter.current_only = false;
    if (cutoff) filter.before = std::min(*cutoff, filter.before.value_or(*cutoff));
    const auto keep = static_cast<std::size_t>(spared.value_or(0));
    const auto store = store_options.open_existing({.checked_bytes = std::numeric_limits<std::uint64_t>::max()});
    filter = store->with_full_ids(std::move(filter));
    const std::uint64_t results = dry_run ? store->prunable(filter, keep) : store->prune(filter, keep, invocation.stop);
    if (invocation.json) {
        print(fmt::format("{{\"schema\":{},\"dry_run\":{},\"pruned\":{}}}\n", json_schema_version, dry_run, results));
    } else {
        print(fmt::format("{} {} result{}.\n", dry_run ? "Would delete" : "Deleted", results, results == 1 ? "" : "s"));
    }
    return exit_accepted;
}

}  // namespace grader
