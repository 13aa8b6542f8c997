#include "grader/problem/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view testlib_name = "testlib.h";

bool is_listed(std::string_view word, std::string_view words) {
    const std::vector<std::string_view> list = split(words, ' ');
    return std::ranges::find(list, word) != list.end();
}

/// What follows each #include: quoted names, and testlib.h in either kind of brackets.
std::vector<std::string> included_names(const SourceFile& file) {
    std::vector<std::string> names;
    if (name_of(file.path) == testlib_name ||
        !is_listed(to_lower(extension_of(file.path)), ".c .cc .cpp .cxx .c++ .h .hh .hpp"))
        return names;
    for (std::string_view line : split(file.content, '\n')) {
        if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
        line = trim(line);
        if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) continue;
        line = trim(trim(line.substr(1)).substr(7));
        if (line.empty()) continue;
        const std::string_view name = line.substr(1, line.find_first_of("\">", 1) - 1);
        if (line[0] == '"' || name == testlib_name) names.emplace_back(name);
    }
    return names;
}

bool has_source_file(const Source& source, std::string_view path) {
    return std::ranges::find(source.files, path, &SourceFile::path) != source.files.end();
}

std::string read_testlib(const fs::path& start, const std::string& user) {
    std::vector<fs::path> places;
    std::error_code ignored;
    if (const fs::path chosen = environment_value("GRADER_TESTLIB"); !chosen.empty()) {
        places = {chosen / testlib_name, chosen};
    }
    for (fs::path folder = fs::weakly_canonical(fs::absolute(start), ignored).parent_path();;
         folder = folder.parent_path()) {
        for (const char* inner : {"", "testlib", "third_party/testlib"}) {
            // Whoever made the package may have made the folders above it: a link there could name any file.
            const fs::path place = folder / inner / testlib_name;
            if (fs::canonical(place, ignored).filename() == testlib_name) places.push_back(place);
        }
        if (!folder.has_relative_path()) break;
    }
    places.push_back(config_directory() / testlib_name);
    for (const fs::path& place : places) {
        if (fs::is_regular_file(place, ignored)) return read_file(place, max_source_file_bytes);
    }
    throw InputError(
        "testlib_missing",
        fmt::format("{} includes testlib.h, which was not found: put it beside or above the problem or in {}, "
                    "or set GRADER_TESTLIB to its path",
                    user, config_directory().string()));
}

/// Makes `source` whole. Its files' paths are relative to `folder`.
void add_headers(Package& package, Source& source, std::string_view folder, std::string_view header_folder) {
    for (std::size_t i = 0; i < source.files.size() && i <= max_source_files; ++i) {
        for (const std::string& name : included_names(source.files[i])) {
            if (name_of(name) == testlib_name && name != testlib_name) {
                const std::string written = '"' + name + '"';
                source.files[i].content = replace_all(source.files[i].content, written, "\"testlib.h\"");
            }
            const bool testlib = name_of(name) == testlib_name;
            const std::string path = path_in(folder_of(source.files[i].path), testlib ? testlib_name : name);
            if (has_source_file(source, path)) continue;
            const std::array places = {path_in(folder, path), path_in(header_folder, name), std::string(name_of(name))};
            const auto place = std::ranges::find_if(places, [&](const std::string& candidate) {
                return (testlib ? package.peek(candidate) : package.kind(candidate)) == Package::Kind::File;
            });
            if (place != places.end() && (testlib || name.find("..") == std::string::npos)) {
                source.files.push_back({path, package.read(*place, max_source_file_bytes)});
            } else if (testlib && package.seeks_testlib) {
                const std::string user = package.shown(path_in(folder, source.files[i].path));
                source.files.push_back({path, read_testlib(package.origin(), user)});
            }
        }
    }
}

Source assemble_program(Package& package, std::string_view path, std::string_view folder,
                        const std::vector<std::string>& files, std::string_view header_folder) {
    if (files.size() > max_source_files) package.fail(path, fmt::format("has more than {} files", max_source_files));
    Source source{std::string(name_of(path))};
    for (const std::string& file : files) {
        const std::string whole = path_in(folder, file);
        if (name_of(file) == testlib_name && package.peek(whole) != Package::Kind::File) continue;
        source.files.push_back({file, package.read(whole, max_executable_bytes)});
    }
    add_headers(package, source, folder, header_folder);
    try {
        check_source(source);
    } catch (const InputError& error) {
        package.fail(path, error.what());
    }
    return source;
}

}  // namespace

