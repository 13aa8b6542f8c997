#pragma once

#include "grader/archive/zip_writer.hpp"
#include "grader/intake/intake.hpp"

/// For tests: a class's zip, made of paths and contents.
namespace grader {

using Uploads = std::vector<std::pair<std::string, std::string>>;
using Lines = std::vector<std::string>;

inline constexpr const char* program = "int main() {}";

inline IntakeOptions options_with(const std::string& problem = "", const std::string& pattern = "") {
    return {.problems = {"1103", "16918", "2026", "a", "two-sum", "boj/4242"},
            .families = {{".c", "c"}, {".cpp", "cpp"}, {".cc", "cpp"}, {".java", "java"}, {".py", "python"}},
            .problem = problem,
            .pattern = pattern};
}

inline std::string zip_of(const Uploads& files) {
    std::string bytes;
    ZipWriter zip([&](std::string_view piece) { bytes += piece; });
    for (const auto& [path, content] : files) zip.add(path, content);
    zip.finish();
    return bytes;
}

inline BatchManifest manifest_of(const Uploads& files, const IntakeOptions& options = options_with(),
                                 const std::string& name = "upload.zip") {
    return Intake(name, sealed_file(zip_of(files)), options, {}).manifest();
}

}  // namespace grader
