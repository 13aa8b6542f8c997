// CPython and PyPy.

#include <array>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/mutate/driver.hpp"
#include "grader/mutate/syntax/syntax.hpp"

namespace grader::mutating {
namespace {

/// A worker process runs variants until one kills it or runs out of time; its parent then replies for it and forks
/// another. Forking for each variant would cost several times as much as the variant itself.
constexpr std::string_view python_driver = R"(import atexit, mmap, os, signal, struct, sys, time, types
LINES = $LINES
requests, replies = os.dup2(0, 100) or 100, os.dup2(1, 101) or 101
given, printed = (os.open(name, os.O_RDWR | os.O_CREAT) for name in ('.input', '.output'))
for file, standard in (given, 0), (printed, 1), (os.open(os.devnull, os.O_WRONLY), 2):
    os.dup2(file, standard)
for module in '$MODULES'.split():
    try:
        __import__(module)
    except BaseException:
        pass
memory = mmap.mmap(-1, 8 * LINES + 16)
record = memoryview(memory).cast('i')
BUSY, PROFILED, ALLOWED, LINE = range(2 * LINES, 2 * LINES + 4)


def read(size):
    data = bytearray()
    while len(data) < size:
        data += os.read(requests, size - len(data)) or os._exit(0)
    return bytes(data)


def reply(ending, microseconds):
    output = os.pread(printed, min(os.fstat(printed).st_size, $OUTPUT), 0)
    profile = memory[:8 * LINES] if record[PROFILED] else b''
    data = struct.pack('4i', ending, microseconds, len(output), len(profile)) + output + profile
    record[BUSY] = 0
    while data:
        data = data[os.write(replies, data):]


def tracer():
    clock = time.perf_counter
    last = clock()
    owed = 0.0

    def on_line(frame, event, argument):
        nonlocal last, owed
        if event == 'line':
            owed += (clock() - last) * 1e6
            record[LINES + record[LINE]] += int(owed)
            owed %= 1
            record[LINE] = line = min(frame.f_lineno or 0, LINES - 1)
            record[line] += 1
            last = clock()
        return on_line

    return lambda frame, event, argument: on_line if frame.f_code.co_filename == '<variant>' else None


def execute(code, profiled):
    module = sys.modules['__main__'] = types.ModuleType('__main__')
    module.__file__ = __file__
    sys.stdin = sys.__stdin__ = open(0, encoding='utf-8', closefd=False)
    sys.stdout = sys.__stdout__ = output = open(1, 'w', encoding='utf-8', closefd=False)
    sys.setrecursionlimit(1010)
    ending = 0
    try:
        try:
            if profiled:
                sys.settrace(tracer())
                if 'threading' in sys.modules:
                    sys.modules['threading'].settrace(tracer())
            exec(code, module.__dict__)
        except SystemExit as leaving:
            ending = int(leaving.code not in (None, 0))
        if 'threading' in sys.modules:
            for thread in sys.modules['threading'].enumerate()[1:]:
                thread.join()
            sys.modules['threading'].settrace(None)
        atexit._run_exitfuncs()
    except BaseException:
        ending = 1
    sys.settrace(None)
    atexit._clear()
    for stream in sys.stdout, output:
        try:
            stream.flush()
        except Exception:
            pass
    module.__dict__.clear()
    return ending


def work():
    last_source = code = None
    while True:
        steps, milliseconds, profiled, source_size, input_size = struct.unpack('5i', read(20))
        source, data = read(source_size), read(input_size)
        memory[:] = bytes(len(memory))
        record[BUSY], record[PROFILED], record[ALLOWED] = 1, profiled, 1000 * milliseconds
        for file, standard, content in (given, 0, data), (printed, 1, b''):
            os.ftruncate(file, len(content))
            os.pwrite(file, content, 0)
            os.lseek(file, 0, 0)
            os.dup2(file, standard)
        signal.setitimer(signal.ITIMER_PROF, 1)
        try:
            if source != last_source:
                code, last_source = compile(source.decode(), '<variant>', 'exec', dont_inherit=True), source
        except Exception:
            reply(1, 0)
            continue
        signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
        started = time.process_time()
        ending = execute(code, profiled)
        signal.setitimer(signal.ITIMER_PROF, 0)
        reply(ending, int((time.process_time() - started) * 1e6))


driver = sys.modules['__main__']
while True:
    if os.fork() == 0:
        try:
            work()
        finally:
            os._exit(1)
    status = os.wait()[1]
    if not record[BUSY]:
        break
    timed_out = status & 127 == signal.SIGPROF
    if timed_out:
        spent = sum(record[LINES + line] for line in range(LINES)) + sum(record[line] for line in range(LINES))
        record[LINES + record[LINE]] += max(record[ALLOWED] - spent, 0)
    reply(2 if timed_out else int(status != 0), record[ALLOWED] if timed_out else 0)
)";

/// The driver replaces the program, and imports its modules once for all variants.
std::string with_python_driver(std::string source, const DriverSettings& settings) {
    const Tokens tokens = tokenize(source, *rules_for("python3"));
    std::string modules;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (!tokens[at].starts_line || !tokens[at].among("import from")) continue;
        for (std::size_t name = at + 1; tokens[name].kind == Token::Kind::Name; name += 2) {
            if (!is_beyond_ascii(tokens[name].text)) modules += " " + std::string(tokens[name].text);
            if (tokens[name + 1] != ",") break;
        }
    }
    const std::string driver = replace_all(python_driver, "$LINES", std::to_string(settings.lines));
    return replace_all(replace_all(driver, "$OUTPUT", std::to_string(Driver::most_output)), "$MODULES", modules);
}

