#include "grader/cli/store_options.hpp"

#include "grader/base/host.hpp"
#include "grader/service/local_service.hpp"

namespace grader {

void StoreOptions::declare(Arguments& arguments) {
    arguments.option("--store", "PATH|URL", given,
                     "Where results live: a file or postgresql://... (default: GRADER_STORE, or your own)");
}

std::string StoreOptions::location() const {
    return given.empty() ? environment_value("GRADER_STORE") : given;
}

std::unique_ptr<Store> StoreOptions::open_existing(StoreSettings settings) const {
    settings.create = location().empty();
    return std::make_unique<Store>(location(), settings);
}

void StoreOptions::keep(Report& report, const Source& source) const {
    keep_result(location(), report, source);
}

}  // namespace grader
