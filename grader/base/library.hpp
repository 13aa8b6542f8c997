#pragma once

/// Shared libraries that are loaded on first use, because linking them would slow every start of the program.
namespace grader {

/// Throws Error("missing_library"), which names the Debian `package`, if the library or the function is missing.
void* load_function(const char* library, const char* package, const char* function);

/// A function that the library's header declares, with its declared type.
#define GRADER_LOAD(library, package, function)                                                    \
    ([] {                                                                                          \
        static void* const loaded_function = ::grader::load_function(library, package, #function); \
        return reinterpret_cast<decltype(&::function)>(loaded_function);                           \
    }())

}  // namespace grader
