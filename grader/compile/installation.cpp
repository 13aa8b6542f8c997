#include "grader/compile/installation.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "grader/base/fd.hpp"
#include "grader/base/host.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/process.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

bool is_shim(const fs::path& tool) {
    const std::string name = without_links(tool).filename();
    return tool.parent_path().filename() == "shims" || name == "volta-shim" || name == "snap" ||
           (tool.filename() == "rustc" && is_executable_file(tool.parent_path() / "rustup"));
}

std::string file_stamp(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return "absent;";
    return fmt::format("{} {} {}.{};", status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

/// The places where pyenv, rustup and their like record the chosen version.
std::string shim_choice_stamp(const fs::path& shim) {
    const fs::path home = environment_value("HOME");
    const std::string rustup = environment_value("RUSTUP_HOME");
    std::string stamp = file_stamp(shim.parent_path().parent_path() / "version") + file_stamp(home / ".tool-versions") +
                        file_stamp(home / ".config/mise/config.toml") +
                        file_stamp((rustup.empty() ? home / ".rustup" : fs::path(rustup)) / "settings.toml");
    for (const char* name : {"PYENV_VERSION", "RUSTUP_TOOLCHAIN", "NODENV_VERSION", "JENV_VERSION", "GOENV_VERSION"}) {
        stamp += environment_value(name) + ";";
    }
    return stamp;
}

/// Runs in "/", so that no file beside a submission can choose the toolchain.
std::string ask_shim(const Words& words, const std::stop_token& stop) {
    const Fd output = make_memory_file();
    try {
        Process(words, {.output = output.get(), .errors = output.get(), .folder = "/"})
            .finish_within(std::chrono::seconds(60), stop);
    } catch (const Error&) {
        return "";
    }
    throw_if_stopped(stop);
    return read_start(output.get(), 64 * KiB);
}

/// A folder that holds a person's own files besides programs, as ~ and ~/.local do.
bool is_personal(const fs::path& prefix) {
    const fs::path home = environment_value("HOME");
    return std::ranges::any_of(
        std::vector{home, home / ".local", cache_directory(), data_directory(), config_directory()},
        [&](const fs::path& own) { return is_within(own, prefix) || is_within(without_links(own), prefix); });
}

}  // namespace

fs::path without_links(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

bool is_executable_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::vector<fs::path> tools_on_path(const Language& language) {
    const std::string path = environment_value("PATH") + ":/usr/local/bin:/usr/bin:/bin";
    std::vector<fs::path> tools;
    std::set<fs::path> seen;
    for (const std::string& name : language.tools) {
        for (const std::string_view folder : split(path, ':')) {
            const fs::path tool =
                name.starts_with("~/") ? fs::path(environment_value("HOME") + name.substr(1)) : fs::path(folder) / name;
            if (!tool.is_absolute() || !is_executable_file(tool)) continue;
            // A link in a virtual environment is another tool than the one that it points to.
            std::error_code ignored;
            const bool stands_apart = fs::exists(tool.parent_path().parent_path() / "pyvenv.cfg", ignored);
            if (seen.insert(stands_apart ? tool : without_links(tool)).second) tools.push_back(tool);
        }
    }
    return tools;
}

std::string stamp_of(const Words& files) {
    std::string stamp;
    for (const std::string& file : files)
        stamp += file + " " + file_stamp(file) + (is_shim(file) ? shim_choice_stamp(file) : "");
    return stamp;
}

fs::path tool_behind_shim(const fs::path& found, const Language& language, const std::stop_token& stop) {
    if (is_shim(found) && !language.locate.empty()) {
        Words question = language.locate;
        question.insert(question.begin(), found);
        const std::string answer = ask_shim(question, stop);
        for (std::string_view line : split(answer, '\n')) {
            line = trim(line);
            if (line.starts_with("java.home = ")) line.remove_prefix(line.find('/'));
            if (!line.starts_with('/')) continue;
            for (const fs::path& tool : {fs::path(line), line / ("bin" / found.filename())}) {
                if (is_executable_file(tool)) return tool;
            }
        }
    }
    return found;
}

Words paths_needed_by(const fs::path& tool, const Language& language) {
    const fs::path prefix = tool.parent_path().parent_path();
    std::set<std::string> paths;
    for (const std::string& folder : language.folders) {
        if (folder.starts_with('/') && !without_links(folder).empty()) paths.insert(folder);
    }
    if (prefix == "/usr" || prefix == "/usr/local") return {paths.begin(), paths.end()};
    const bool has_prefix = tool.parent_path().filename() == "bin" && prefix != "/";
    if (!is_within(prefix, "/usr/lib")) paths.insert(has_prefix && !is_personal(prefix) ? tool.parent_path() : tool);
    Words folders = split_words("lib lib64 libexec include x86_64-conda-linux-gnu aarch64-conda-linux-gnu");
    if (!has_prefix) folders.clear();
    if (!is_personal(prefix)) folders.insert(folders.end(), language.folders.begin(), language.folders.end());
    for (const std::string& folder : folders) {
        const fs::path real = without_links(prefix / folder);
        if (!real.empty() && !is_within(prefix, "/usr/lib")) paths.insert(prefix / folder);
        // Debian splits a toolchain between /usr/lib and /usr/share.
        if (is_within(real, "/usr/share") && real != prefix / folder) paths.insert(real.parent_path());
    }
    // A toolchain inside a conda environment, as its JDK is, links to that environment's libraries.
    for (fs::path outer = prefix.parent_path(); outer != outer.root_path(); outer = outer.parent_path()) {
        if (std::error_code ignored; !fs::exists(outer / "conda-meta", ignored)) continue;
        if (std::error_code ignored; fs::exists(prefix / "conda-meta", ignored)) break;
        std::erase_if(paths, [&](const std::string& path) { return is_within(path, outer / "lib"); });
        paths.insert(outer / "lib");
        break;
    }
    return {paths.begin(), paths.end()};
}

}  // namespace grader
