#include "grader/archive/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

bool is_ascii_name(std::string_view name) {
    return std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string map_unicode(std::string_view text, int options) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    if (size < 0) return std::string(text);
    return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

}  // namespace

std::string composed(std::string_view name) {
    return is_ascii_name(name) ? std::string(name) : map_unicode(name, 0);
}

std::string NameDecoder::operator()(std::string_view bytes) {
    const Decoded decoded = decode(bytes, stated_, TextKind::Name);
    std::string name = composed(decoded.text);
    if (decoded.assumed && assumption_.empty())
        assumption_ = assumption_about("the file name " + quote(name), decoded.code_page, stated_);
    return name;
}

std::string fold_name(std::string_view name) {
    return is_ascii_name(name) ? to_lower(name) : map_unicode(name, UTF8PROC_CASEFOLD);
}

std::string without_accents(std::string_view name) {
    return is_ascii_name(name) ? std::string(name) : map_unicode(name, UTF8PROC_STRIPMARK);
}

std::optional<std::string> contained_path(std::string_view name) {
    const std::string slashed = replace_all(name, "\\", "/");
    if (slashed.starts_with('/') || slashed.find(":/") == 1) return std::nullopt;
    std::string path;
    for (const std::string_view part : split(slashed, '/')) {
        if (part == "..") return std::nullopt;
        if (part.empty() || part == ".") continue;
        if (!path.empty()) path += '/';
        path += part;
    }
    return path;
}

std::string_view without_archive_extension(std::string_view name) {
    const std::string lower = to_lower(name);
    for (const std::string_view extension : archive_extensions) {
        if (lower.ends_with(extension)) return name.substr(0, name.size() - extension.size());
    }
    return name;
}

bool is_archive_name(std::string_view name) {
    return without_archive_extension(name).size() != name.size();
}

}  // namespace grader
