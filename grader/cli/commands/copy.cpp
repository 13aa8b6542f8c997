#include <fmt/core.h>

#include <limits>

#include "grader/base/text.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/codec/json.hpp"

namespace grader {
namespace {

class CopyCommand final : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override {
        return "Copy the whole store into another, such as PostgreSQL";
    }

    void declare(Arguments& arguments) override {
        arguments.operand("TARGET", target_, true, "A postgresql://... URL, or an SQLite file");
        store_.declare(arguments);
        arguments.examples(
            "  grader copy postgresql://judge@db.example.org/grader\n"
            "  grader copy --store term1.sqlite3 archive.sqlite3");
    }

    ExitCode run(const Invocation& invocation) override {
        if (target_.empty()) throw InputError("usage", "name the store to copy into");
        const auto source = store_.open_existing({.checked_bytes = std::numeric_limits<std::uint64_t>::max()});
        Store target(target_);
        StatusLine status;
        status.show("Copying " + source->name(), true);
        const CopyCounts counts = source->copy_to(target, invocation.stop);
        status.clear();
        if (invocation.json) {
            print(fmt::format("{{\"schema\":{},\"submissions\":{},\"already_there\":{},\"batches\":{}}}\n",
                              json_schema_version, counts.jobs, counts.already_there, counts.batches));
        } else {
            print(fmt::format(
                "Copied {} and {} batch{} into {}{}.\n", count_in_words(counts.jobs, "submission"), counts.batches,
                counts.batches == 1 ? "" : "es", printable_line(target.name()),
                counts.already_there == 0 ? "" : fmt::format(", which had {} already", counts.already_there)));
        }
        return exit_accepted;
    }

private:
    std::string target_;
    StoreOptions store_;
};

}  // namespace

std::unique_ptr<Subcommand> make_copy_command() {
    return std::make_unique<CopyCommand>();
}

}  // namespace grader
