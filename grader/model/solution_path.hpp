#pragma once

#include <optional>
#include <string>
#include <string_view>

/// What the path of a learner's solution tells. Paths are in NFC, with '/'.
namespace grader {

/// "1103" for a folder that is called "1103. Title"; else empty.
std::string_view number_of_titled_folder(std::string_view name);

/// A file at OWNER/SITE/LEVEL/NUMBER. TITLE/FILE, where the BaekjoonHub extension puts each accepted solution.
struct FiledSolution {
    std::string_view owner;  ///< The folders above the site's, without one that names a language; may be empty.
    std::string_view number;
};

/// The result points into `path`.
std::optional<FiledSolution> filed_solution(std::string_view path);

/// The judge site other than Baekjoon that a path is for, as in "SWEA/D3/1247. Title/a.py" or "swea_1247.py"; else
/// empty. The name nearest to the file decides.
std::string_view other_site_in(std::string_view path);

/// Whether a problem's id is, or looks like, a Baekjoon number.
bool is_baekjoon_id(std::string_view id);

}  // namespace grader
