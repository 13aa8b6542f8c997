#include "grader/store/libpq.hpp"

#include <dlfcn.h>

#include "grader/base/error.hpp"

namespace grader::sql {
namespace {

void* required_from_libpq(void* found) {
    if (found != nullptr) return found;
    throw Error("store_failed", std::string("a PostgreSQL store needs the package libpq5: ") + dlerror());
}

Libpq load_libpq() {
    void* library = required_from_libpq(dlopen("libpq.so.5", RTLD_LAZY | RTLD_LOCAL));
    Libpq functions{};
#define GRADER_LIBPQ_LOAD(name) \
    functions.name = reinterpret_cast<decltype(functions.name)>(required_from_libpq(dlsym(library, #name)));
    GRADER_LIBPQ_FUNCTIONS(GRADER_LIBPQ_LOAD)
#undef GRADER_LIBPQ_LOAD
    return functions;
}

}  // namespace

const Libpq& libpq() {
    static const Libpq functions = load_libpq();
    return functions;
}

}  // namespace grader::sql
