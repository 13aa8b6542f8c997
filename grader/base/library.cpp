#include "grader/base/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "grader/base/error.hpp"

namespace grader {

void* load_function(const char* library, const char* package, const char* function) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (void* address = handle == nullptr ? nullptr : dlsym(handle, function)) return address;
    throw Error("missing_library", fmt::format("this needs the package {}: {}", package, dlerror()));
}

}  // namespace grader
