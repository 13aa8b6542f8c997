// C and C++.

#include <fmt/core.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>

#include "grader/base/text.hpp"
#include "grader/mutate/driver.hpp"
#include "grader/mutate/syntax/syntax.hpp"

namespace grader::mutating {
namespace {

/// Forks before the program's own constructors and main. It includes no header and declares only reserved names, so
/// that it clashes with nothing in the program.
constexpr std::string_view c_driver = R"(
extern long __g_call(long, ...) __asm__("syscall");
extern int __g_fork(void) __asm__("fork");
static int __g_on[$SWITCHES], __g_steps;
static volatile struct __g_record { int line, stopped, hits[$LINES], time[$LINES]; } *__g_shared;
static __attribute__((noinline, optimize("O2"))) int __g_hit(int line) {
    __g_shared->line = line;
    __g_shared->hits[line] = __g_shared->hits[line] + 1;
    if (--__g_steps < 0) __g_shared->stopped = 1, __g_call($exit_group, 1L);
    return 1;
}
static void __g_move(long call, long file, volatile void* bytes, long size) {
    long done = 0, moved;
    for (; done < size; done += moved) {
        if ((moved = __g_call(call, file, (volatile char*)bytes + done, size - done)) <= 0) __g_call($exit_group, 0L);
    }
}
static __attribute__((constructor(101))) void __g_serve(void) {
    const long here = -100, create = 0102, both_ways = 3, shared = 0x21, own = 0x4022;
    char* buffer = (char*)__g_call($mmap, 0L, 64L << 20, both_ways, own, -1L, 0L);
    __g_shared = (struct __g_record*)__g_call($mmap, 0L, sizeof *__g_shared, both_ways, shared, -1L, 0L);
    __g_call($dup3, 0L, 100L, 0L), __g_call($dup3, 1L, 101L, 0L);
    __g_call($dup3, __g_call($openat, here, ".input", create, 0600L), 0L, 0L);
    __g_call($dup3, __g_call($openat, here, ".output", create, 0600L), 1L, 0L);
    __g_call($dup3, __g_call($openat, here, "/dev/null", 1L), 2L, 0L);
    for (;;) {
        int request[5], switches[64], reply[4], status = 0, i;
        long child, usage[18] = {0}, pause[2] = {0, 500000};
        __g_move($read, 100, request, sizeof request);
        __g_move($read, 100, switches, request[3]);
        __g_move($read, 100, buffer, request[4]);
        __g_call($ftruncate, 0L, (long)request[4]), __g_call($pwrite64, 0L, buffer, (long)request[4], 0L);
        __g_call($ftruncate, 1L, 0L), __g_call($lseek, 0L, 0L, 0L), __g_call($lseek, 1L, 0L, 0L);
        __builtin_memset((void*)__g_shared, 0, sizeof *__g_shared);
        if ((child = __g_fork()) == 0) {
            long timer[4] = {0, 0, request[1] / 1000, request[1] % 1000 * 1000L};
            for (i = 0; i < request[3] / 4; i += 2) __g_on[switches[i]] = switches[i + 1];
            __g_steps = request[0];
            __g_call($setitimer, 2L, timer, 0L);
            return;
        }
        for (i = 0; __g_call($wait4, child, &status, (long)request[2], usage) == 0; ++i) {
            __g_shared->time[__g_shared->line] = __g_shared->time[__g_shared->line] + 1;
            pause[1] = i < 10 ? 50000 : 500000;
            __g_call($nanosleep, pause, 0L);
        }
        reply[0] = __g_shared->stopped || (status & 127) == 27 ? 2 : status != 0;
        reply[1] = (int)((usage[0] + usage[2]) * 1000000 + usage[1] + usage[3]);
        reply[2] = (int)__g_call($pread64, 1L, buffer, $OUTPUTL, 0L);
        reply[3] = request[2] ? 8 * $LINES : 0;
        __g_move($write, 101, reply, sizeof reply);
        __g_move($write, 101, buffer, reply[2]);
        __g_move($write, 101, __g_shared->hits, reply[3]);
    }
}
)";

/// Just past the #include lines that start a file, so that they can still be precompiled, and before its own macros.
std::size_t past_leading_includes(std::string_view text) {
    const Tokens tokens = tokenize(text, *rules_for("c"));
    std::size_t place = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    int depth = 0;
    for (std::size_t at = 0; at + 2 < tokens.size() && tokens[at] == "#";) {
        const Token& directive = tokens[at + 1];
        depth += directive.among("if ifdef ifndef") ? 1 : directive == "endif" ? -1 : 0;
        do ++at;
        while (!tokens[at].starts_line);
        if (directive == "include" && depth == 0) place = tokens[at].begin;
    }
    return place;
}

std::string with_c_driver(std::string schema, const DriverSettings& settings) {
    const std::array<std::pair<std::string_view, std::size_t>, 16> numbers = {{{"$SWITCHES", settings.switches},
                                                                               {"$LINES", settings.lines},
                                                                               {"$OUTPUT", Driver::most_output},
                                                                               {"$exit_group", SYS_exit_group},
                                                                               {"$mmap", SYS_mmap},
                                                                               {"$dup3", SYS_dup3},
                                                                               {"$openat", SYS_openat},
                                                                               {"$read", SYS_read},
                                                                               {"$write", SYS_write},
                                                                               {"$ftruncate", SYS_ftruncate},
                                                                               {"$pwrite64", SYS_pwrite64},
                                                                               {"$pread64", SYS_pread64},
                                                                               {"$lseek", SYS_lseek},
                                                                               {"$setitimer", SYS_setitimer},
                                                                               {"$wait4", SYS_wait4},
                                                                               {"$nanosleep", SYS_nanosleep}}};
    std::string driver(c_driver);
    for (const auto& [name, number] : numbers) driver = replace_all(driver, name, std::to_string(number));
    const std::size_t place = past_leading_includes(schema);
    const auto lines = std::ranges::count(std::string_view(schema).substr(0, place), '\n');
    return schema.insert(place, fmt::format("{}#line {}\n", driver, lines + 1));
}

constexpr auto c_swaps = std::to_array<TokenSwap>({
    {"min", "max", 2},
    {"fmin", "fmax", 2},
    {"floor", "ceil", 2.4},
    {"floor", "round", 3},
    {"ceil", "round", 3},
    {"abs", "fabs", 2.6},
    {"abs", "llabs", 3.4},
    {"true", "false", 2},
    {"break", "continue", 2.4},
    {"tolower", "toupper", 2.4},
    {"islower", "isupper", 2.4},
    {"isalpha", "isalnum", 3},
    {"INT_MAX", "INT_MIN", 2.4},
    {"LLONG_MAX", "LLONG_MIN", 2.4},
    {"sin", "cos", 3},
    {"lower_bound", "upper_bound", 2},
    {"min_element", "max_element", 2},
    {"first", "second", 2.4},
    {"front", "back", 2.6},
    {"pop_front", "pop_back", 3.4},
    {"greater", "less", 2.6},
    {"stoi", "stoll", 3},
    {"find", "rfind", 4.8},
});

constexpr std::string_view abs_headers = "stdlib cstdlib cmath math stdc iostream algorithm";

constexpr auto c_wrappers = std::to_array<Wrapper>({
    {"(long long)@", Wrapper::Fits::Factor, 3.4},
    {"(double)@", Wrapper::Fits::Dividend, 2.8},
    {"abs(@)", Wrapper::Fits::Result, 3.2, abs_headers},
    {"-@", Wrapper::Fits::Result, 4.2},
    {"@ / 2", Wrapper::Fits::Result, 4.6},
    {"2 * @", Wrapper::Fits::Result, 4.6},
    {"abs(@)", Wrapper::Fits::Number, 4.8, abs_headers},
});

}  // namespace

