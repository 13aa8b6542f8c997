#include "grader/report/statement/files.hpp"

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"

namespace grader {
namespace {

constexpr std::size_t max_statement_notes = 20;

/// In the order in which they are tried for a name without an extension.
constexpr std::pair<std::string_view, std::string_view> picture_types[] = {
    {".png", "image/png"}, {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"}, {".svg", "image/svg+xml"},
    {".gif", "image/gif"}, {".webp", "image/webp"}, {".bmp", "image/bmp"},   {".pdf", "application/pdf"}};

std::string_view picture_type_of(const fs::path& file) {
    const auto* type = std::ranges::find(picture_types, lower_extension_of(file.native()),
                                         &std::pair<std::string_view, std::string_view>::first);
    return type == std::end(picture_types) ? "" : type->second;
}

/// A link as a path. Hydro writes "file://NAME?type=..." for an attachment.
std::string path_of_link(std::string_view link) {
    if (link.starts_with("file://")) link = link.substr(7, link.find('?') - 7);
    std::string path;
    for (std::size_t at = 0; at < link.size(); ++at) {
        const auto byte = link[at] == '%' ? parse_integer<unsigned char>(link.substr(at + 1, 2), 16) : std::nullopt;
        path += byte.value_or(0) == 0 ? link[at] : static_cast<char>(*byte);
        if (byte.value_or(0) != 0) at += 2;
    }
    return path;
}

}  // namespace

std::string attachment_name(const Problem& problem, const fs::path& file) {
    const std::string path = file.lexically_relative(problem.directory);
    return to_valid_utf8(path.substr(path.find('/') + 1));
}

StatementFiles::StatementFiles(const Problem& problem, const Statement& statement) : problem_(problem) {
    std::error_code ignored;
    folder_ = fs::weakly_canonical(statement.path.parent_path(), ignored);
    for (const TestCase& test : problem.tests) {
        if (!test.input.empty()) test_folders_[test.input.parent_path()] |= !test.sample;
    }
}

void StatementFiles::note(std::string text) {
    if (notes.size() < max_statement_notes && std::ranges::count(notes, text) == 0) notes.push_back(std::move(text));
}

bool StatementFiles::is_open_to_statement(const fs::path& file) const {
    if (file.parent_path() == folder_) return true;
    std::error_code ignored;
    for (const auto& [folder, secret] : test_folders_) {
        if (fs::equivalent(folder, file.parent_path(), ignored)) return !secret;
    }
    return is_within(file, folder_) || std::ranges::any_of(problem_.attachments, [&](const fs::path& attached) {
               return fs::equivalent(attached, file, ignored);
           });
}

std::optional<fs::path> StatementFiles::find(std::string_view name) const {
    std::vector<fs::path> candidates{folder_ / name};
    for (const fs::path& file : problem_.attachments) {
        if (attachment_name(problem_, file) == name) candidates.push_back(file);
    }
    for (const fs::path& candidate : candidates) {
        std::error_code error;
        const fs::path file = fs::canonical(candidate, error);
        if (!error && fs::is_regular_file(file, error) && is_open_to_statement(file)) return file;
    }
    return std::nullopt;
}

std::optional<std::string> StatementFiles::read_within(const fs::path& file, std::size_t& room, std::string_view name) {
    std::error_code error;
    std::optional<std::string> bytes = fs::file_size(file, error) <= room ? try_read_file(file, room) : std::nullopt;
    if (bytes) room -= bytes->size();
    if (!bytes) note(quote(name) + " is left out: it is too large, or cannot be read");
    return bytes;
}

std::string StatementFiles::picture(std::string_view link) {
    if (lookups_left_ == 0) return note("it has too many pictures to show them all"), "";
    --lookups_left_;
    const std::string name = path_of_link(link);
    std::optional<fs::path> file = find(name);
    for (const auto& [extension, type] : picture_types) {
        if (!file) file = find(name + std::string(extension));
    }
    if (!file || picture_type_of(*file).empty()) {
        note("the picture " + quote(name) + " is left out: " +
             (file ? "browsers cannot show its format" : "it is not among the statement's own files"));
        return "";
    }
    const std::optional<std::string> bytes = read_within(*file, room_for_pictures_, name);
    return bytes ? "data:" + std::string(picture_type_of(*file)) + ";base64," + to_base64(*bytes) : "";
}

std::string StatementFiles::included_tex(std::string_view name) {
    if (lookups_left_ == 0) return note("it includes too many files to show them all"), "";
    --lookups_left_;
    const std::optional<fs::path> file = find(std::string(name) + (name.ends_with(".tex") ? "" : ".tex"));
    if (file && file->extension() == ".tex") return decode_text(read_within(*file, room_for_tex_, name).value_or(""));
    note(quote(name) + " is left out: it is not among the statement's own files");
    return "";
}

std::string StatementFiles::attachment(std::string_view link) const {
    const std::string path = path_of_link(link);
    for (const fs::path& file : problem_.attachments) {
        std::string name = attachment_name(problem_, file);
        if (path == name || path.ends_with("attachments/" + name)) return name;
    }
    return "";
}

}  // namespace grader
