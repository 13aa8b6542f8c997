#include "grader/archive/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader {

void* find_libarchive_function(const char* name) {
    static_assert(ARCHIVE_VERSION_NUMBER / 1000000 == 3, "the file name below is that of libarchive 3");
    static void* const library = dlopen("libarchive.so.13", RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) throw Error("missing_library", "cannot load libarchive.so.13: install libarchive");
    void* function = dlsym(library, name);
    if (function == nullptr) throw Error("missing_library", fmt::format("libarchive is too old: it lacks {}", name));
    return function;
}

std::string libarchive_error(archive* handle) {
    const char* message = LIBARCHIVE(archive_error_string)(handle);
    return message != nullptr ? printable_line(shorten(trim(message), 200)) : "damaged data";
}

Utf8Locale::Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
}

Utf8Locale::~Utf8Locale() {
    uselocale(previous_);
}

}  // namespace grader
