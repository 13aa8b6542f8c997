// CPython and PyPy.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/encoding.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/compile_job.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/hints.hpp"
#include "grader/compile/installation.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

constexpr std::array python_compile_hints = {
    MessageHint{"Missing parentheses in call to 'print'", "This looks like Python 2; Python 3 needs print(...)."},
    MessageHint{"TabError", "The indentation mixes tabs and spaces: use only one of them."},
};

constexpr std::array python_run_hints = {
    MessageHint{"RecursionError",
                "Python stops at about 1,000 nested calls unless told otherwise. If the recursion is meant to be this "
                "deep, call sys.setrecursionlimit(10**6) first; from Python 3.12 on, also use a dict in place of "
                "lru_cache."},
    MessageHint{"name 'raw_input' is not|name 'xrange' is not",
                "This looks like Python 2; Python 3 has input and range."},
    MessageHint{"most likely due to a circular import", "If your file is named like a module that it uses, rename it."},
    MessageHint{"EOFError", "The program read more lines than the input has."},
};

bool is_plain_module(std::string_view name) {
    return is_identifier_character(name[0]) &&
           has_word(
               "sys math collections heapq bisect itertools functools operator string re copy random time decimal "
               "fractions array io os queue threading typing",
               name);
}

bool imports_only_plain_modules(std::string_view line) {
    if (!has_word(line, "import")) return true;
    const std::vector<std::string_view> tokens = tokens_of(line);
    if (tokens.size() < 2 || has_text(line, ";") || has_text(line, "\\")) return false;
    if (tokens[0] == "from") return is_plain_module(tokens[1]);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if ((i == 1 || tokens[i - 1] == ",") && !is_plain_module(tokens[i])) return false;
    }
    return tokens[0] == "import";
}

/// Whether a source may use more than itself and the plain modules. Errs towards true.
bool may_use_any_module(const Layout& layout) {
    const std::string& code = layout.find(layout.main)->content;
    return layout.files.size() != 1 || !std::ranges::all_of(split(code, '\n'), imports_only_plain_modules) ||
           has_any_word(code, "help eval exec compile getattr modules __import__ __builtins__");
}

/// Whether a source may notice if the `site` module, a third of the interpreter's start-up, is left out: that takes
/// away installed packages and builtins such as exit().
bool may_need_site(const Layout& layout) {
    const std::string code = replace_all(layout.find(layout.main)->content, "sys.exit(", "sys._(");
    return may_use_any_module(layout) || has_any_word(code, "exit quit copyright credits license");
}

/// Undoes what starting as a fork server changed, and imports MODULES. A script that is named like one of the modules
/// which those need would, before Python 3.11, be loaded in its place: that is left to a fresh interpreter.
/// Frozen objects spare a fork's collections from copying their pages, but would never be finalized.
constexpr const char* python_preparation = R"(import sys, posix, _thread, gc
sys.argv[0] = script
getattr(sys, 'orig_argv', [0])[-1] = script
for name in [name for name in posix.environ if name.startswith((b'GRADER_', b'LD_PRELOAD'))]: del posix.environ[name]
path, before = sys.path[:], set(sys.modules)
folder, _, name = script.rpartition('/')
sys.path[:] = [entry for entry in path if entry != folder]
for module in 'MODULES'.split(): __import__(module)
sys.path[:] = path
if _thread._count() or (folder in path and name[:-3] in set(sys.modules) - before): raise SystemExit
quick_exit = QUICK_EXIT and 'atexit' not in sys.modules
if quick_exit:
    loader = sys.modules['_frozen_importlib_external'].SourceFileLoader('__main__', script)
    vars(sys.modules['__main__']).update(__file__=script, __cached__=None, __loader__=loader)
    gc.freeze()
del sys.modules['gc']
)";

