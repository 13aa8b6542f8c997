#include "grader/cli/store_options.hpp"

#include "grader/base/host.hpp"
#include "grader/base/log.hpp"

namespace grader {

void StoreOptions::declare(Arguments& arguments) {
    arguments.option("--store", "PATH|URL", given,
                     "Where results live: a file or postgresql://... (default: GRADER_STORE, or your own)");
}

std::string StoreOptions::location() const {
    return given.empty() ? environment_value("GRADER_STORE") : given;
}

std::unique_ptr<Store> StoreOptions::open(const StoreSettings& settings) const {
    return std::make_unique<Store>(location(), settings);
}

std::unique_ptr<Store> StoreOptions::open_existing(StoreSettings settings) const {
    settings.create = location().empty();
    return open(settings);
}

void StoreOptions::keep(Report& report, const Source& source) const {
    try {
        // Someone is waiting for the verdict. A file that the user named is left whole, to be moved about.
        open({.patience = std::chrono::seconds(5), .checked_bytes = MiB, .leave_log = location().empty()})
            ->record(report, source);
    } catch (const std::exception& error) {
        report.warnings.push_back(std::string("the result was not stored: ") + error.what());
        log::warn(report.warnings.back());
    }
}

}  // namespace grader
