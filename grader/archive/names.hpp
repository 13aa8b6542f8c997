#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

inline constexpr std::array<std::string_view, 11> archive_extensions{
    ".zip", ".kpp", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz", ".tar.zst", ".tzst"};

/// UTF-8 in its composed form (NFC), which macOS does not write.
std::string composed(std::string_view name);

/// Turns file names into composed UTF-8, as decode() reads them.
class NameDecoder {
public:
    explicit NameDecoder(std::string stated = {}) : stated_(std::move(stated)) {}

    std::string operator()(std::string_view bytes);

    /// A warning about the first name whose code page had to be assumed; empty if there was none.
    [[nodiscard]] const std::string& assumption() const { return assumption_; }

private:
    std::string stated_;
    std::string assumption_;
};

/// Equal for two UTF-8 names that differ only in letter case or in composition.
std::string fold_name(std::string_view name);

/// "Muller" for "Müller".
std::string without_accents(std::string_view name);

/// A name with '/' for '\' and without empty and "." parts. Nothing if it is absolute or has a ".." part.
std::optional<std::string> contained_path(std::string_view name);

/// Whether it ends as the name of a zip or tar archive does, in any letter case.
bool is_archive_name(std::string_view name);

/// "kim" for "kim.tar.gz"; any other name as it is.
std::string_view without_archive_extension(std::string_view name);

}  // namespace grader
