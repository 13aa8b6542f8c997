#include "grader/compile/languages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "grader/base/host.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

Words language_ids(const std::vector<Language>& rows) {
    Words ids;
    for (const Language& row : rows) ids.push_back(row.id);
    return ids;
}

/// People also name a language as it is written, by its extension or by its tool: C++, py, node.
std::optional<std::string> id_meant_by(const std::string& word, const std::vector<Language>& rows) {
    for (const Language& row : rows) {
        const std::string name = to_lower(row.name);
        if (word == name || name.starts_with(word + " ") || std::ranges::count(row.extensions, "." + word) > 0 ||
            std::ranges::count(row.tools, word) > 0) {
            return row.id;
        }
    }
    return nearest(word, language_ids(rows));
}

}  // namespace

bool Language::has_extension(std::string_view path) const {
    return std::ranges::count(extensions, lower_extension_of(path)) > 0;
}

Languages Languages::load() {
    return load(config_directory() / "languages.yaml");
}

Languages Languages::load(const fs::path& settings_file) {
    Languages table;
    table.rows_ = built_in_languages();
    if (std::error_code ignored; fs::exists(settings_file, ignored))
        apply_language_settings(settings_file, table.rows_);
    return table;
}

const Language& Languages::by_id(std::string_view id) const {
    if (const auto row = std::ranges::find(rows_, id, &Language::id); row != rows_.end()) return *row;
    const auto near = id_meant_by(to_lower(id), rows_);
    throw InputError("unknown_language", fmt::format("unknown language {}; {}", quote(id),
                                                     near ? "did you mean " + quote(*near) + "?"
                                                          : "choose from " + join(language_ids(rows_), " ")));
}

const Language* Languages::for_file(const fs::path& file) const {
    const std::string extension = file.extension() == ".C" ? ".cpp" : lower_extension_of(file.native());
    const auto row = std::ranges::find_if(
        rows_, [&](const Language& language) { return std::ranges::count(language.extensions, extension) > 0; });
    return row == rows_.end() ? nullptr : &*row;
}

const Language& Languages::language_of(const Source& source) const {
    return source.language.empty() ? language_of_files(source) : by_id(source.language);
}

const Language& Languages::language_of_files(const Source& source) const {
    std::vector<const Language*> found;
    bool has_executable = false;
    for (const SourceFile& file : source.files) {
        const bool executable = is_native_executable(file.content);
        has_executable = has_executable || executable;
        const Language* row = executable ? nullptr : for_file(file.path);
        if (row == nullptr) continue;
        if (file.path == source.entry_point) return *row;
        if (std::ranges::count(found, row) == 0) found.push_back(row);
    }
    if (!std::ranges::all_of(found, &Language::often_a_helper))
        std::erase_if(found, std::mem_fn(&Language::often_a_helper));
    if (found.size() == 1) return *found[0];
    for (const Language* row : found) {
        const auto takes = [&](const Language* other) {
            return other == row || row->convention->compiles({"a" + other->extensions[0]}, *row);
        };
        if (std::ranges::all_of(found, takes)) return *row;
    }
    if (found.size() > 1) {
        throw InputError("unknown_language", fmt::format("{} holds both {} and {} files; choose its language (--lang)",
                                                         quote(source.name), found[0]->name, found[1]->name));
    }
    if (has_executable) return by_id("binary");
    if (source.files.size() == 1 && source.files[0].content.starts_with("MZ")) {
        throw InputError("unknown_language", quote(source.name) + " is a Windows program; give its source instead");
    }
    throw InputError("unknown_language",
                     fmt::format("cannot tell the language of {} from its extension; choose it (--lang) from {}",
                                 quote(source.name), join(language_ids(rows_), " ")));
}

}  // namespace grader
