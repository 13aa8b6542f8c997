#include "grader/base/paths.hpp"

#include "grader/base/text.hpp"

namespace grader {

std::string path_in(std::string_view folder, std::string_view name) {
    std::string path(folder);
    if (!path.empty() && !name.empty()) path += '/';
    return path += name;
}

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view stem_of(std::string_view path) {
    const std::string_view name = name_of(path);
    const std::size_t dot = name.rfind('.');
    return dot == 0 ? name : name.substr(0, dot);
}

std::string_view extension_of(std::string_view path) {
    return name_of(path).substr(stem_of(path).size());
}

std::string lower_extension_of(std::string_view path) {
    return to_lower(extension_of(path));
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

}  // namespace grader
