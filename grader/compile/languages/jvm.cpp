// Java and Kotlin.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/class_file.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/compile_job.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/hints.hpp"
#include "grader/compile/installation.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

constexpr std::array java_run_hints = {
    MessageHint{"java.util.NoSuchElementException",
                "The program may have read past the end of the input, or made more than one Scanner on System.in."},
    MessageHint{"Main method not found|Main method is not static",
                "Before JDK 25, main must be public static void main(String[] args)."},
};

constexpr const char* java_sample = R"(import java.io.*;
import java.util.*;
public class Main {
    static class Item implements Comparable<Item> { public int compareTo(Item other) { return 0; } }
    public static void main(String[] args) throws IOException {
        List<int[]> rows = new ArrayList<>();
        rows.add(new int[] {Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine())});
        rows.sort((a, b) -> a[0] - b[0]);
        for (int[] row : rows) switch (row[0]) { case 1: System.out.println("row " + row[0]); }
    }
}
)";

constexpr const char* kotlin_sample = R"(data class Cell(val row: Int, val column: Int)
fun main() {
    val (rows, columns) = readLine()!!.split(" ").map { it.toInt() }
    val queue = ArrayDeque<Cell>()
    val seen = Array(rows) { BooleanArray(columns) }
    for (row in 0 until rows) if (!seen[row][0]) queue.add(Cell(row, 0))
    while (queue.isNotEmpty()) println("at ${queue.removeFirst()}")
}
)";

/// What a Java file declares outside all braces.
struct TopLevel {
    std::string public_type;
    bool has_main = false;  ///< Then it is a compact source file, whose class is named after the file.
};

TopLevel top_level_of(const std::string& code) {
    const std::string bare = bare_code(code);
    const std::vector<std::string_view> tokens = tokens_of(bare);
    TopLevel top;
    int depth = 0;
    bool is_public = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        const std::string_view next = tokens[i + 1];
        depth += (token == "{" || token == "(" ? 1 : 0) - (token == "}" || token == ")" ? 1 : 0);
        if (depth != 0) continue;
        top.has_main = top.has_main || (token == "void" && next == "main");
        is_public = is_public || token == "public";
        const bool declares_type = token == "class" || token == "interface" || token == "enum" || token == "record";
        if (is_public && declares_type && top.public_type.empty() && is_identifier_character(next[0]) &&
            next.size() < 240) {
            top.public_type = next;
        }
    }
    return top;
}

/// How far into the sources a class is declared.
std::size_t place_of_class(const std::string& name, const Layout& layout) {
    std::size_t before = 0;
    for (const std::string& path : layout.sources) {
        const std::string bare = bare_code(layout.find(path)->content);
        const std::vector<std::string_view> tokens = tokens_of(bare);
        const std::array<std::string_view, 2> declaration{"class", name};
        const auto found = std::search(tokens.begin(), tokens.end(), declaration.begin(), declaration.end());
        before += static_cast<std::size_t>(found - tokens.begin());
        if (found != tokens.end()) break;
    }
    return before;
}

class JvmConvention : public Convention {
public:
    JvmConvention(const char* sample, const char* no_main) : sample_(sample), no_main_(no_main) {}

    /// The compiler starts faster from an archive of its own classes, made by compiling a sample of ours.
    [[nodiscard]] CompileOutcome compile(const CompileJob& job, const fs::path& target) const override {
        if (!job.takes_shortcuts()) return Convention::compile(job, target);
        const auto make = [&](const fs::path& folder) {
            CompilerBox compiler = job.open_box();
            return compiler.builds_sample(sample_, {"-XX:ArchiveClassesAtExit=classes.jsa", "-Xlog:disable"}) &&
                   compiler.box().collect("classes.jsa", folder / "classes.jsa");
        };
        const auto archive = job.prebuilt(Hasher("class archive 1"), job.options.sources_to_come >= 8 ? 0 : 2, make);
        if (!archive) return Convention::compile(job, target);
        CompilerBox compiler = job.open_box({{"archive", archive->path()}});
        const fs::path file = compiler.box().path_of("archive") / "classes.jsa";
        return compiler.build(job.layout, {"-XX:SharedArchiveFile=" + file.string(), "-Xlog:disable"}, target);
    }

