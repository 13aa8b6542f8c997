#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/cli/filter_options.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {
namespace {

class ExportCommand final : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Write stored results as JSON, CSV, HTML or JUnit"; }

    void declare(Arguments& arguments) override {
        filters_.declare(arguments);
        output_.declare(arguments);
        store_.declare(arguments);
        arguments.examples(
            "  grader export -o results.csv\n"
            "  grader export --problem 1103 --verdict WA,TLE --since 7d --format jsonl");
    }

    ExitCode run(const Invocation& invocation) override {
        const JobFilter filter = filters_.filter();
        const OutputFormat format = output_.format(invocation).value_or(OutputFormat::Json);
        const std::unique_ptr<Store> store = store_.open_existing();
        if (!filter.batch.empty() && !store->find_batch(filter.batch)) {
            throw InputError("batch_not_found", "the store has no batch " + quote(filter.batch));
        }
        Output output(output_.file);
        const std::unique_ptr<Exporter> exporter = make_exporter(format, output.sink());
        store->for_each_report(filter, [&](const std::string& report) {
            throw_if_stopped(invocation.stop);
            exporter->add(report);
        });
        exporter->finish();
        output.commit();
        return exit_accepted;
    }

private:
    FilterOptions filters_;
    OutputOptions output_;
    StoreOptions store_;
};

}  // namespace

std::unique_ptr<Subcommand> make_export_command() {
    return std::make_unique<ExportCommand>();
}

}  // namespace grader