/// The library's modules that a lone file imports in any case. Those that keep track of threads are left to each run.
Words modules_to_preload(const Layout& layout) {
    Words modules;
    if (layout.files.size() != 1) return modules;
    const std::string bare = bare_code(layout.files[0].content, true);
    for (const std::string_view line : split(bare, '\n')) {
        const std::vector<std::string_view> tokens = tokens_of(line);
        if (!line.starts_with("import ") && !line.starts_with("from ")) continue;
        for (std::size_t i = 1; i < tokens.size() && tokens[i] != ";"; ++i) {
            const bool names_module = i == 1 || (tokens[0] == "import" && tokens[i - 1] == ",");
            if (names_module && is_plain_module(tokens[i]) && !has_word("sys threading queue", tokens[i]))
                modules.emplace_back(tokens[i]);
        }
    }
    // Programs that import the same ones can share an interpreter.
    std::ranges::sort(modules);
    modules.erase(std::unique(modules.begin(), modules.end()), modules.end());
    return modules;
}

/// Whether anything of the script's could act while the interpreter shuts down, which takes longer than a short run:
/// a thread, a finalizer, a suspended generator or a stream with unwritten text. Errs towards true.
bool may_act_at_exit(const Layout& layout) {
    const std::string code = replace_all(layout.find(layout.main)->content, "open(0)", "");
    return may_use_any_module(layout) || has_text(code, "__del") || has_text(code, "def flush") ||
           has_any_word(code, "threading queue io os open async _os") ||
           has_any_word(code,
                        "detach settrace setprofile addaudithook __dict__ __class__ __subclasses__ vars globals") ||
           (has_word(code, "yield") && has_any_word(code, "try with"));
}

/// Empty for a program that could tell a fork from a fresh interpreter, by asking about its own process.
std::string fork_server_preparation(const Layout& layout) {
    for (const SourceFile& file : layout.files) {
        if (layout.is_code(file) && (has_text(file.content, "/proc") ||
                                     has_any_word(file.content,
                                                  "process_time process_time_ns thread_time getrusage "
                                                  "psutil get_objects get_freeze_count KeyboardInterrupt SIGINT"))) {
            return {};
        }
    }
    return replace_all(replace_all(python_preparation, "MODULES", join(modules_to_preload(layout), " ")), "QUICK_EXIT",
                       may_act_at_exit(layout) ? "False" : "True");
}

/// The encoding that a Python file declares in a comment on its first two lines; it points into `code`.
std::string_view coding_comment(std::string_view code) {
    const std::vector<std::string_view> lines = split(code.substr(0, 1024), '\n');
    for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), 2); ++i) {
        const std::size_t at = std::min(lines[i].find("coding:"), lines[i].find("coding="));
        if (at == std::string_view::npos || !trim(lines[i]).starts_with('#')) continue;
        const std::string_view rest = trim(lines[i].substr(at + 7));
        return rest.substr(0, rest.find_first_of(" \t;*"));
    }
    return {};
}

/// "a/b" and "a/b/c" for "from a.b import c"; a leading dot stands for `folder`.
Words modules_imported_by(std::string_view statement, std::string_view folder) {
    const Words words = split_words(replace_all(replace_all(replace_all(statement, ",", " "), "(", " "), ")", " "));
    const bool from = words.size() > 2 && words[0] == "from";
    if (words.empty() || words[from ? 2 : 0] != "import") return {};
    std::string package = from ? replace_all(words[1], ".", "/") : "";
    if (package.starts_with('/')) package = path_in(folder, package.substr(1));
    Words modules;
    if (from) modules.push_back(package);
    for (std::size_t i = from ? 3 : 1; i < words.size(); ++i) {
        if (words[i] != "as" && words[i - 1] != "as")
            modules.push_back(path_in(package, replace_all(words[i], ".", "/")));
    }
    return modules;
}

std::string missing_module_hint(const Evidence& evidence) {
    constexpr std::string_view mark = "No module named '";
    const std::size_t at = evidence.messages.rfind(mark);
    if (at == std::string::npos) return "";
    const std::string_view rest = std::string_view(evidence.messages).substr(at + mark.size());
    const std::string_view name = rest.substr(0, rest.find_first_of(".'"));
    const auto imports_it = [&](const Code& code) { return has_word(code.bare, name); };
    if (!evidence.problem.included_files.empty() && std::ranges::none_of(evidence.files, imports_it)) {
        return fmt::format("The problem's own code imports {}: name your file {}.", quote(name),
                           quote(std::string(name) + ".py"));
    }
    return fmt::format(
        "The module {} is not installed for {}, nor among the judged files. If it is yours, put it beside your file or "
        "judge the folder that holds both. If it is a package, install it in a virtual environment and activate that: "
        "what `pip install --user` put in your home is out of sight.",
        quote(name), evidence.build.program->values.at("tool").at(0));
}

