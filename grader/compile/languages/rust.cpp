#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

class RustConvention : public Convention {
public:
    [[nodiscard]] Words imports(const SourceFile& file) const override {
        const std::string bare = bare_code(file.content);
        const std::vector<std::string_view> tokens = tokens_of(bare);
        const std::string_view folder = folder_of(file.path);
        Words paths;
        for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
            if (tokens[i] != "mod" || tokens[i + 2] != ";") continue;
            for (const std::string& place : {std::string(folder), path_in(folder, stem_of(file.path))}) {
                for (const char* ending : {".rs", "/mod.rs"}) paths.push_back(path_in(place, tokens[i + 1]) + ending);
            }
        }
        return paths;
    }

    [[nodiscard]] std::optional<Crash> read_crash(std::string_view errors) const override {
        if (has_text(errors, "has overflowed its stack")) return crash_of_kind("stack_overflow", "");
        if (has_text(errors, "memory allocation of ")) return crash_of_kind("out_of_memory", "");
        const std::size_t at = errors.find(" panicked at ");
        if (at == std::string_view::npos) return std::nullopt;
        const std::string_view panic = errors.substr(at);
        // Before Rust 1.73 the message came first, in quotes.
        const std::string_view message =
            panic.starts_with(" panicked at '") ? text_after(panic, "'", "', ") : text_after(panic, "\n");
        return crash_of_exception(message, places_in(panic), false);
    }
};

}  // namespace

Language rust_language() {
    static const RustConvention convention;
    return {
        .id = "rust",
        .family = "rust",
        .name = "Rust",
        .extensions = {".rs"},
        .convention = &convention,
        .tools = {"rustc"},
        .locate = {"--print", "sysroot"},
        .least_version = "1.56",
        .package = "rustc",
        .standard = {"--edition=2021"},
        .flags = split_words("-O -C target-feature=+crt-static -C link-arg=-Wl,-S"),
        .debug_flags = split_words("-g -C debug-assertions=on"),
        .compile = split_words("{tool} {standard} {flags} -C linker=gcc -C codegen-units=1 --crate-name main "
                               "-A warnings -o {built}/program {main}"),
        .compile_time = std::chrono::seconds(60),
        .environment = {"RUST_MIN_STACK={stack_bytes}"},
        .debug_environment = {"RUST_BACKTRACE=1"},
        .out_of_memory = {"memory allocation of "},
        .self_test = "fn main() { println!(\"ok\"); }\n",
    };
}

}  // namespace grader
