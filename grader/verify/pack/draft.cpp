#include "grader/verify/pack/draft.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <nlohmann/json.hpp>

#include "grader/archive/zip_writer.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/fd.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Strings are always quoted, so that "1e-6" and "no" stay strings.
void emit_yaml(YAML::Emitter& yaml, const Json& value) {
    if (value.is_object()) {
        yaml << YAML::BeginMap;
        for (const auto& [key, inner] : value.items()) {
            yaml << YAML::Key;
            if (key.size() > 512) yaml << YAML::LongKey;
            if (key == "no") yaml << YAML::DoubleQuoted;  // Norwegian, which older parsers read as false.
            yaml << key << YAML::Value;
            emit_yaml(yaml, inner);
        }
        yaml << YAML::EndMap;
    } else if (value.is_array()) {
        yaml << YAML::Flow << YAML::BeginSeq;
        for (const Json& inner : value) emit_yaml(yaml, inner);
        yaml << YAML::EndSeq;
    } else if (value.is_string()) {
        yaml << YAML::DoubleQuoted << value.get<std::string>();
    } else {
        yaml << value.dump();
    }
}

}  // namespace

std::string conforming_path(std::string_view path) {
    std::string result(path);
    char previous = '/';
    for (char& c : result) {
        const bool word = is_digit(c) || is_letter(c);
        if (!word && (previous == '/' || (c != '/' && c != '.' && c != '-'))) c = '_';
        previous = c;
    }
    return result;
}

std::string conforming_text(const std::string& bytes) {
    if (bytes.find('\0') != std::string::npos && detect_utf16(bytes) == nullptr) return bytes;
    std::string text = decode_text(bytes);
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    return text;
}

void refuse_to_pack(std::string_view what) {
    throw InputError("cannot_pack", fmt::format("an ICPC package in format 2025-09 cannot hold {}", what));
}

bool PackageDraft::taken(const std::string& path) const {
    const auto inside = entries_.lower_bound(path + "/");
    return entries_.contains(path) || (inside != entries_.end() && inside->first.starts_with(path + "/"));
}

void PackageDraft::insert(const std::string& path, Entry entry) {
    if (conforming_path(path) != path) refuse_to_pack("a file named " + quote(path));
    if (taken(path)) refuse_to_pack("two files named " + quote(path));
    entries_.emplace(path, std::move(entry));
}

void PackageDraft::add(const std::string& path, std::string content, bool executable) {
    insert(path, {std::move(content), {}, executable});
}

void PackageDraft::add_copy(const std::string& path, const fs::path& file) {
    insert(path, {{}, file});
}

void PackageDraft::add_yaml(const std::string& path, const Json& value) {
    YAML::Emitter yaml;
    emit_yaml(yaml, value);
    add(path, std::string(yaml.c_str()) + "\n");
}

std::string PackageDraft::free_path(std::string_view path) const {
    const fs::path wanted = conforming_path(path);
    std::string candidate = wanted;
    for (int number = 2; taken(candidate); ++number) {
        candidate =
            fmt::format("{}_{}{}", fs::path(wanted).replace_extension().native(), number, wanted.extension().native());
    }
    return candidate;
}

void PackageDraft::write_zip(const fs::path& target, const std::string& folder, const std::stop_token& stop) const {
    const Fd file = open_file(target, O_WRONLY | O_CREAT | O_TRUNC);
    ZipWriter zip([&](std::string_view bytes) { write_all(file.get(), bytes, target); });
    for (const auto& [path, entry] : entries_) {
        throw_if_stopped(stop);
        if (entry.file.empty()) {
            zip.add(folder + "/" + path, entry.content, entry.executable);
        } else {
            zip.add_file(folder + "/" + path, entry.file);
        }
    }
    zip.finish();
}

}  // namespace grader
