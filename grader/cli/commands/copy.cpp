#include <fmt/core.h>

#include <limits>

#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"

namespace grader {

ExitCode copy_command(Arguments& arguments) {
    std::string location;
    StoreOptions store;
    arguments.operand("TARGET", location, true, "A postgresql://... URL, or an SQLite file");
    arguments.declare(store);
    arguments.examples(
        "  grader copy postgresql://judge@db.example.org/grader\n"
        "  grader copy --store term1.sqlite3 archive.sqlite3");
    const Invocation& invocation = arguments.parse("Copy the whole store into another, such as PostgreSQL");

    if (location.empty()) throw InputError("usage", "name the store to copy into");
    const auto source = store.open_existing({.checked_bytes = std::numeric_limits<std::uint64_t>::max()});
    Store target(location);
    StatusLine status;
    status.show("Copying " + source->name(), true);
    const CopyCounts counts = source->copy_to(target, invocation.stop);
    status.clear();
    if (invocation.json) {
        print(fmt::format("{{\"schema\":{},\"submissions\":{},\"already_there\":{},\"batches\":{}}}\n",
                          json_schema_version, counts.jobs, counts.already_there, counts.batches));
    } else {
        print(
            fmt::format("Copied {} and {} batch{} into {}{}.\n", count_in_words(counts.jobs, "submission"),
                        counts.batches, counts.batches == 1 ? "" : "es", printable_line(target.name()),
                        counts.already_there == 0 ? "" : fmt::format(", which had {} already", counts.already_there)));
    }
    return exit_accepted;
}

}  // namespace grader
