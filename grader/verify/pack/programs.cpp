// A package's programs keep to the Kattis protocol, so those written for testlib go behind small shell scripts.

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/programs.hpp"
#include "grader/verify/pack/parts.hpp"

namespace grader {
namespace {

constexpr std::string_view script_start =
    "#!/bin/sh\n# Gives a program written for testlib the calls and exit codes of this format.\nhere=$(dirname "
    "\"$0\")\n";

/// Mirrors Checker::testlib_ruling. `conclude CODE` returns only if the program accepted the output without a score.
/// In a scored problem `scale` is what one of its points is worth on this test.
constexpr std::string_view conclusion_script = R"(said=${feedback}judgemessage.txt
conclude() {
    case $1 in
        1) other='wrong answer' ;;
        2 | 4) other='wrong output format' ;;
        3) other=FAIL ;;
        7) other='points ' ;;
        8) other='unexpected eof' ;;
        *) other='partially correct ([0-9]*) ' ;;
    esac
    first=$(grep -a -o -e 'partially correct ([0-9]*)' -e "$other" "$said" | head -n 1)
    points=$(echo "$first" | sed -n 's/^partially correct (\([0-9]*\)).*/\1/p')
    case $1 in
        0 | $((${points:-0} % 256)) | $(((${points:-0} + 50) % 256))) ;;
        *) head -n 1 "$said" | grep -q '^partially correct (' || points= ;;
    esac
    [ -n "$points" ] && [ -z "$scale" ] && exit 43
    if [ -z "$points" ] && [ "$1" = 7 ]; then
        points=$(sed -n 's/^points \([0-9.][^ ]*\).*/\1/p' "$said" | tail -n 1)
        [ -n "$points" ] || points=$(grep -a -o 'points [0-9.][^ ]*' "$said" | sed -n '1s/points //p')
        [ -n "$points" ] && [ -n "$scale" ] || exit 1
    fi
    case ${points%%[eE]*} in
        '') ;;
        *[1-9]*)
            [ "$scale" = 0 ] ||
                python3 -c 'import sys; print(float(sys.argv[1]) * float(sys.argv[2]))' "$points" "$scale" >"${feedback}score.txt"
            exit 42 ;;
        *) exit 43 ;;
    esac
    case $1 in
        0) return ;;
        1 | 2 | 4 | 8) grep -q '^Traceback (most recent call last)' "$said" || exit 43 ;;
    esac
    exit 1
}
)";

bool has_extension(const SourceFile& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, lower_extension_of(file.path)) > 0;
}

bool is_own_script(const SourceFile& file) {
    return file.path == "build" || file.path == "run";
}

/// The shell commands that build a program beside the scripts, and that start it.
struct ScriptedProgram {
    std::string build;
    std::string start;
};

/// Some judges take no subfolder in a program, so it gets one only if its files' names are in use. `beside` holds what
/// lies beside the scripts already.
ScriptedProgram pack_behind_scripts(Source source, const std::string& folder, const std::string& role,
                                    std::vector<SourceFile>& beside, PackageDraft& draft) {
    const auto is_there = [&](const SourceFile& file) { return std::ranges::count(beside, file) > 0; };
    const bool clashes = std::ranges::any_of(source.files, [&](const SourceFile& file) {
        return is_own_script(file) || (std::ranges::count(beside, file.path, &SourceFile::path) > 0 && !is_there(file));
    });
    std::string cpp;
    std::string c;
    std::vector<std::string> python;
    for (SourceFile& file : source.files) {
        if (clashes) file.path = role + "/" + file.path;
        if (has_extension(file, {".cpp", ".cc", ".cxx", ".c++"})) cpp += " " + shell_word(file.path);
        if (has_extension(file, {".c"})) c += " " + shell_word(file.path);
        if (has_extension(file, {".py"})) python.push_back(file.path);
    }
    std::erase_if(source.files, is_there);
    pack_source(source, folder, false, draft);
    beside.insert(beside.end(), source.files.begin(), source.files.end());

    const std::string binary = role + ".bin";
    if (!cpp.empty()) {
        const std::string first = source.language == "cpp20" ? "20" : source.language == "cpp23" ? "2b" : "17";
        const auto command = [&](std::string_view dialect) {
            return fmt::format("c++ -O2 -std=gnu++{} -I {} -o {}{}{}", dialect, clashes ? role : ".", binary, cpp, c);
        };
        return {command(first) + " ||\n    " + command(first == "2b" ? "17" : "2b") + "\n", "\"$here/" + binary + "\""};
    }
    if (!c.empty()) return {fmt::format("cc -O2 -o {}{} -lm\n", binary, c), "\"$here/" + binary + "\""};
    if (python.size() == 1) return {"", "python3 \"$here\"/" + shell_word(python[0])};
    refuse_to_pack(fmt::format("the testlib {} {}, which is not C, C++ or one Python file", role, quote(source.name)));
}

void add_scripts(const std::string& folder, const std::string& build, const std::string& run, PackageDraft& draft) {
    if (!build.empty()) draft.add(folder + "/build", "#!/bin/sh\nset -e\n" + build, true);
    draft.add(folder + "/run", std::string(script_start) + run, true);
}

