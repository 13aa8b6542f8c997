#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/language_table.hpp"
#include "grader/run/placeholders.hpp"

namespace grader {
namespace {

const std::map<std::string, std::string Language::*> text_settings = {
    {"name", &Language::name},       {"family", &Language::family},       {"runtime", &Language::runtime},
    {"package", &Language::package}, {"self_test", &Language::self_test}, {"least_version", &Language::least_version},
};

const std::map<std::string, Words Language::*> list_settings = {
    {"extensions", &Language::extensions},
    {"dialects", &Language::dialects},
    {"tools", &Language::tools},
    {"locate", &Language::locate},
    {"folders", &Language::folders},
    {"version", &Language::version},
    {"standard", &Language::standard},
    {"flags", &Language::flags},
    {"debug_flags", &Language::debug_flags},
    {"compile", &Language::compile},
    {"compile_environment", &Language::compile_environment},
    {"run", &Language::run},
    {"environment", &Language::environment},
    {"debug_environment", &Language::debug_environment},
    {"out_of_memory", &Language::out_of_memory},
};

[[noreturn]] void refuse_setting(const YAML::Node& where, const std::string& why) {
    throw YAML::Exception(where.Mark(), why);
}

std::string setting_text(const YAML::Node& node, const std::string& key) {
    if (!node.IsScalar() || node.Scalar().find('\0') != std::string::npos) refuse_setting(node, key + " must be text");
    return node.Scalar();
}

Words setting_list(const YAML::Node& node, const std::string& key) {
    Words words;
    if (node.IsSequence()) {
        for (const YAML::Node& item : node) {
            if (item.IsMap()) refuse_setting(item, "put quotes around a {placeholder} in a list");
            words.push_back(setting_text(item, "each item of " + key));
        }
    } else if (!node.IsNull()) {
        const std::string text = setting_text(node, key);
        words = key == "out_of_memory" ? Words{text} : split_words(text);
    }
    for (std::string& word : words) {
        if (key == "extensions") word = to_lower(word.starts_with('.') ? word : "." + word);
        if (key.ends_with("environment") && word.find('=') == std::string::npos) {
            refuse_setting(node, quote(word) + " is not NAME=VALUE");
        }
        if (const auto unknown = unknown_placeholder(word)) refuse_setting(node, "unknown placeholder " + *unknown);
    }
    return words;
}

/// The map's entries; yaml-cpp itself lets a key appear twice.
std::vector<std::pair<YAML::Node, YAML::Node>> setting_entries(const YAML::Node& map, const std::string& what) {
    if (!map.IsMap() && !map.IsNull()) refuse_setting(map, what + " must be a map of keys and values");
    std::vector<std::pair<YAML::Node, YAML::Node>> entries;
    std::set<std::string> seen;
    for (const auto& entry : map) {
        const std::string key = setting_text(entry.first, "a key");
        if (!seen.insert(key).second) refuse_setting(entry.first, quote(key) + " appears twice");
        entries.emplace_back(entry.first, entry.second);
    }
    return entries;
}

void apply_setting(Language& row, const YAML::Node& name, const YAML::Node& value) try {
    const std::string& key = name.Scalar();
    if (text_settings.contains(key)) {
        row.*text_settings.at(key) = setting_text(value, key);
    } else if (list_settings.contains(key)) {
        row.*list_settings.at(key) = setting_list(value, key);
    } else if (key == "compile_time") {
        row.compile_time = parse_duration(setting_text(value, key), key);
    } else if (key == "compile_memory") {
        row.compile_memory = parse_size(setting_text(value, key), key);
    } else if (key != "like") {
        Words keys = {"compile_time", "compile_memory", "like"};
        for (const auto& setting : text_settings) keys.push_back(setting.first);
        for (const auto& setting : list_settings) keys.push_back(setting.first);
        const auto near = nearest(key, keys);
        refuse_setting(name, "unknown key " + quote(key) + (near ? "; did you mean " + quote(*near) + "?" : ""));
    }
} catch (const InputError& error) {
    refuse_setting(name, error.what());
}

Language* row_named(std::vector<Language>& rows, const std::string& id) {
    const auto found = std::ranges::find(rows, id, &Language::id);
    return found == rows.end() ? nullptr : &*found;
}

Language starting_row(std::vector<Language>& rows, const YAML::Node& id, const YAML::Node& settings) {
    const Language* existing = row_named(rows, id.Scalar());
    Language row = existing != nullptr ? *existing : Language{.family = id.Scalar()};
    if (settings.IsMap() && settings["like"]) {
        const Language* model = row_named(rows, setting_text(settings["like"], "like"));
        if (model == nullptr) refuse_setting(settings["like"], "there is no such language to be like");
        if (!model->dialects.empty()) refuse_setting(settings["like"], "name a dialect, such as " + model->dialects[0]);
        row = *model;
    }
    row.id = id.Scalar();
    row.name = existing != nullptr ? existing->name : row.id;
    return row;
}

void check_row(std::vector<Language>& rows, const YAML::Node& id) {
    const Language& row = *row_named(rows, id.Scalar());
    const auto is_id_character = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || c == '-'; };
    if (row.id.empty() || row.id.size() > 32 || !std::ranges::all_of(row.id, is_id_character)) {
        refuse_setting(id, "an id is up to 32 lower-case letters, digits, '-' and '_'");
    }
    for (const std::string& dialect : row.dialects) {
        const Language* other = row_named(rows, dialect);
        if (other == nullptr || !other->dialects.empty()) refuse_setting(id, quote(dialect) + " cannot be a dialect");
    }
    if (!row.runtime.empty()) {
        const Language* other = row_named(rows, row.runtime);
        if (other == nullptr || !other->runtime.empty() || other->tools.empty()) {
            refuse_setting(id, quote(row.runtime) + " cannot be a runtime");
        }
    }
    if (!row.dialects.empty() || row.ready_made) return;
    if (row.tools.empty()) refuse_setting(id, row.id + " needs tools");
    if (row.extensions.empty()) refuse_setting(id, row.id + " needs extensions");
    if (row.run.empty() || (row.compile.empty() && row.run == Language().run))
        refuse_setting(id, row.id + " needs run");
}

void apply_row(std::vector<Language>& rows, const YAML::Node& id, const YAML::Node& settings) {
    Language row = starting_row(rows, id, settings);
    for (const auto& [key, value] : setting_entries(settings, row.id)) {
        apply_setting(row, key, value);
        if (key.Scalar() == "dialects" || key.Scalar() == "name") continue;
        for (const std::string& dialect : row.dialects) {
            if (Language* other = row_named(rows, dialect)) apply_setting(*other, key, value);
        }
    }
    if (settings.IsMap() && settings["extensions"]) {
        // The first row with an extension gets its files.
        std::erase_if(rows, [&](const Language& other) { return other.id == row.id; });
        rows.insert(rows.begin(), std::move(row));
    } else if (Language* existing = row_named(rows, row.id)) {
        *existing = std::move(row);
    } else {
        rows.push_back(std::move(row));
    }
}

}  // namespace

void apply_language_settings(const fs::path& file, std::vector<Language>& rows) try {
    const YAML::Node document = YAML::Load(decode_text(read_file(file, 256 * KiB)));
    for (const auto& [key, value] : setting_entries(document, "the file")) {
        if (key.Scalar() == "format") {
            if (setting_text(value, "format") != "1") refuse_setting(value, "this grader reads only format 1");
        } else if (key.Scalar() == "languages") {
            const auto entries = setting_entries(value, "languages");
            for (const auto& [id, settings] : entries) apply_row(rows, id, settings);
            for (const auto& entry : entries) check_row(rows, entry.first);
        } else {
            refuse_setting(key, "unknown key " + quote(key.Scalar()) + "; languages go under 'languages'");
        }
    }
} catch (const YAML::Exception& error) {
    throw InputError("bad_settings", fmt::format("{}:{}: {}", file.string(), std::max(error.mark.line, 0) + 1,
                                                 printable_line(error.msg)));
}

}  // namespace grader
