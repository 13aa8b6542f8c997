// The languages that need nothing but their row.

#include <array>

#include "grader/base/text.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

using std::chrono::milliseconds;

constexpr std::array csharp_hints = {
    MessageHint{"CS8025|CS1525|CS1644|PriorityQueue",
                "Mono compiles C# 7 and the .NET Framework's library. Newer forms, such as top-level statements, and "
                "PriorityQueue are not there."},
};

Language csharp_row() {
    return {
        .id = "csharp",
        .name = "C#",
        .extensions = {".cs"},
        .tools = {"mcs"},
        .folders = {"/etc/mono", "etc/mono"},
        .least_version = "5",
        .package = "mono-mcs and libmono-system-numerics4.0-cil",
        .flags = {"-optimize+"},
        .debug_flags = {"-debug"},
        .compile = split_words("{tool} {flags} -langversion:latest -unsafe -warn:0 -codepage:utf8 -define:ONLINE_JUDGE "
                               "-r:System.Numerics -out:{built}/program.exe {sources}"),
        .compile_environment = {"MONO_DISABLE_SHARED_AREA=1", "MONO_GC_PARAMS=major=marksweep"},
        .run = split_words("{bin}/mono {built}/program.exe"),
        .environment = {"MONO_DISABLE_SHARED_AREA=1", "MONO_DEBUG=no-gdb-backtrace",
                        "MONO_GC_PARAMS=major=marksweep,soft-heap-limit={heap_mib}m"},
        .debug_environment = {"MONO_ENV_OPTIONS=--debug"},
        .out_of_memory = {"System.OutOfMemoryException"},
        .self_test = "class A { static void Main() { System.Console.WriteLine(\"ok\"); } }\n",
        .start_up = milliseconds(50),
        .compile_hints = csharp_hints,
    };
}

Language ruby_row() {
    return {
        .id = "ruby",
        .name = "Ruby",
        .extensions = {".rb"},
        .hash_comments = true,
        .often_a_helper = true,
        .tools = {"ruby"},
        .locate = {"-e", "puts RbConfig.ruby"},
        .folders = {"/usr/share/rubygems-integration"},
        .least_version = "2.5",
        .package = "ruby",
        .compile = {"{tool}", "--disable-gems", "-W0", "-e", "RubyVM::InstructionSequence.compile_file(ARGV[0])",
                    "{main}"},
        .run = split_words("{tool} -W0 {flags} {source}/{main}"),
        .environment = {"RUBY_THREAD_VM_STACK_SIZE={stack_bytes}"},
        .out_of_memory = {"(NoMemoryError)"},
        .self_test = "require 'set'\nputs 'ok'\n",
        .start_up = milliseconds(50),
    };
}

/// PHP by itself prints warnings on standard output, and stops at 128 MiB.
Language php_row() {
    return {
        .id = "php",
        .name = "PHP",
        .extensions = {".php"},
        .often_a_helper = true,
        .tools = {"php"},
        .folders = {"/etc/php"},
        .least_version = "7",
        .package = "php-cli",
        .standard = split_words("-d display_errors=stderr -d log_errors=0 -d memory_limit=-1 -d short_open_tag=1"),
        .compile = split_words("{tool} {standard} -l {main}"),
        .run = split_words("{tool} {standard} {flags} {source}/{main}"),
        .out_of_memory = {"Fatal error: Out of memory"},
        .self_test = "<?php echo 'ok';\n",
        .start_up = milliseconds(10),
    };
}

Language haskell_row() {
    return {
        .id = "haskell",
        .name = "Haskell",
        .extensions = {".hs"},
        .needs_plain_name = true,
        .tools = {"ghc"},
        .folders = {"/var/lib/ghc"},
        .least_version = "8",
        .package = "ghc",
        .flags = split_words("-O2"),
        .compile = split_words("{tool} {flags} -v0 -w -outputdir .objects -optl-s -o {built}/program {main}"),
        .compile_time = std::chrono::seconds(60),
        .out_of_memory = {": out of memory", ": Heap exhausted", "Unable to commit"},
        .self_test = "main = putStrLn \"ok\"\n",
        .start_up = milliseconds(10),
    };
}

Language pascal_row() {
    return {
        .id = "pascal",
        .name = "Pascal",
        .extensions = {".pas", ".dpr", ".pp"},
        .needs_plain_name = true,
        .tools = {"fpc"},
        .folders = {"/etc/fpc.cfg"},
        .version = {"{tool}", "-iV"},
        .least_version = "3",
        .package = "fp-compiler",
        .flags = split_words("-O2 -XS"),
        .debug_flags = split_words("-gl -Cr -Co"),
        .compile = split_words("{tool} {flags} -l- -v0 -Sg -dONLINE_JUDGE -FU. -o{built}/program {main}"),
        .out_of_memory = {"Runtime error 203 ", "EOutOfMemory"},
        .self_test = "begin writeln('ok') end.\n",
    };
}

/// The check ends the interpreter before it would run the file.
Language lua_row() {
    return {
        .id = "lua",
        .name = "Lua",
        .extensions = {".lua"},
        .often_a_helper = true,
        .tools = {"lua5.4", "lua5.3", "lua"},
        .version = {"{tool}", "-v"},
        .least_version = "5.3",
        .package = "lua5.4",
        .compile = {"{tool}", "-e",
                    "local ok, fault = loadfile(arg[0])\nio.stderr:write(fault or '') os.exit(ok ~= nil)", "{main}"},
        .run = split_words("{tool} {flags} {source}/{main}"),
        .environment = {"LUA_PATH={source}/?.lua;;"},
        .out_of_memory = {": not enough memory"},
        .self_test = "print('ok')\n",
        .start_up = milliseconds(2),
    };
}

Language perl_row() {
    return {
        .id = "perl",
        .name = "Perl",
        .extensions = {".pl", ".pm"},
        .hash_comments = true,
        .often_a_helper = true,
        .tools = {"perl"},
        .locate = {"-e", "print $^X"},
        .folders = {"/usr/share/perl5"},
        .version = {"{tool}", "-e", "printf '%vd', $^V"},
        .least_version = "5.20",
        .package = "perl",
        .compile = split_words("{tool} -I. -c {main}"),
        .run = split_words("{tool} -I{source} {flags} {source}/{main}"),
        .environment = {"PERL_HASH_SEED=0"},
        .out_of_memory = {"\nOut of memory"},
        .self_test = "use strict;\nprint 'ok';\n",
        .start_up = milliseconds(2),
    };
}

Language bash_row() {
    return {
        .id = "bash",
        .name = "Bash",
        .extensions = {".sh", ".bash"},
        .hash_comments = true,
        .often_a_helper = true,
        .tools = {"bash"},
        .least_version = "4",
        .package = "bash",
        .compile = split_words("{tool} -O extglob -n {main}"),
        .run = split_words("{tool} {flags} {source}/{main}"),
        .out_of_memory = {"alloc: cannot allocate"},
        .self_test = "echo ok\n",
        .start_up = milliseconds(2),
    };
}

}  // namespace

std::vector<Language> plain_languages() {
    std::vector rows{csharp_row(), ruby_row(), php_row(),  haskell_row(),
                     pascal_row(), lua_row(),  perl_row(), bash_row()};
    for (Language& row : rows) row.family = row.id;
    return rows;
}

}  // namespace grader
