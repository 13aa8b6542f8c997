#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <string>

#include "grader/base/library.hpp"

namespace grader {

/// As in LIBARCHIVE(archive_read_new)().
#define LIBARCHIVE(function) GRADER_LOAD("libarchive.so.13", "libarchive13", function)

std::string libarchive_error(archive* handle);

/// libarchive converts names to and from the locale's encoding. While this lives, that is UTF-8 on this thread.
class Utf8Locale {
public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

private:
    locale_t previous_;
};

}  // namespace grader