LanguageRules c_rules() {
    return {
        .constant_globals = true,
        .keywords =
            "auto bool break case char const continue default do double else enum extern false float for goto if "
            "inline int "
            "long register return short signed sizeof static struct switch true typedef union unsigned void volatile "
            "while",
        .wide_integer = "long long",
        .exit = "return 0",
        .swaps = c_swaps,
        .wrappers = c_wrappers,
        // The macros keep a header that was precompiled with -O2 usable. A variable that is never set gets a value that
        // shows, the same in every run.
        .schema_flags = split_words("-O0 -D__OPTIMIZE__ -U__NO_INLINE__ -w -fmax-errors=0 -fno-diagnostics-show-caret "
                                    "-ftrack-macro-expansion=0 -ftrivial-auto-var-init=pattern -fwrapv"),
        .warning_flags = split_words(
            "-Wall -Wextra -Wno-unused -Wno-unused-result -Wunused-value -Wno-unused-parameter -Wno-sign-compare "
            "-Wno-char-subscripts -Wno-unknown-pragmas -Wno-comment -Wno-missing-field-initializers "
            "-fno-diagnostics-show-caret"),
        .most_mutations = 3000,
        .build_cost = 2.5,
        .probes = "__g_",
        .with_driver = with_c_driver,
    };
}

LanguageRules cpp_rules() {
    LanguageRules rules = c_rules();
    static const std::string keywords = std::string(rules.keywords) +
                                        " and catch class constexpr delete namespace new not nullptr operator or "
                                        "private public template this throw try typename using";
    rules.constant_globals = false;
    rules.keywords = keywords;
    rules.schema_flags.emplace_back("-fpermissive");
    rules.most_mutations = 2500;
    rules.build_cost = 4;
    return rules;
}

}  // namespace grader::mutating
