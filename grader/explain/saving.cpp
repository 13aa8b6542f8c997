#include "grader/explain/saving.hpp"

#include <unistd.h>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"

namespace grader {

void check_folder_for_tests(const fs::path& folder) {
    std::error_code error;
    fs::path existing = fs::absolute(folder, error);
    while (existing.has_relative_path() && !fs::exists(existing, error)) existing = existing.parent_path();
    const auto refuse = [&](const char* reason) {
        return InputError("unwritable_output",
                          "cannot save in " + quote(folder.string()) + ": " + quote(existing.string()) + reason);
    };
    if (!fs::is_directory(existing, error)) throw refuse(" is not a folder");
    if (access(existing.c_str(), W_OK | X_OK) != 0) throw refuse(" may not be written to");
}

fs::path save_as_test(const Counterexample& example, const fs::path& folder) {
    const std::string name = "counterexample-" + sha256_hex(example.input).substr(0, 10);
    const auto write = [&](const char* extension, const std::string& content) {
        AtomicFile file(folder / (name + extension));
        file.write(content);
        file.commit();
    };
    make_directories(folder);
    write(".ans", example.expected);
    write(".in", example.input);
    return folder / (name + ".in");
}

}  // namespace grader
