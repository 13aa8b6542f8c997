#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <string>

/// This folder's access to libarchive. Linking it and its own libraries would slow every start of the program, so it is
/// loaded when the first archive is opened.
namespace grader {

/// Throws Error if the library or the function is missing.
void* find_libarchive_function(const char* name);

/// A function of libarchive with its declared type, as in LIBARCHIVE(archive_read_new)().
#define LIBARCHIVE(name) reinterpret_cast<decltype(&::name)>(::grader::find_libarchive_function(#name))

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
