// C and C++.

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/compile_job.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/cpp/leading_includes.hpp"
#include "grader/compile/cpp/precompiled_header.hpp"
#include "grader/compile/hints.hpp"
#include "grader/compile/installation.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

constexpr std::array gcc_hints = {
    MessageHint{"stdafx.h: No such|pch.h: No such",
                "stdafx.h and pch.h belong to a Visual Studio project: remove that #include."},
    MessageHint{"conio.h: No such|indows.h: No such|intrin.h: No such",
                "That header exists only on Windows: remove it, with calls such as getch() and Sleep()."},
    MessageHint{"'::main' must return 'int'", "Write int main(), not void main()."},
    MessageHint{"undefined reference to 'main'|undefined symbol: main", "The program has no main function."},
    MessageHint{"multiple definition of 'main'|duplicate symbol: main",
                "Several files have a main function. A folder is one program: judge each file by itself."},
    MessageHint{"relocation truncated|relocation overflow|relocation R_X86_64",
                "The global arrays take over 2 GiB together, which cannot be linked: make them smaller."},
    MessageHint{"'__int64'", "__int64 exists only in Microsoft's compiler: use long long."},
    MessageHint{"'gets' was not declared", "gets was removed from C++: use fgets or std::getline."},
    MessageHint{"error: reference to '|redeclared as different kind of",
                "One of your global names may also be a name in the standard library: rename yours."},
};

/// Whether a word outside all braces is a name in the C library. Most programs have none, and are spared the table
/// below, which adds a fifth to a quick compile. Errs towards true.
bool may_define_library_name(const Layout& layout) {
    for (const SourceFile& file : layout.files) {
        if (!layout.is_code(file) || file.path == "testlib.h") continue;
        const std::string bare = bare_code(file.content);
        int depth = 0;
        for (const std::string_view line : split(bare, '\n')) {
            const std::vector<std::string_view> tokens = tokens_of(line);
            if (tokens.size() > 1 && tokens[0] == "#" && tokens[1] == "include") continue;
            for (const std::string_view token : tokens) {
                depth += (token == "{" ? 1 : 0) - (token == "}" ? 1 : 0);
                if (token == "extern" || (depth <= 0 && token != "main" && is_letter(token[0]) &&
                                          dlsym(RTLD_DEFAULT, std::string(token).c_str()) != nullptr)) {
                    return true;
                }
            }
        }
        if (depth != 0) return true;
    }
    return false;
}

/// The program's own global names that the static libraries use too, by the table that the linker's --cref prints: a
/// name with the file that defines it, then an indented line for each file that uses it.
Words names_shared_with_libraries(std::string_view link_map) {
    Words names;
    std::string_view own;
    link_map.remove_prefix(std::min(link_map.rfind("Cross Reference Table"), link_map.size()));
    for (const std::string_view line : split(link_map, '\n')) {
        const bool of_library = line.ends_with(".o)");
        if (!line.starts_with(' ')) {
            const std::string_view name = line.substr(0, line.find(' '));
            const bool is_own = !of_library && name_of(line).starts_with("cc") && name != "main" && name[0] != '_';
            own = is_own && std::ranges::all_of(name, is_identifier_character) &&
                          trim(line.substr(name.size())).starts_with('/')
                      ? name
                      : "";
        } else if (of_library && !own.empty()) {
            names.emplace_back(std::exchange(own, ""));
        }
    }
    return names;
}

/// As the compiler does by default: with the system's own linker, and the shared libraries.
CompileOutcome compile_plainly(const CompileJob& job, const Words& more_flags, const fs::path& target) {
    Language plain = job.language;
    std::erase(plain.flags, "-static");
    plain.standard.insert(plain.standard.end(), more_flags.begin(), more_flags.end());
    return CompilerBox(job.pool, plain, job.toolchain, job.options.debugging, {}, job.stop)
        .build(job.layout, {}, target);
}

bool is_gcc_since(const Toolchain& toolchain, std::string_view version) {
    return !has_text(toolchain.tool.filename().native(), "clang") && !natural_less(toolchain.version, version);
}

std::string wrong_language_hint(const Code& code, const Evidence& evidence) {
    const auto marks = split("<iostream>|<bits/stdc++.h>|<vector>|<cstdio>|<algorithm>|using namespace|std::", '|');
    if (evidence.language.family != "c" ||
        std::ranges::none_of(marks, [&](auto mark) { return has_text(code.bare, mark); }))
        return "";
    return fmt::format("{} is C++ but was compiled as C: name it .cpp, or choose the language cpp.", code.path);
}

std::string microsoft_function_hint(const Code& code, const std::string& log) {
    for (const std::string_view name :
         split("scanf_s sscanf_s printf_s sprintf_s gets_s strcpy_s strcat_s freopen_s", ' ')) {
        if (!has_word(code.bare, name) || !has_text(log, name)) continue;
        return fmt::format("{} exists only in Microsoft's compiler: use {}, without the buffer sizes.", name,
                           name == "gets_s" ? "fgets" : name.substr(0, name.size() - 2));
    }
    return "";
}