    /// Among classes with a main method: the entry point, Main, one named like its file, or the first, as `java FILE`.
    void choose_start(const Layout& layout, const fs::path& built, CompileOutcome& outcome) const override {
        using Merit = std::tuple<bool, int, bool, bool, bool, std::ptrdiff_t, std::string>;
        std::set<Merit, std::greater<>> classes;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(built)) {
            if (entry.path().extension() != ".class") continue;
            const int rank = main_method_rank(try_read_file(entry.path(), 64 * MiB).value_or(""));
            if (rank == 0) continue;
            const std::string simple = entry.path().stem();
            const std::string name =
                replace_all(entry.path().lexically_relative(built).replace_extension().native(), "/", ".");
            const auto names_it = [&](const std::string& path) { return stem_of(path) == simple; };
            classes.emplace(name == layout.entry_point || simple == layout.entry_point || names_it(layout.entry_point),
                            rank, simple == "Main" || simple == "MainKt", std::ranges::any_of(layout.sources, names_it),
                            !has_text(simple, "$"),
                            classes.size() < 32 ? -std::ptrdiff_t(place_of_class(simple, layout)) : 0, name);
        }
        if (classes.empty()) return outcome.fail(no_main_);
        const auto& [chosen, rank, called_main, like_file, outer, place, name] = *classes.begin();
        outcome.main_class = name;
        if (classes.size() == 1 || chosen || called_main) return;
        outcome.warnings.push_back(
            fmt::format("{} and {} both have a main method, and {} was assumed to be the program; if that is wrong, "
                        "call the right class Main",
                        name, std::get<std::string>(*std::next(classes.begin())), name));
    }

    [[nodiscard]] std::optional<Crash> read_crash(std::string_view errors) const override {
        const std::string_view trace = from_last(errors, "Exception in thread \"");
        if (trace.empty()) return std::nullopt;
        const std::string_view cause = from_last(trace, "\nCaused by: ");
        if (!cause.empty()) return crash_of_exception(text_after(cause, ": "), places_in(cause));
        return crash_of_exception(text_after(trace, "\" "), places_in(trace));
    }

private:
    const char* sample_;
    const char* no_main_;
};

class JavaConvention : public JvmConvention {
public:
    JavaConvention()
        : JvmConvention(java_sample, "error: no class has a method public static void main(String[] args)") {}

    /// javac looks for any class that a file uses and does not declare.
    [[nodiscard]] Words imports(const SourceFile& file) const override {
        const std::string bare = bare_code(file.content);
        std::set<std::string_view> used;
        std::set<std::string_view> declared;
        std::string_view last;
        for (const std::string_view token : tokens_of(bare)) {
            const bool declares = last == "class" || last == "interface" || last == "enum" || last == "record";
            if (is_identifier_character(token[0])) (declares || last == "." ? declared : used).insert(token);
            last = token;
        }
        Words paths;
        for (const std::string_view name : used) {
            if (!declared.contains(name)) paths.push_back(std::string(name) + ".java");
        }
        return paths;
    }

    /// Learners name solutions after their topics, as in Stack.java.
    [[nodiscard]] bool is_module(const SourceFile& file) const override {
        return !has_word(bare_code(file.content), "main") && has_word(file.content, stem_of(file.path));
    }

    /// javac wants a file to be named after its public type, and a compact source file to be named like a class.
    void adapt_file(SourceFile& file, const Language& language, std::size_t number, bool alone) const override {
        Convention::adapt_file(file, language, number, alone);
        const TopLevel top = top_level_of(file.content);
        const std::string name = !top.has_main                    ? top.public_type
                                 : has_word(file.content, "Main") ? fmt::format("Main${}", number)
                                                                  : "Main";
        if (!name.empty() && stem_of(file.path) != name) file.path = fmt::format(".renamed/{}/{}.java", number, name);
    }

    void add_hints(const Evidence& evidence, Words& hints) const override {
        const auto is_compact = [](const Code& code) { return top_level_of(code.text).has_main; };
        if (evidence.report.verdict != Verdict::CE || std::ranges::none_of(evidence.files, is_compact)) return;
        if (natural_less(evidence.report.compile->toolchain, "javac 25"))
            hints.emplace_back(
                "A main method outside any class needs JDK 25 or later: install that, or put it in a class.");
    }
};

class KotlinConvention : public JvmConvention {
public:
    KotlinConvention() : JvmConvention(kotlin_sample, "error: no file has a function main()") {}