void pack_testlib_checking(const Problem& problem, PackageDraft& draft) {
    const std::string folder = "output_validator";
    std::string build;
    std::string run = "input=$1 answer=$2 feedback=$3 scale=\nshift 3\n";
    if (problem.scoring) run += "scale=$1\nshift\n";
    run += conclusion_script;
    const std::string_view output = problem.interactor ? "\"${feedback}result\"" : "/dev/stdin";
    std::vector<SourceFile> sources;
    const auto call = [&](const Source& source, const std::string& role) {
        const ScriptedProgram program = pack_behind_scripts(source, folder, role, sources, draft);
        build += program.build;
        run += fmt::format("{} \"$input\" {} \"$answer\" \"$@\" 2>\"$said\"{}\nconclude $?\n", program.start, output,
                           role == "checker" ? " >&2" : "");
    };
    if (problem.interactor) {
        run += fmt::format(": >{}\n", output);
        call(problem.interactor->source, "interactor");
    }
    if (!problem.checkers.empty()) call(problem.checkers.front().source, "checker");
    add_scripts(folder, build, run + "exit 42\n", draft);
}

/// Without scripts of its own, the format knows only C, C++, Python and validation scripts for these.
void pack_kattis_program(const Source& source, const std::string& path, bool as_file, PackageDraft& draft) {
    pack_source(source, path, as_file, draft);
    const auto is_standard = [](const SourceFile& file) {
        return is_own_script(file) || is_validation_script(file.path) ||
               has_extension(file, {".c", ".cpp", ".cc", ".cxx", ".c++", ".py"});
    };
    if (std::ranges::any_of(source.files, is_standard)) return;
    draft.warnings.push_back(path + " is not C, C++ or Python: other judges may want build and run scripts for it");
}

void pack_checking(const Problem& problem, PackageDraft& draft) {
    std::vector<PackageProgram> programs = problem.checkers;
    if (problem.interactor) programs.push_back(*problem.interactor);
    if (programs.empty()) return;
    const bool testlib = std::ranges::all_of(programs, [](const auto& p) { return p.protocol == Protocol::Testlib; });
    if (problem.checkers.size() > 1 || (programs.size() > 1 && !testlib))
        refuse_to_pack("more than one output validator");
    if (testlib) return pack_testlib_checking(problem, draft);
    pack_kattis_program(programs.front().source, "output_validator", false, draft);
}

std::string pack_validator(const PackageProgram& validator, PackageDraft& draft) {
    const Source& source = validator.source;
    const bool as_written = validator.protocol == Protocol::Kattis || is_validation_script(source.name);
    const bool as_file = as_written && source.files.size() == 1 && !is_own_script(source.files.front());
    const fs::path name = as_file ? fs::path(source.files.front().path).filename() : fs::path(source.name).stem();
    const std::string path = draft.free_path("input_validators/" + name.native());
    if (as_written) {
        pack_kattis_program(source, path, as_file, draft);
    } else {
        std::vector<SourceFile> sources;
        const ScriptedProgram program = pack_behind_scripts(source, path, "validator", sources, draft);
        add_scripts(path, program.build, program.start + " \"$@\" && exit 42\nexit 43\n", draft);
    }
    return fs::path(path).stem();
}

/// For the record only: the package holds all that they made.
void pack_generators(const Problem& problem, PackageDraft& draft) {
    std::vector<std::string> names;
    for (Source generator : problem.generators) {
        std::erase_if(generator.files, [](const SourceFile& file) {
            return file.path == "testlib.h" || conforming_path(file.path) != file.path;
        });
        names.push_back(draft.free_path("generators/" + generator.name));
        pack_source(generator, names.back(), generator.files.size() == 1, draft);
    }
    std::string calls;
    for (const TestCase& test : problem.tests) {
        if (!test.generation) continue;
        calls += test.name + ": " + names.at(test.generation->generator);
        for (const std::string& argument : test.generation->args) calls += " " + shell_word(argument);
        calls += "\n";
    }
    if (!calls.empty())
        draft.add(draft.free_path("generators/README.txt"), "The call that made each test:\n\n" + calls);
}

}  // namespace

void pack_source(const Source& source, const std::string& path, bool as_file, PackageDraft& draft) {
    for (const SourceFile& file : source.files) {
        // A Python file may declare another encoding than UTF-8, which then has to stay true.
        const bool text =
            is_utf8(file.content) || (!has_extension(file, {".py"}) && !is_native_executable(file.content));
        const bool executable = is_own_script(file) || (!as_file && file.content.starts_with("#!"));
        draft.add(as_file ? path : path + "/" + file.path, text ? conforming_text(file.content) : file.content,
                  executable || is_native_executable(file.content));
    }
}

std::vector<std::string> packed_checker_args(const Problem& problem, const TestCase& test, const TestWorth& worth) {
    std::vector<std::string> args = test.checker_args;
    const PackageProgram& program = problem.interactor ? *problem.interactor : problem.checkers.at(0);
    if (problem.scoring && program.protocol == Protocol::Testlib) {
        args.insert(args.begin(),
                    fmt::format("{:.17g}", checker_gives_scores(problem, worth) ? worth.checker_scale : 0));
    }
    return args;
}

std::vector<std::string> pack_programs(const Problem& problem, PackageDraft& draft) {
    pack_checking(problem, draft);
    pack_generators(problem, draft);
    for (const auto& [family, files] : problem.included_files) {
        if (family != "pypy3") pack_source({.files = files}, "include/" + family, false, draft);
    }
    std::vector<std::string> names;
    for (const PackageProgram& validator : problem.validators) names.push_back(pack_validator(validator, draft));
    if (names.empty()) {
        draft.add("input_validators/accept_all.c", "int main(void) { return 42; }\n");
        draft.warnings.emplace_back("the format needs an input validator: one that accepts every input was added");
    }
    return names;
}

}  // namespace grader