std::string void_main_hint(const Code& code, const Evidence& evidence) {
    const std::vector<std::string_view> tokens = tokens_of(code.bare);
    const std::array<std::string_view, 3> declaration{"void", "main", "("};
    const auto found = std::search(tokens.begin(), tokens.end(), declaration.begin(), declaration.end());
    if (found == tokens.end() || evidence.failure == nullptr ||
        !has_text(evidence.failure->message, "exited with code"))
        return "";
    return fmt::format("{} declares main as void, which leaves the exit code to chance: write int main(void).",
                       code.place(static_cast<std::size_t>(found[0].data() - code.bare.data())));
}

/// Linked dynamically, only a function of the allocator takes the place of the C library's own.
std::string own_allocator_hint(const Code& code, const Evidence& evidence) {
    const std::vector<std::string_view> tokens = tokens_of(code.bare);
    for (std::size_t i = 2; evidence.report.verdict == Verdict::RTE && i + 1 < tokens.size(); ++i) {
        const bool typed = tokens[i - 1] == "void" || (tokens[i - 1] == "*" && tokens[i - 2] == "void");
        if (!typed || tokens[i + 1] != "(" || !has_word("malloc calloc realloc free", tokens[i])) continue;
        const std::size_t at = static_cast<std::size_t>(tokens[i].data() - code.bare.data());
        if (code.bare.find('{', at) > code.bare.find(';', at) || evidence.language.family != "c") continue;
        return fmt::format("{} defines {}, which replaces the C library's own function: rename it.", code.place(at),
                           tokens[i]);
    }
    return "";
}

class GccConvention : public Convention {
public:
    [[nodiscard]] bool has_byte_strings() const override { return true; }

    [[nodiscard]] Words imports(const SourceFile& file) const override {
        Words paths;
        for (const std::string_view line : split(file.content, '\n')) {
            const std::vector<std::string_view> pieces = split(line, '"');
            if (pieces.size() < 3 || join(split_words(pieces[0]), "") != "#include") continue;
            paths.push_back(path_in(folder_of(file.path), pieces[1]));
        }
        return paths;
    }

    [[nodiscard]] bool compiles(const SourceFile& file, const Language& language) const override {
        return language.has_extension(file.path) || lower_extension_of(file.path) == ".c";
    }

    /// The row's -x names the language, so any file name will do.
    void adapt_file(SourceFile& /*file*/, const Language& /*language*/, std::size_t /*number*/,
                    bool /*alone*/) const override {}

    /// A source file that another includes is not compiled a second time.
    void adapt_layout(Layout& layout) const override {
        Words left = layout.sources;
        for (const SourceFile& file : layout.files) {
            if (layout.sources.size() == 1) break;
            for (const std::string& path : imports(file)) std::erase(left, fs::path(path).lexically_normal().native());
        }
        if (!left.empty()) layout.sources = left;
        layout.main = layout.sources[0];
    }

    void adapt_flags(Language& language, const Toolchain& toolchain, const Layout& layout,
                     const BuildOptions& options) const override {
        // GCC 14 made errors of what older C does freely, such as calling a function that was never declared.
        if (language.family == "c" && is_gcc_since(toolchain, "14")) language.standard.emplace_back("-fpermissive");

        // testlib.h defines thousands of lines that a program never calls, and optimising them is most of its compile.
        // These flags cut that to under half; reading through testlib is as fast as before.
        if (!options.package_program || layout.sources.size() != 1 || layout.find("testlib.h") == nullptr) return;
        std::ranges::replace(language.flags, std::string("-O2"), std::string("-O1"));
        if (!may_alter_library(layout)) language.flags.emplace_back("-fwhole-program");
    }

    [[nodiscard]] CompileOutcome compile(const CompileJob& job, const fs::path& target) const override {
        CompileOutcome outcome = compile_quickly(job, target);
        // Linked statically, a global called `read` would take the place of the C library's function.
        const Words shared =
            names_shared_with_libraries(try_read_file(target / "built/link.map", 64 * MiB).value_or(""));
        remove_tree(target / "built/link.map");
        if (!shared.empty() || (!outcome.ok && has_text(outcome.log, "ld returned")))
            outcome = compile_plainly(job, {}, target);
        if (outcome.ok) return outcome;

        // Static data of over 2 GiB is for the memory limit to judge. GCC 15 takes C23 by default.
        const bool too_large = has_text(outcome.log, "relocation truncated to fit: R_X86_64");
        const bool may_be_c23 = job.language.id == "c" && is_gcc_since(job.toolchain, "15");
        if (!too_large && !may_be_c23) return outcome;
        CompileOutcome other = compile_plainly(job, {too_large ? "-mcmodel=medium" : "-std=gnu23"}, target);
        return other.ok ? other : outcome;
    }

