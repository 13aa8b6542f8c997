#include "grader/report/statement/pandoc.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "grader/base/cache.hpp"
#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/host.hpp"
#include "grader/base/process.hpp"
#include "grader/base/text.hpp"
#include "grader/base/units.hpp"

namespace grader {
namespace {

constexpr std::size_t max_converted_bytes = 8 * MiB;

/// 5 s of CPU time, 1 GiB of memory and files of 8 MiB. pandoc's own cap on its heap is the one that is met first.
constexpr const char* bounded_run =
    R"(ulimit -c 0 && ulimit -S -t 5 && ulimit -d 1048576 && ulimit -f 16384 && "$@" 2>errors; echo $? >status)";
constexpr auto longest_pandoc_wait = std::chrono::seconds(60);

fs::path find_pandoc() {
    const std::string folders = environment_value("PATH");
    for (const std::string_view folder : split(folders, ':')) {
        fs::path file = fs::path(folder) / "pandoc";
        if (file.is_absolute() && access(file.c_str(), X_OK) == 0) return file;
    }
    throw Error("no_pandoc", "pandoc is not installed");
}

/// Empty after a success. Throws for a failure that is not the text's, so that it is not cached.
std::string failure_in(const fs::path& folder) {
    const int status = parse_integer<int>(trim(try_read_file(folder / "status").value_or(""))).value_or(-1);
    const std::string errors = try_read_file(folder / "errors", 4 * KiB).value_or("");
    switch (status) {
        case 0:
            return "";
        case 64:
        case 65:
            return "pandoc cannot read it";
        case 91:
            return "a macro in it never ends";
        case 128 + SIGXCPU:
        case 128 + SIGXFSZ:
        case 251:
            return "it takes pandoc too much time or memory";
        default:
            throw Error("pandoc_failed", "pandoc failed (version 2.17 or later is needed): " +
                                             quote(errors.substr(0, errors.find('\n'))));
    }
}

}  // namespace

std::string read_pandoc_file(const std::string& name) {
    return read_file(share_directory() / "pandoc" / name, MiB);
}

Conversion convert_with_pandoc(std::string_view text, const std::string& from, const std::string& to,
                               const std::string& filter) try {
    const fs::path pandoc = find_pandoc();
    const std::string script = read_pandoc_file(filter);
    std::vector<std::string> command = split_words(fmt::format(
        "+RTS -M512m -RTS --sandbox --data-dir=. --quiet --log=log --wrap=none --no-highlight --lua-filter=filter.lua "
        "--from={} --to={} --output=output input",
        from, to));
    command.insert(command.begin(), {"/bin/sh", "-c", bounded_run, "sh", pandoc});
    std::error_code ignored;
    Hasher key("statement 1");
    key.add_list("command", command).add_number("size", fs::file_size(pandoc, ignored));
    key.add("filter", script).add("text", text);

    const auto entry = Cache().obtain("statement-" + key.hex(), {}, [&](const fs::path& folder) {
        const TempDir work;
        write_file(work.path() / "input", text);
        write_file(work.path() / "filter.lua", script);
        Process(command, {.folder = work.path()}).finish_within(longest_pandoc_wait, {});
        write_file(folder / "failure", failure_in(work.path()));
        for (const char* name : {"output", "log"})
            write_file(folder / name, try_read_file(work.path() / name, max_converted_bytes).value_or(""));
    });
    const auto part = [&](const char* name) { return read_file(entry->path() / name, max_converted_bytes); };
    return {part("output"), part("log"), part("failure")};
} catch (const Error& error) {
    return {.failure = error.what()};
}

}  // namespace grader
