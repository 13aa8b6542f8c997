#include "grader/compile/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/convention.hpp"
#include "grader/run/placeholders.hpp"

namespace grader {
namespace {

void decode_file(SourceFile& file, const Source& source, const Language& language, bool keep_code_page,
                 Layout& layout) {
    const std::string declared = language.convention->declared_encoding(file.content);
    const bool holds = !declared.empty() && convert_to_utf8(file.content, declared.c_str());
    Decoded decoded = decode(file.content, holds ? declared : source.encoding);
    if (keep_code_page && !decoded.code_page.empty()) decoded = {with_unix_line_ends(file.content)};
    if (decoded.assumed && layout.warnings.empty()) {
        const std::string& name =
            source.files.size() == 1 && file.path == source.files[0].path ? source.name : file.path;
        layout.warnings.push_back(assumption_about(quote(name), decoded.code_page, source.encoding));
    }
    if (layout.code_page.empty()) layout.code_page = decoded.code_page;
    file.content = std::move(decoded.text);
    if (file.content.ends_with('\x1a')) file.content.pop_back();
}

bool starts_a_program(const SourceFile& file) {
    return has_word(file.content, "__main__") || has_text(file.content, "fn main(") ||
           has_text(file.content, "func main(");
}

/// The first of the paths that has the first of the stems that any has; empty if none does.
std::string named_as_main(const Words& paths, const Words& stems) {
    for (const std::string& stem : stems) {
        const auto found =
            std::ranges::find(paths, stem, [](const std::string& path) { return to_lower(stem_of(path)); });
        if (found != paths.end()) return *found;
    }
    return "";
}

/// The included file that runs the submission's own; empty if they only serve it.
std::string driver_among(const Words& included, const Words& own, const Layout& layout, const Language& language) {
    if (std::string named = named_as_main(included, {"__main__", "main"}); !named.empty()) return named;
    for (const std::string& path : included) {
        const SourceFile& file = *layout.find(path);
        const Words imported = language.convention->imports(file);
        const auto loads = [&](const std::string& other) {
            const std::string stem(stem_of(other));
            return std::ranges::any_of(imported,
                                       [&](const fs::path& name) { return name.lexically_normal() == other; }) ||
                   has_word(file.content, other) || has_text(file.content, '"' + stem + '"') ||
                   has_text(file.content, "'" + stem + "'");
        };
        if (std::ranges::any_of(own, loads)) return path;
    }
    return "";
}

std::string main_file_among(const Words& paths, const Source& source, const Language& language, Layout& layout) {
    if (paths.size() == 1) return paths[0];
    if (!source.entry_point.empty()) {
        for (const std::string& path : paths) {
            if (fs::path(path).replace_extension() == fs::path(source.entry_point).replace_extension()) return path;
        }
        throw InputError("no_entry_point",
                         fmt::format("{} has no file {}", quote(source.name), quote(source.entry_point)));
    }
    if (std::string named = named_as_main(paths, {"__main__", "main", to_lower(source.name), "index"}); !named.empty())
        return named;

    Words unmentioned;
    for (const std::string& path : paths) {
        const auto mentions = [&](const std::string& other) {
            return other != path && has_word(layout.find(other)->content, stem_of(path));
        };
        if (std::ranges::none_of(paths, mentions)) unmentioned.push_back(path);
    }
    if (unmentioned.size() == 1 && !starts_a_program(*layout.find(unmentioned[0]))) {
        // A module that it imports may have a main part of its own, as a self-test.
        if (!language.convention->imports(*layout.find(unmentioned[0])).empty()) return unmentioned[0];
    }
    Words starting = paths;
    std::erase_if(starting, [&](const std::string& path) { return !starts_a_program(*layout.find(path)); });
    const Words& candidates = starting.size() == 1 ? starting : unmentioned.empty() ? paths : unmentioned;
    const std::string remedy = "name the main file main" + language.extensions[0];
    if (candidates.size() > 1) {
        throw InputError("no_entry_point",
                         fmt::format("cannot tell whether {} starts in {} or {}; {}", quote(source.name),
                                     quote(candidates[0]), quote(candidates[1]), remedy));
    }
    if (unmentioned != candidates) {
        layout.warnings.push_back(
            fmt::format("the program was assumed to start in {}; if that is wrong, {}", quote(candidates[0]), remedy));
    }
    return candidates[0];
}

Layout lay_out_executable(const Source& source) {
    const auto is_program = [](const SourceFile& file) { return is_native_executable(file.content); };
    if (std::ranges::count_if(source.files, is_program) != 1) {
        throw InputError("not_an_executable", quote(source.name) + " is not one Linux executable");
    }
    return {.files = {{"program", std::ranges::find_if(source.files, is_program)->content}}, .main = "program"};
}

}  // namespace

const SourceFile* Layout::find(std::string_view path) const {
    const auto file = std::ranges::find(files, path, &SourceFile::path);
    return file == files.end() ? nullptr : &*file;
}

bool Layout::is_code(const SourceFile& file) const {
    return std::ranges::count(sources, file.path) > 0 || is_header_name(file.path);
}

Layout lay_out(const Source& source, const Language& language, const LayoutOptions& options) {
    if (language.ready_made) return lay_out_executable(source);
    const Convention& convention = *language.convention;
    std::vector<SourceFile> files = source.files;
    std::erase_if(files, [&](const SourceFile& own) {
        return std::ranges::count(options.included, own.path, &SourceFile::path) > 0;
    });
    const std::size_t own_count = files.size();
    const auto is_compiled = [&](const SourceFile& file) {
        return !is_native_executable(file.content) && convention.compiles(file, language);
    };
    // With the language named, a lone file is taken whatever its extension.
    const auto is_lone = [&](const SourceFile& file) {
        const auto others =
            std::ranges::count_if(source.files, [](const auto& any) { return !is_header_name(any.path); });
        return (source.files.size() == 1 || (others == 1 && !is_header_name(file.path))) &&
               !is_native_executable(file.content);
    };
    const bool has_own_source = std::ranges::any_of(files, is_compiled);
    files.insert(files.end(), options.included.begin(), options.included.end());
    const bool alone = std::ranges::count_if(files, is_compiled) <= (has_own_source ? 1 : 0);

    Layout layout{.entry_point = source.entry_point};
    Words own;
    Words included;
    for (SourceFile file : files) {
        const bool is_own = layout.files.size() < own_count;
        const bool wanted = is_compiled(file) || (is_own && !has_own_source && is_lone(file));
        if (wanted || is_header_name(file.path)) decode_file(file, source, language, options.keep_code_page, layout);
        if (wanted) {
            const std::string given = file.path;
            convention.adapt_file(file, language, layout.files.size(), alone);
            if (std::ranges::count(files, file.path, &SourceFile::path) > 0 || layout.find(file.path) != nullptr) {
                file.path = given;
            } else {
                layout.original_names[file.path] = given;
            }
            layout.sources.push_back(file.path);
            (is_own ? own : included).push_back(file.path);
        }
        layout.files.push_back(std::move(file));
    }
    if (layout.sources.empty()) {
        throw InputError("unknown_language", fmt::format("{} holds no {} source", quote(source.name), language.name));
    }

    layout.main = layout.sources[0];
    if (uses_placeholder(language.compile, "{main}") || uses_placeholder(language.run, "{main}")) {
        layout.main = driver_among(included, own, layout, language);
        if (layout.main.empty()) layout.main = main_file_among(own.empty() ? included : own, source, language, layout);
    }
    // A driver starts the program, whichever file the submission would start in by itself.
    if (!named_as_main(included, {"main"}).empty()) layout.entry_point.clear();
    convention.adapt_layout(layout);
    return layout;
}

}  // namespace grader
