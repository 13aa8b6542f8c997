#include "grader/archive/library.hpp"

#include "grader/base/text.hpp"

namespace grader {

static_assert(ARCHIVE_VERSION_NUMBER / 1000000 == 3, "LIBARCHIVE names the file of libarchive 3");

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