constexpr auto python_swaps = std::to_array<TokenSwap>({
    {"min", "max", 2},
    {"any", "all", 2},
    {"True", "False", 2},
    {"break", "continue", 2.4},
    {"/", "//", 1.6},
    {"/=", "//=", 1.6},
    {"^", "**", 2.4},
    {"*", "**", 3.4},
    {"is", "==", 3},
    {"floor", "ceil", 2.4},
    {"int", "float", 3},
    {"int", "round", 3.6},
    {"int", "str", 4.4},
    {"len", "sum", 3.8},
    {"max", "sum", 4.2},
    {"list", "set", 3.8},
    {"list", "sorted", 3.6},
    {"sorted", "reversed", 4},
    {"sort", "reverse", 4},
    {"bisect_left", "bisect_right", 2},
    {"bisect", "bisect_left", 3},
    {"find", "rfind", 2.6},
    {"index", "find", 3.2},
    {"lower", "upper", 2.6},
    {"islower", "isupper", 2.6},
    {"pop", "popleft", 2.6},
    {"append", "appendleft", 3.4},
    {"append", "extend", 3.4},
    {"keys", "values", 3},
    {"strip", "rstrip", 3.8},
    {"startswith", "endswith", 3},
    {"remove", "discard", 3.2},
    {"permutations", "combinations", 3.2},
    {"combinations", "combinations_with_replacement", 3.4},
    {"return", "yield", 4.6},
    {"pass", "continue", 3},
    {"pass", "break", 3.2},
});

constexpr auto python_wrappers = std::to_array<Wrapper>({
    {"*@", Wrapper::Fits::Result, 2.4},           {"int(@)", Wrapper::Fits::Result, 2.6},
    {"abs(@)", Wrapper::Fits::Result, 3.2},       {"sorted(@)", Wrapper::Fits::Result, 3.4},
    {"max(@, 0)", Wrapper::Fits::Result, 3.4},    {"@[::-1]", Wrapper::Fits::Result, 3.8},
    {"\"\".join(@)", Wrapper::Fits::Result, 3.6}, {"len(@)", Wrapper::Fits::Result, 4},
    {"@.strip()", Wrapper::Fits::Result, 3.8},    {"@[:]", Wrapper::Fits::Result, 3.8},
    {"@[1:]", Wrapper::Fits::Result, 4.2},        {"@[:-1]", Wrapper::Fits::Result, 4.2},
    {"set(@)", Wrapper::Fits::Result, 4.2},       {"list(@)", Wrapper::Fits::Result, 4.4},
    {"round(@)", Wrapper::Fits::Result, 4.4},     {"round(@, 2)", Wrapper::Fits::Result, 4.6},
    {"str(@)", Wrapper::Fits::Result, 4.6},       {"-@", Wrapper::Fits::Result, 4.6},
    {"@ // 2", Wrapper::Fits::Result, 4.6},       {"2 * @", Wrapper::Fits::Result, 4.6},
    {"[@]", Wrapper::Fits::Result, 4.8},          {"abs(@)", Wrapper::Fits::Number, 4.4},
    {"int(@)", Wrapper::Fits::Number, 4.6},       {"@ ** 2", Wrapper::Fits::Number, 4.8},
    {"2 * @", Wrapper::Fits::Number, 5.2},
});

}  // namespace

LanguageRules python_rules() {
    return {
        .indented = true,
        .keywords =
            "False None True and as assert break class continue def del elif else except finally for from global if "
            "import in is "
            "lambda nonlocal not or pass raise return try while with yield",
        .exit = "exit()",
        .swaps = python_swaps,
        .wrappers = python_wrappers,
        .most_mutations = 4000,
        .with_driver = with_python_driver,
    };
}

}  // namespace grader::mutating
