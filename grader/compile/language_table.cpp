#include "grader/compile/language_table.hpp"

#include "grader/base/text.hpp"

namespace grader {
namespace {

Language gcc_row() {
    Language row;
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
    Language row = gcc_row();
    row.id = row.family = "c";
    row.name = "C";
    row.extensions = {".c"};
    row.convention = Convention::C;
    row.tools = {"gcc"};
    row.least_version = "8";
    row.package = "gcc";
    row.standard = {"-std=gnu17"};
    row.compile = split_words(
        "{tool} {standard} {flags} {shortcuts} -pipe -fmax-errors=20 -idirafter . -x c {sources} -o {built}/program "
        "-lm");
    row.self_test = "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }\n";
    return row;
}

Language cpp_row(const std::string& year, const std::string& least_version) {
    Language row = gcc_row();
    row.id = "cpp" + year;
    row.family = "cpp";
    row.name = "C++" + year;
    row.extensions = {".cpp", ".cc", ".cxx", ".c++"};
    row.convention = Convention::Cpp;
    row.tools = {"g++"};
    row.least_version = least_version;
    row.package = "g++";
    row.standard = {"-std=gnu++" + year};
    row.compile = split_words(
        "{tool} {standard} {flags} {shortcuts} -pipe -fmax-errors=20 -idirafter . -x c++ {sources} -o {built}/program");
    row.out_of_memory = {"instance of 'std::bad_alloc'"};
    row.self_test = "#include <cstdio>\nint main() { try { throw \"ok\"; } catch (const char* s) { std::puts(s); } }\n";
    return row;
}

Language any_cpp_row() {
    Language row = cpp_row("", "");
    row.dialects = {"cpp17", "cpp20", "cpp23"};
    return row;
}

/// Only the entry point must parse: a folder may hold scripts that are never imported.
constexpr const char* python_syntax_check = R"(import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec', dont_inherit=True)
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1))";

Language python_row() {
    return {
        .id = "python3",
        .family = "python3",
        .name = "Python 3",
        .extensions = {".py", ".py3"},
        .convention = Convention::Python,
        .tools = {"python3"},
        .locate = {"-c", "import sys; print(sys.executable)"},
        .least_version = "3.6",
        .package = "python3",
        .compile = {"{tool}", "-I", "-S", "-c", python_syntax_check, "{main}"},
        .run = split_words("{tool} -B -s {shortcuts} {flags} {source}/{main}"),
        .environment = split_words("PYTHONHASHSEED=0 PYTHONUTF8=1 PYTHONSAFEPATH={alone} OPENBLAS_NUM_THREADS=1"),
        .debug_environment = {"PYTHONFAULTHANDLER=1"},
        .out_of_memory = {"\nMemoryError", "._ArrayMemoryError"},
        .self_test = "import math\nprint('ok')\n",
    };
}

Language pypy_row() {
    Language row = python_row();
    row.id = row.family = row.package = "pypy3";
    row.name = "PyPy 3";
    row.tools = {"pypy3"};
    // Left alone, PyPy sizes its nursery from the processor's cache and its collections from the machine's memory.
    row.environment.insert(row.environment.end(),
                           {"PYPY_GC_NURSERY=4MB", "PYPY_GC_INCREMENT_STEP=1GB", "PYPY_GC_MAX_DELTA={young_mib}MB"});
    return row;
}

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
    return {
        .id = "java",
        .family = "java",
        .name = "Java",
        .extensions = {".java"},
        .convention = Convention::Java,
        .tools = {"javac"},
        .locate = {"-J-XshowSettings:properties", "-version"},
        .folders = {"conf", "release"},
        .version = jvm_compile("{bin}/java", "--version"),
        .least_version = "11",
        .package = "default-jdk-headless",
        .debug_flags = {"-g"},
        .compile = jvm_compile("{bin}/java",
                               "-m jdk.compiler/com.sun.tools.javac.Main -encoding UTF-8 -proc:none -Xmaxerrs 20 "
                               "-XDstringConcat=inline {flags} -d {built} {sources}"),
        .compile_time = std::chrono::seconds(60),
        .run = jvm_run("{bin}/java", "{built}"),
        .out_of_memory = {"java.lang.OutOfMemoryError", "Too small maximum heap"},
        .self_test = "class Main { public static void main(String[] a) { System.out.println(\"ok\"); } }\n",
    };
}