Source read_program(Package& package, std::string_view path, std::string_view header_folder) {
    if (package.has_folder(path))
        return assemble_program(package, path, path, package.files_beneath(path), header_folder);
    return assemble_program(package, path, folder_of(path), {std::string(name_of(path))}, header_folder);
}

Source read_program_files(Package& package, std::string_view folder, const std::vector<std::string>& files) {
    Source source = assemble_program(package, path_in(folder, files.at(0)), folder, files, {});
    if (files[0].ends_with(".py")) source.entry_point = files[0];
    return source;
}

Source read_program(const fs::path& path) {
    Source source = read_source(path);
    if (uses_testlib(source) && !has_source_file(source, testlib_name)) {
        source.files.push_back({std::string(testlib_name), read_testlib(path, path.string())});
    }
    return source;
}

std::vector<std::string> programs_in(Package& package, std::string_view folder) {
    std::vector<std::string> paths;
    for (const Package::Entry& entry : package.list(folder)) {
        if (is_litter(entry.name)) continue;
        const std::string path = path_in(folder, entry.name);
        const bool may_be_folder = entry.kind == Package::Kind::Folder || extension_of(entry.name).empty();
        if (is_program_file(entry.name) || (may_be_folder && !package.files_beneath(path).empty()))
            paths.push_back(path);
    }
    return paths;
}

std::vector<SourceFile> read_files_beneath(Package& package, std::string_view folder) {
    std::vector<SourceFile> files;
    for (const std::string& file : package.files_beneath(folder)) {
        files.push_back({file, package.read(path_in(folder, file), max_executable_bytes)});
    }
    return files;
}

bool uses_testlib(const Source& source) {
    return std::ranges::any_of(source.files, [](const SourceFile& file) {
        const std::vector<std::string> names = included_names(file);
        return std::ranges::find(names, testlib_name) != names.end();
    });
}

bool is_program_file(std::string_view name) {
    return is_listed(
        to_lower(extension_of(name)),
        ".c .cc .cpp .cxx .c++ .py .py2 .py3 .java .kt .js .mjs .ts .go .rs .cs .fs .hs .ml .pas .dpr .php .pl .rb "
        ".scala .swift .d .lua .lisp .cl .sh .zig .nim .jl .dart .m .vb .cob .f90 .adb");
}

bool is_validation_script(std::string_view name) {
    return name.ends_with(".ctd") || name.ends_with(".viva");
}

std::string language_from_tag(std::string_view tag) {
    if (tag.starts_with("pypy") || tag.starts_with("python.pypy3")) return "pypy3";
    if (tag == "python.2" || tag == "python.pypy2") return "python2";
    if (!tag.starts_with("cpp")) return "";
    // Plain "cpp" tries the dialects in turn, which also serves older code.
    for (const char* year : {"17", "20"}) {
        if (tag == std::string("cpp") + year || tag.ends_with(std::string("g++") + year))
            return std::string("cpp") + year;
    }
    return "";
}

std::string language_from_code(const std::string& code) {
    for (const std::string_view library : {"gmp", "numpy", "algs4"}) {
        if (code.ends_with(library) && is_language_code(code)) return code.substr(0, code.size() - library.size());
    }
    return code;
}

bool is_language_code(std::string_view code) {
    return is_listed(code,
                     "ada algol68 apl bash c cgmp cobol cpp cppgmp crystal csharp d dart elixir erlang forth fortran "
                     "fsharp gerbil go "
                     "haskell java javaalgs4 javascript julia kotlin lisp lua modula2 nim objectivec ocaml octave odin "
                     "pascal perl php "
                     "prolog python2 python3 python3numpy racket ruby rust scala simula smalltalk snobol swift "
                     "typescript visualbasic zig");
}

void add_validator(Problem& problem, Package& package, std::string_view path, Protocol protocol,
                   std::string_view header_folder) {
    try {
        problem.validators.push_back({read_program(package, path, header_folder), protocol});
    } catch (const InputError& error) {
        if (error.code() != "testlib_missing") throw;
        problem.warnings.push_back(std::string("inputs are not validated: ") + error.what());
    }
}

}  // namespace grader
