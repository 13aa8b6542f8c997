#include <fmt/core.h>

#include <limits>

#include "grader/cli/command.hpp"
#include "grader/cli/filter_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"

namespace grader {
namespace {

class PruneCommand final : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Delete old results from the store"; }

    void declare(Arguments& arguments) override {
        arguments.parsed(
            "--older-than", "AGE",
            [this](const std::string& text) { cutoff_ = parse_time(text, "--older-than").start; },
            "Delete what was judged longer ago than this, such as 90d, or before a date");
        arguments.number("--keep", keep_, 0, 1'000'000'000, "Spare the newest N of the results that match");
        filters_.declare(arguments);
        arguments.flag("--dry-run", dry_run_, "Count them, and delete nothing");
        store_.declare(arguments);
        arguments.examples("  grader prune --older-than 90d\n  grader prune --keep 1000 --dry-run");
    }

    ExitCode run(const Invocation& invocation) override {
        if (!cutoff_ && !keep_ && filters_.given().empty()) {
            throw InputError("usage",
                             "say what to delete, as in --older-than 90d or --keep 1000; --keep 0 deletes all");
        }
        JobFilter filter = filters_.filter();
        filter.current_only = false;
        if (cutoff_) filter.before = std::min(*cutoff_, filter.before.value_or(*cutoff_));
        const auto keep = static_cast<std::size_t>(keep_.value_or(0));
        const auto store = store_.open_existing({.checked_bytes = std::numeric_limits<std::uint64_t>::max()});
        const std::uint64_t results =
            dry_run_ ? store->prunable(filter, keep) : store->prune(filter, keep, invocation.stop);
        if (invocation.json) {
            print(fmt::format("{{\"schema\":{},\"dry_run\":{},\"pruned\":{}}}\n", json_schema_version, dry_run_,
                              results));
        } else {
            print(fmt::format("{} {} result{}.\n", dry_run_ ? "Would delete" : "Deleted", results,
                              results == 1 ? "" : "s"));
        }
        return exit_accepted;
    }

private:
    std::optional<Instant> cutoff_;
    std::optional<std::int64_t> keep_;
    bool dry_run_ = false;
    FilterOptions filters_;
    StoreOptions store_;
};

}  // namespace

std::unique_ptr<Subcommand> make_prune_command() {
    return std::make_unique<PruneCommand>();
}

}  // namespace grader