Language kotlin_row() {
    const std::string compiler = "-cp {prefix}/lib/kotlin-compiler.jar org.jetbrains.kotlin.cli.jvm.K2JVMCompiler ";
    Language row = java_row();
    row.id = row.family = "kotlin";
    row.name = "Kotlin";
    row.extensions = {".kt"};
    row.convention = Convention::Kotlin;
    row.tools = {"kotlinc"};
    row.locate = row.debug_flags = row.folders = {};
    row.runtime = "java";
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

Language javascript_row() {
    return {
        .id = "javascript",
        .family = "javascript",
        .name = "JavaScript",
        .extensions = {".js", ".mjs", ".cjs"},
        .convention = Convention::JavaScript,
        .tools = {"node", "nodejs"},
        .locate = {"-p", "process.execPath"},
        .least_version = "12",
        .package = "nodejs",
        .compile = split_words("{tool} --v8-pool-size=1 --check {main}"),
        .compile_environment = {"OPENSSL_CONF=/dev/null"},
        .run =
            split_words("{tool} --v8-pool-size=1 --max-old-space-size={heap_mib} --max-semi-space-size={nursery_mib} "
                        "--stack-size={stack_kib} {flags} {source}/{main}"),
        .environment = {"OPENSSL_CONF=/dev/null"},
        .out_of_memory = {"heap out of memory", "process out of memory", "Array buffer allocation failed",
                          "Fatal javascript OOM", "Fatal JavaScript out of memory"},
        .self_test = "console.log('ok');\n",
    };
}

Language rust_row() {
    return {
        .id = "rust",
        .family = "rust",
        .name = "Rust",
        .extensions = {".rs"},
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

Language go_row() {
    return {
        .id = "go",
        .family = "go",
        .name = "Go",
        .extensions = {".go"},
        .convention = Convention::Go,
        .tools = {"go"},
        .locate = {"env", "GOROOT"},
        .folders = {"src", "pkg", "VERSION", "go.env"},
        .version = {"{tool}", "version"},
        .least_version = "1.16",
        .package = "golang-go",
        .flags = {"-ldflags=-s -w"},
        .compile = split_words("{tool} build {flags} -o {built}/program {sources}"),
        .compile_environment =
            split_words("GOROOT={prefix} GOCACHE={scratch}/.go-cache GOPATH={scratch}/.go GOPROXY=off "
                        "GOTMPDIR={scratch}/.built GOTOOLCHAIN=local CGO_ENABLED=0 GOMAXPROCS=2"),
        .compile_time = std::chrono::seconds(120),
        .environment = {"GOMAXPROCS=2", "GOMEMLIMIT={heap_mib}MiB"},
        .out_of_memory = {"fatal error: runtime: out of memory", "fatal error: out of memory",
                          "fatal error: runtime: cannot allocate memory"},
        .self_test = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }\n",
    };
}

Language binary_row() {
    return {.id = "binary",
            .family = "binary",
            .name = "Native executable",
            .convention = Convention::Executable,
            .out_of_memory = {"instance of 'std::bad_alloc'", "memory allocation of ", "runtime: out of memory"}};
}

}  // namespace

std::vector<Language> built_in_languages() {
    return {c_row(),      any_cpp_row(), cpp_row("17", "7"), cpp_row("20", "10"), cpp_row("23", "11"),
            python_row(), pypy_row(),    java_row(),         javascript_row(),    rust_row(),
            go_row(),     kotlin_row(),  binary_row()};
}

}  // namespace grader
