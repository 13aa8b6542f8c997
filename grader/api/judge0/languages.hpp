#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace grader::judge0 {

struct LanguageId {
    int id;
    std::string_view language;  ///< A row of our table; empty for the multi-file program.
    std::string_view file;      ///< What Judge0 calls the source.
    bool interpreted = false;   ///< Judge0 does not compile it, so a syntax error is a run-time error there.
};

/// Judge0 has several compilers for C and C++. Each id gets the one that this host has.
inline constexpr auto language_ids = std::to_array<LanguageId>({
    {44, "binary", "a.out"},
    {46, "bash", "script.sh", true},
    {48, "c", "main.c"},
    {49, "c", "main.c"},
    {50, "c", "main.c"},
    {51, "csharp", "Main.cs"},
    {52, "cpp", "main.cpp"},
    {53, "cpp", "main.cpp"},
    {54, "cpp", "main.cpp"},
    {60, "go", "main.go"},
    {61, "haskell", "main.hs"},
    {62, "java", "Main.java"},
    {63, "javascript", "script.js", true},
    {64, "lua", "script.lua"},
    {67, "pascal", "main.pas"},
    {68, "php", "script.php", true},
    {71, "python3", "script.py", true},
    {72, "ruby", "script.rb", true},
    {73, "rust", "main.rs"},
    {74, "typescript", "script.ts"},
    {75, "c", "main.c"},
    {76, "cpp", "main.cpp"},
    {78, "kotlin", "Main.kt"},
    {85, "perl", "script.pl", true},
    {89, "", ""},
});

/// Null if there is none.
inline const LanguageId* find_language(double id) {
    const auto found = std::ranges::find(language_ids, id, &LanguageId::id);
    return found == language_ids.end() ? nullptr : &*found;
}

}  // namespace grader::judge0
