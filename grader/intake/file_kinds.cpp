#include "grader/intake/file_kinds.hpp"

#include <algorithm>
#include <set>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

bool is_litter(std::string_view name) {
    static const std::set<std::string> names{
        "__macosx",       ".ds_store", "thumbs.db",    "desktop.ini", ".git",        ".gitignore",
        ".gitattributes", ".gitkeep",  ".github",      ".svn",        ".hg",         ".idea",
        ".vscode",        ".vs",       ".settings",    ".project",    ".classpath",  ".cproject",
        ".metadata",      ".gradle",   ".cph",         ".venv",       "venv",        "site-packages",
        ".history",       "nbproject", "node_modules", "cmakefiles",  "__pycache__", ".ipynb_checkpoints"};
    const std::string lower = to_lower(name);
    return names.contains(lower) || lower.starts_with("._") || lower.starts_with("~$") ||
           lower.ends_with(":zone.identifier") || lower.starts_with("cmake-build-") || lower.ends_with(".xcodeproj") ||
           lower.ends_with(".dsym");
}

bool is_project_file(std::string_view name) {
    static const std::set<std::string> extensions{".sln",    ".slnx", ".vcxproj", ".filters", ".user",   ".suo",
                                                  ".pyproj", ".iml",  ".cbp",     ".dev",     ".depend", ".layout"};
    return extensions.contains(lower_extension_of(name));
}

bool is_build_folder(std::string_view name) {
    static const std::set<std::string> names{"debug", "release", "x64"};
    return names.contains(to_lower(name));
}

bool is_script_name(std::string_view name) {
    static const std::set<std::string> extensions{".py", ".py3", ".js", ".mjs", ".cjs", ".rb"};
    return extensions.contains(lower_extension_of(name));
}

bool is_test_name(std::string_view name) {
    const std::string_view stem = stem_of(name);
    const std::string lower = to_lower(stem);
    const std::string folders = "/" + to_lower(folder_of(name)) + "/";
    return lower.starts_with("test") || lower.ends_with("_test") || lower.ends_with(".test") ||
           stem.ends_with("Test") || stem.ends_with("Tests") || has_text(folders, "/test/") ||
           has_text(folders, "/tests/");
}

static bool is_packed_otherwise(std::string_view name) {
    static const std::set<std::string> archives{".7z", ".rar", ".egg", ".alz", ".gz", ".xz", ".bz2"};
    return archives.contains(lower_extension_of(name));
}

static bool is_source_saved_as_text(std::string_view name) {
    static const std::set<std::string> sources{".c", ".cc", ".cpp", ".java", ".py"};
    return lower_extension_of(name) == ".txt" && sources.contains(lower_extension_of(stem_of(name)));
}

bool may_hold_a_source(std::string_view name) {
    return is_packed_otherwise(name) || is_source_saved_as_text(name) || lower_extension_of(name) == ".ipynb";
}

bool may_be_a_misnamed_source(std::string_view name) {
    static const std::set<std::string> others{
        ".md",   ".pdf", ".doc", ".docx", ".odt", ".rtf",  ".hwp",   ".hwpx", ".tex",  ".png",    ".jpg",
        ".jpeg", ".gif", ".csv", ".xlsx", ".xml", ".json", ".yml",   ".yaml", ".toml", ".html",   ".in",
        ".out",  ".ans", ".log", ".exe",  ".o",   ".obj",  ".class", ".jar",  ".pyc",  ".gradle", ".properties"};
    const auto starts_it = [stem = to_lower(stem_of(name))](std::string_view word) { return stem.starts_with(word); };
    return !others.contains(lower_extension_of(name)) && !is_project_file(name) &&
           std::ranges::none_of(split("readme license makefile cmakelists requirements input output sample test", ' '),
                                starts_it);
}

std::string why_not_a_source(std::string_view name) {
    static const std::set<std::string> built{".exe", ".out", ".o", ".obj", ".class", ".jar", ".pyc"};
    const std::string extension = lower_extension_of(name);
    if (is_packed_otherwise(name)) return "is packed in a format other than zip or tar";
    if (built.contains(extension)) return "is not a source file, and a batch does not run ready-made programs";
    if (extension == ".ipynb") return "is a notebook; it must be exported as a script";
    if (is_source_saved_as_text(name))
        return "was saved as text; it is judged once its name ends in " + lower_extension_of(stem_of(name));
    return "is not a source file in a known language";
}

}  // namespace grader::intake