    /// clang acts by the name that it was started under.
    [[nodiscard]] Installation installation_of(const fs::path& found, const Language& language) const override {
        Installation installation = Convention::installation_of(found, language);
        const fs::path alias = installation.tool.parent_path() / "clang++";
        if (found.filename().native().starts_with("clang++") && is_executable_file(alias)) installation.tool = alias;
        return installation;
    }

    void add_hints(const Evidence& evidence, Words& hints) const override {
        const bool compiled = evidence.report.verdict != Verdict::CE;
        for (const Code& code : evidence.files) {
            if (compiled)
                hints.insert(hints.end(), {void_main_hint(code, evidence), own_allocator_hint(code, evidence)});
            if (compiled || !evidence.blames(code)) continue;
            hints.insert(hints.end(),
                         {wrong_language_hint(code, evidence), microsoft_function_hint(code, evidence.messages)});
        }
        if (compiled || std::ranges::any_of(hints, [](const std::string& hint) { return !hint.empty(); })) return;
        if (has_text(evidence.messages, ": No such file") && has_text(evidence.messages, "#include \"")) {
            hints.emplace_back(
                "A header is taken along only from the judged file's folder or beneath it. If yours is elsewhere, "
                "judge a folder that holds both.");
        } else if (has_text(evidence.messages, "undefined reference to")) {
            hints.emplace_back("If that is defined in another source file, judge the folder that holds them all.");
        }
    }

private:
    static CompileOutcome compile_quickly(const CompileJob& job, const fs::path& target) {
        Words shortcuts = job.toolchain.linker_flags;
        if (!job.options.debugging) {
            if (!shortcuts.empty()) shortcuts.insert(shortcuts.end(), {"-s", "-Wl,--build-id=none"});
            if (std::ranges::count(job.language.flags, "-static") > 0 && may_define_library_name(job.layout))
                shortcuts.emplace_back("-Wl,--cref,-Map=.built/link.map");
        }
        if (job.language.family == "cpp" && job.takes_shortcuts()) {
            if (auto outcome = compile_with_precompiled_header(job, shortcuts, target)) return *outcome;
        }
        return job.open_box().build(job.layout, shortcuts, target);
    }
};

Language gcc_row(const std::string& compiler_proper) {
    static const GccConvention convention;
    Language row{.convention = &convention, .linkers = {"gold", "lld"}, .compile_hints = gcc_hints};
    row.sanitized = true;
    row.part_queries = {"-print-prog-name=" + compiler_proper, "-print-file-name=libc.a",
                        "-print-file-name=libstdc++.a"};
    row.version = {"{tool}", "-dumpfullversion", "-dumpversion"};
    row.flags = split_words("-O2 -static -DONLINE_JUDGE");
    row.debug_flags = split_words(
        "-O0 -g -no-pie -fno-pie -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all "
        "-D_GLIBCXX_ASSERTIONS -DONLINE_JUDGE");
    row.debug_environment = {
        "ASAN_OPTIONS=detect_leaks=0:symbolize=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:color="
        "never",
        "UBSAN_OPTIONS=print_stacktrace=1:symbolize=0:color=never"};
    return row;
}

Language c_row() {
    Language row = gcc_row("cc1");
    row.id = row.family = "c";
    row.name = "C";
    row.extensions = {".c"};
    row.tools = {"gcc"};
    row.least_version = "8";
    row.package = "gcc";
    row.standard = {"-std=gnu17"};
    row.compile = split_words(
        "{tool} {standard} -fmax-errors=20 {flags} {shortcuts} -pipe -idirafter . -x c {sources} -o {built}/program "
        "-lm");
    row.self_test = "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }\n";
    return row;
}

Language cpp_row(const std::string& year, const std::string& least_version) {
    Language row = gcc_row("cc1plus");
    row.id = "cpp" + year;
    row.family = "cpp";
    row.name = "C++" + year;
    row.extensions = {".cpp", ".cc", ".cxx", ".c++"};
    row.tools = {"g++"};
    row.least_version = least_version;
    row.package = "g++";
    row.standard = {"-std=gnu++" + year};
    row.compile = split_words(
        "{tool} {standard} -fmax-errors=20 {flags} {shortcuts} -pipe -idirafter . -x c++ {sources} -o {built}/program");
    row.out_of_memory = {"instance of 'std::bad_alloc'"};
    row.self_test = "#include <cstdio>\nint main() { try { throw \"ok\"; } catch (const char* s) { std::puts(s); } }\n";
    return row;
}

Language any_cpp_row() {
    Language row = cpp_row("", "");
    row.dialects = {"cpp17", "cpp20", "cpp23"};
    return row;
}

}  // namespace

std::vector<Language> c_languages() {
    return {c_row(), any_cpp_row(), cpp_row("17", "7"), cpp_row("20", "10"), cpp_row("23", "11")};
}

}  // namespace grader