    /// conda and Homebrew put a script on PATH that starts the real one.
    [[nodiscard]] Installation installation_of(const fs::path& found, const Language& language) const override {
        const fs::path prefix = without_links(found).parent_path().parent_path();
        for (const char* inner : {"libexec/kotlin/bin/kotlinc", "libexec/bin/kotlinc"}) {
            if (is_executable_file(prefix / inner)) return {prefix / inner, paths_needed_by(prefix / inner, language)};
        }
        return Convention::installation_of(found, language);
    }
};

/// The JVM would size its heap and its thread pools from the machine, and write a file under /tmp.
constexpr std::string_view jvm_options = " -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xshare:auto ";

/// The heap starts at the size that fits under the limit, so garbage is collected there, and grows only as far as live
/// data needs. Its old generation alone can reach the limit, so that resident memory decides.
Words jvm_run(const std::string& java, const std::string& class_path) {
    return split_words(java + std::string(jvm_options) +
                       "-Xms{first_heap_mib}m -Xmx{last_heap_mib}m -Xmn{young_mib}m -XX:MinHeapFreeRatio=3 "
                       "-Xss{stack_kib}k -Dfile.encoding=UTF-8 "
                       "-DONLINE_JUDGE=true -Djava.io.tmpdir={scratch} -XX:-OmitStackTraceInFastThrow -cp " +
                       class_path + " {class}");
}

Words jvm_compile(const std::string& java, const std::string& arguments) {
    return split_words(java + std::string(jvm_options) +
                       "-XX:TieredStopAtLevel=1 -Xms256m -Xmx1400m -Xss64m -Dfile.encoding=UTF-8 "
                       "-Djava.io.tmpdir={scratch} {shortcuts} " +
                       arguments);
}

Language java_row() {
    static const JavaConvention convention;
    return {
        .id = "java",
        .family = "java",
        .name = "Java",
        .extensions = {".java"},
        .convention = &convention,
        .tools = {"javac"},
        .locate = {"-J-XshowSettings:properties", "-version"},
        .folders = {"conf", "release"},
        .version = jvm_compile("{bin}/java", "--version"),
        .least_version = "11",
        .package = "default-jdk-headless",
        .parts = {"lib/modules"},
        .debug_flags = {"-g"},
        .compile = jvm_compile("{bin}/java",
                               "-m jdk.compiler/com.sun.tools.javac.Main -encoding UTF-8 -proc:none -Xmaxerrs 20 "
                               "-XDstringConcat=inline {flags} -d {built} {sources}"),
        .compile_time = std::chrono::seconds(60),
        .run = jvm_run("{bin}/java", "{built}"),
        .out_of_memory = {"java.lang.OutOfMemoryError", "Too small maximum heap"},
        .self_test = "class Main { public static void main(String[] a) { System.out.println(\"ok\"); } }\n",
        .start_up = std::chrono::milliseconds(50),
        .run_hints = java_run_hints,
    };
}

Language kotlin_row() {
    static const KotlinConvention convention;
    const std::string compiler = "-cp {prefix}/lib/kotlin-compiler.jar org.jetbrains.kotlin.cli.jvm.K2JVMCompiler ";
    Language row = java_row();
    row.id = row.family = "kotlin";
    row.name = "Kotlin";
    row.extensions = {".kt"};
    row.convention = &convention;
    row.tools = {"kotlinc"};
    row.locate = row.debug_flags = row.folders = {};
    row.runtime = "java";
    row.parts = {"lib/kotlin-compiler.jar"};
    row.version = jvm_compile("{runtime}/java", compiler + "-kotlin-home {prefix} -version");
    row.least_version = "1.6";
    row.package = "kotlin (from kotlinlang.org or conda-forge)";
    row.compile =
        jvm_compile("{runtime}/java", compiler + "-kotlin-home {prefix} -nowarn {flags} -d {built} {sources}");
    row.compile_time = std::chrono::seconds(120);
    row.run = jvm_run("{runtime}/java",
                      "{built}:{prefix}/lib/kotlin-stdlib.jar:{prefix}/lib/kotlin-stdlib-jdk7.jar:"
                      "{prefix}/lib/kotlin-stdlib-jdk8.jar");
    row.self_test = "fun main() { println(\"ok\") }\n";
    return row;
}

}  // namespace

std::vector<Language> jvm_languages() {
    return {java_row(), kotlin_row()};
}

}  // namespace grader
