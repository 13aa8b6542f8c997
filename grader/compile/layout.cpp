#include "grader/compile/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

bool is_compiled(const SourceFile& file, const Language& language) {
    const std::string extension = lower_extension_of(file.path);
    return !is_native_executable(file.content) && (std::ranges::count(language.extensions, extension) > 0 ||
                                                   (language.convention == Convention::Cpp && extension == ".c"));
}

/// The encoding that a Python file declares in a comment on its first two lines; it points into `code`.
std::string_view declared_encoding(std::string_view code) {
    const std::vector<std::string_view> lines = split(code.substr(0, 1024), '\n');
    for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), 2); ++i) {
        const std::size_t at = std::min(lines[i].find("coding:"), lines[i].find("coding="));
        if (at == std::string_view::npos || !trim(lines[i]).starts_with('#')) continue;
        const std::string_view rest = trim(lines[i].substr(at + 7));
        return rest.substr(0, rest.find_first_of(" \t;*"));
    }
    return {};
}

std::string clean_text(const std::string& bytes, const Language& language) {
    std::string text = decode_text(bytes);
    if (language.convention == Convention::Python && !declared_encoding(text).empty()) {
        const std::string declared = replace_all(to_lower(declared_encoding(text)), "latin-1", "latin1");
        if (!is_utf8(bytes) && detect_utf16(bytes) == nullptr) {
            if (const auto converted = convert_to_utf8(bytes, declared.c_str())) text = decode_text(*converted);
        }
        if (const std::string_view name = declared_encoding(text); !name.empty()) {
            text.replace(static_cast<std::size_t>(name.data() - text.data()), name.size(), "utf-8");
        }
    }
    if (text.ends_with('\x1a')) text.pop_back();
    return text;
}

/// Java wants a file to be named after its public type. Empty if it has none.
std::string public_type_of(const std::string& code) {
    const std::string bare = bare_code(code);
    const std::vector<std::string_view> tokens = tokens_of(bare);
    int depth = 0;
    bool is_public = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        depth += (token == "{" || token == "(" ? 1 : 0) - (token == "}" || token == ")" ? 1 : 0);
        if (depth != 0) continue;
        is_public = is_public || token == "public";
        if (is_public && (token == "class" || token == "interface" || token == "enum" || token == "record")) {
            const std::string_view name = tokens[i + 1];
            return is_identifier_character(name[0]) && name.size() < 240 ? std::string(name) : "";
        }
    }
    return "";
}

bool is_ecmascript_module(const std::string& code) {
    const std::string bare = bare_code(code);
    return std::ranges::any_of(split(bare, '\n'), [](std::string_view line) {
        return line.starts_with("import ") || line.starts_with("import{") || line.starts_with("export ");
    });
}

/// The path under which the toolchain takes the file.
std::string acceptable_path(const SourceFile& file, const Language& language, std::size_t number, bool alone) {
    fs::path path = file.path;
    const std::string extension = lower_extension_of(file.path);
    const bool known = std::ranges::count(language.extensions, extension) > 0;
    if (language.convention == Convention::C || language.convention == Convention::Cpp) return path;
    if (known) {
        path.replace_extension(extension);
    } else if (!language.extensions.empty()) {
        path.replace_extension(language.extensions[0]);
    }
    if (language.convention == Convention::Java) {
        const std::string type = public_type_of(file.content);
        if (!type.empty() && path.stem() != type) return fmt::format(".renamed/{}/{}.java", number, type);
    }
    if (language.convention == Convention::JavaScript && alone && is_ecmascript_module(file.content)) {
        path.replace_extension(".mjs");
    }
    // Go reads meaning into a name's ends, as in _test and _windows, and refuses many characters.
    const auto is_plain = [](char c) { return is_identifier_character(c) && c != '_' && c != '$' && (c & 0x80) == 0; };
    if (language.convention == Convention::Go && alone && !std::ranges::all_of(path.stem().string(), is_plain)) {
        return "submission.go";
    }
    return path;
}

bool starts_a_program(const SourceFile& file) {
    return has_word(file.content, "__main__") || has_text(file.content, "fn main(") ||
           has_text(file.content, "func main(");
}

/// The files that can be the main one, by the first rule that any meets.
Words main_candidates(const Layout& layout, const Source& source) {
    const std::string folder = to_lower(source.name);
    for (const std::string_view stem : {std::string_view("__main__"), {"main"}, {folder}, {"index"}}) {
        for (const std::string& path : layout.sources) {
            if (to_lower(fs::path(path).stem().native()) == stem) return {path};
        }
    }
    Words starting;
    Words unmentioned;
    for (const std::string& path : layout.sources) {
        if (starts_a_program(*layout.find(path))) starting.push_back(path);
        const auto mentions = [&](const std::string& other) {
            return other != path && has_word(layout.find(other)->content, fs::path(path).stem().native());
        };
        if (std::ranges::none_of(layout.sources, mentions)) unmentioned.push_back(path);
    }
    return starting.size() == 1 ? starting : unmentioned.empty() ? layout.sources : unmentioned;
}

std::string main_file_of(const Layout& layout, const Source& source, const Language& language) {
    const auto names_main = [](const std::string& word) { return has_text(word, "{main}"); };
    const bool needed =
        std::ranges::any_of(language.compile, names_main) || std::ranges::any_of(language.run, names_main);
    if (layout.sources.size() == 1 || !needed) return layout.sources[0];
    if (!source.entry_point.empty()) {
        for (const std::string& path : layout.sources) {
            if (fs::path(path).replace_extension() == fs::path(source.entry_point).replace_extension()) return path;
        }
        throw InputError("no_entry_point",
                         fmt::format("{} has no file {}", quote(source.name), quote(source.entry_point)));
    }
    const Words candidates = main_candidates(layout, source);
    if (candidates.size() == 1) return candidates[0];
    throw InputError(
        "no_entry_point",
        fmt::format("cannot tell whether {} starts in {} or {}; name the main file main{}", quote(source.name),
                    quote(candidates[0]), quote(candidates[1]), language.extensions[0]));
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

Layout lay_out(const Source& source, const Language& language) {
    if (language.convention == Convention::Executable) return lay_out_executable(source);
    Layout layout{.entry_point = source.entry_point};
    const auto compiled =
        std::ranges::count_if(source.files, [&](const auto& file) { return is_compiled(file, language); });
    const auto others =
        std::ranges::count_if(source.files, [](const auto& file) { return !is_header_name(file.path); });
    for (SourceFile file : source.files) {
        // With the language named, a lone file is taken whatever its extension.
        const bool lone = compiled == 0 && (source.files.size() == 1 || (others == 1 && !is_header_name(file.path)));
        const bool wanted = is_compiled(file, language) || (lone && !is_native_executable(file.content));
        if (wanted || is_header_name(file.path)) file.content = clean_text(file.content, language);
        if (wanted) {
            const std::string path = acceptable_path(file, language, layout.files.size(), compiled <= 1);
            if (std::ranges::count(source.files, path, &SourceFile::path) == 0 && layout.find(path) == nullptr) {
                layout.original_names[path] = std::exchange(file.path, path);
            }
            layout.sources.push_back(file.path);
        }
        layout.files.push_back(std::move(file));
    }
    if (layout.sources.empty()) {
        throw InputError("unknown_language", fmt::format("{} holds no {} source", quote(source.name), language.name));
    }
    layout.main = main_file_of(layout, source, language);
    return layout;
}

}  // namespace grader