/// Only the entry point must parse: a folder may hold scripts that are never imported.
constexpr const char* python_syntax_check = R"(import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec', dont_inherit=True)
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1))";

Words syntax_check_command() {
    return {"{tool}", "-I", "-S", "-c", python_syntax_check, "{main}"};
}

/// Runs that check in a fork of a started interpreter. Nothing if it went wrong in a way that would tell the two apart.
std::optional<RunResult> check_syntax_in_fork(CompilerBox& compiler, const std::string& main,
                                              const std::stop_token& stop) {
    const std::string script = ".syntax-check";
    compiler.box().put(script, std::string("import sys; sys.argv.append(input()); ") + python_syntax_check);
    const Fd input = sealed_file(main);
    const Fd output = make_memory_file();
    Command command = compiler.command({"{tool}", "-I", "-S", script});
    command.input = input.get();
    command.output = output.get();
    command.fork_server = "compile('', '', 'exec'); quick_exit = True";
    RunResult result = compiler.box().run(command, stop);
    const bool usual = result.signal == 0 && result.exceeded == Limit::None && !has_text(result.error_output, script);
    return usual ? std::optional(std::move(result)) : std::nullopt;
}

class PythonConvention : public Convention {
public:
    [[nodiscard]] std::string declared_encoding(std::string_view bytes) const override {
        return replace_all(to_lower(coding_comment(with_unix_line_ends(bytes.substr(0, 1024)))), "latin-1", "latin1");
    }

    [[nodiscard]] Words imports(const SourceFile& file) const override {
        Words paths;
        const std::string statements = replace_all(replace_all(bare_code(file.content, true), ";", "\n"), ":", "\n");
        for (const std::string_view statement : split(statements, '\n')) {
            for (const std::string& module : modules_imported_by(statement, folder_of(file.path))) {
                for (std::string_view part = module; !part.empty(); part = folder_of(part)) {
                    paths.insert(paths.end(), {std::string(part) + ".py", path_in(part, "__init__.py")});
                }
            }
        }
        return paths;
    }

    /// Learners name solutions after their topics, and a judge's site would never see those.
    [[nodiscard]] bool is_module(const SourceFile& file) const override {
        const std::string_view top = split(file.path, '/')[0];
        return !is_plain_module(stem_of(top)) &&
               !has_word("calendar datetime json numbers numpy statistics", stem_of(top));
    }

    void adapt_file(SourceFile& file, const Language& language, std::size_t number, bool alone) const override {
        Convention::adapt_file(file, language, number, alone);
        if (const std::string_view name = coding_comment(file.content); !name.empty()) {
            file.content.replace(static_cast<std::size_t>(name.data() - file.content.data()), name.size(), "utf-8");
        }
    }

    [[nodiscard]] CompileOutcome compile(const CompileJob& job, const fs::path& target) const override {
        const Layout& layout = job.layout;
        if (!job.language.has_fork_server || job.language.compile != syntax_check_command() ||
            layout.files.size() != 1 || printable_line(layout.main) != layout.main ||
            has_text("-@+", layout.main.substr(0, 1)))
            return Convention::compile(job, target);
        CompilerBox compiler(job.pool, job.language, job.toolchain, job.options.debugging, {}, job.stop,
                             CompilerBox::Use::Forking);
        return compiler.build(layout, {}, target,
                              [&] { return check_syntax_in_fork(compiler, layout.main, job.stop); });
    }

    void choose_start(const Layout& layout, const fs::path& /*built*/, CompileOutcome& outcome) const override {
        if (!may_need_site(layout)) outcome.run_shortcuts = {"-S"};
        outcome.fork_server = fork_server_preparation(layout);
    }

    /// The interpreter knows that it is in a virtual environment by the path that it was started under.
    [[nodiscard]] Installation installation_of(const fs::path& found, const Language& language) const override {
        Installation installation = Convention::installation_of(found, language);
        const fs::path environment = found.parent_path().parent_path();
        const fs::path settings = environment / "pyvenv.cfg";
        if (std::error_code ignored; !fs::exists(settings, ignored)) return installation;
        const Words own = paths_needed_by(found, language);
        installation.visible.insert(installation.visible.end(), own.begin(), own.end());
        installation.visible.push_back(settings);
        return {found, installation.visible};
    }

    void add_hints(const Evidence& evidence, Words& hints) const override {
        if (evidence.failure == nullptr) return;
        hints.push_back(missing_module_hint(evidence));
        if (evidence.failure->verdict == Verdict::TLE && evidence.language.family == "python3" &&
            has_text(evidence.failure->message, "CPU time limit")) {
            hints.emplace_back(
                "Many contests run Python with PyPy, which is often several times faster. To judge it that way, choose "
                "the language pypy3 (--lang).");
        }
    }

    [[nodiscard]] std::optional<Crash> read_crash(std::string_view errors) const override {
        const std::string_view fatal = from_last(errors, "Fatal Python error: ");
        const std::string_view traceback =
            fatal.empty() ? from_last(errors, "Traceback (most recent call last):") : fatal;
        if (traceback.empty()) return std::nullopt;
        std::vector<CodePlace> places;
        std::string_view exception;
        const std::vector<std::string_view> lines = split(traceback, '\n');
        for (std::size_t i = 1; i < lines.size() && (exception.empty() || !fatal.empty()); ++i) {
            if (lines[i].starts_with("  File \"")) {
                places.push_back({std::string(text_after(lines[i], "\"", "\", line ")),
                                  leading_number(text_after(lines[i], "\", line "))});
            } else if (!lines[i].starts_with(' ')) {
                exception = lines[i];
            }
        }
        if (fatal.empty()) return crash_of_exception(exception, {places.rbegin(), places.rend()});
        Crash crash = fatal.starts_with("Fatal Python error: Aborted") ? Crash() : crash_of_kind("stack_overflow", "");
        crash.places = std::move(places);
        return crash;
    }
};

Language python_row() {
    static const PythonConvention convention;
    return {
        .id = "python3",
        .family = "python3",
        .name = "Python 3",
        .extensions = {".py", ".py3"},
        .convention = &convention,
        .hash_comments = true,
        .has_fork_server = true,
        .tools = {"python3"},
        .locate = {"-c", "import sys; print(sys.executable)"},
        .least_version = "3.6",
        .package = "python3",
        .compile = syntax_check_command(),
        .run = split_words("{tool} -B -s {shortcuts} {flags} {source}/{main}"),
        .environment = split_words("PYTHONHASHSEED=0 PYTHONUTF8=1 PYTHONSAFEPATH={alone} OPENBLAS_NUM_THREADS=1"),
        .debug_environment = {"PYTHONFAULTHANDLER=1"},
        .out_of_memory = {"\nMemoryError", "._ArrayMemoryError"},
        .self_test = "import math\nprint('ok')\n",
        .start_up = std::chrono::milliseconds(10),
        .compile_hints = python_compile_hints,
        .run_hints = python_run_hints,
    };
}

Language pypy_row() {
    Language row = python_row();
    row.id = row.family = row.package = "pypy3";
    row.name = "PyPy 3";
    row.tools = {"pypy3"};
    row.has_fork_server = false;
    row.start_up = std::chrono::milliseconds(50);
    // Left alone, PyPy sizes its nursery from the processor's cache and its collections from the machine's memory.
    row.environment.insert(row.environment.end(),
                           {"PYPY_GC_NURSERY=4MB", "PYPY_GC_INCREMENT_STEP=1GB", "PYPY_GC_MAX_DELTA={young_mib}MB"});
    return row;
}

}  // namespace

std::vector<Language> python_languages() {
    return {python_row(), pypy_row()};
}

}  // namespace grader
