#include "grader/compile/cpp/leading_includes.hpp"

#include <algorithm>
#include <optional>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

constexpr std::string_view whole_library_include = "#include <bits/stdc++.h>";
constexpr std::string_view testlib_include = "#include \"testlib.h\"";

/// Knows nothing of literals, so it serves only lines that have none.
std::string without_comments(std::string_view line, bool& in_comment) {
    std::string code;
    while (!line.empty() && (in_comment || !line.starts_with("//"))) {
        const bool switches = line.starts_with(in_comment ? "*/" : "/*");
        if (!in_comment) code += switches ? ' ' : line[0];
        in_comment = in_comment != switches;
        line.remove_prefix(switches ? 2 : 1);
    }
    return code;
}

std::optional<std::string> include_directive(std::string_view target, const Layout& layout) {
    if (target.size() < 3) return std::nullopt;
    const std::string name(target.substr(1, target.size() - 2));
    const bool angled = target.starts_with('<') && target.ends_with('>');
    if (!angled && !(target.starts_with('"') && target.ends_with('"'))) return std::nullopt;
    const bool beside_main = !has_text(layout.main, "/");
    if (layout.find(name) != nullptr) {
        return name == "testlib.h" && beside_main ? std::optional(std::string(testlib_include)) : std::nullopt;
    }
    const bool plain = std::ranges::all_of(name, [](char c) {
        return is_identifier_character(c) || has_text("./+-", {&c, 1});
    });
    if (!plain || name.starts_with('/') || name.starts_with('.') ||
        !(angled || (beside_main && name == "bits/stdc++.h"))) {
        return std::nullopt;
    }
    return "#include <" + name + ">";
}

/// Pragmas for Microsoft's compiler.
bool is_ignored_pragma(std::string_view text) {
    return text.starts_with("warning") || text.starts_with("comment");
}

/// Empty for a line that does nothing; nothing for one that ends the leading includes.
std::optional<std::string> leading_directive(std::string_view code, std::string_view line, const Layout& layout) {
    if (code.empty()) return "";
    if (!code.starts_with('#')) return std::nullopt;
    code = trim(code.substr(1));
    if (code.starts_with("include")) return include_directive(trim(code.substr(7)), layout);
    if (line.find_first_of("\"'") != std::string_view::npos) return std::nullopt;
    if (code.starts_with("pragma") && is_ignored_pragma(trim(code.substr(6)))) return "";
    if (code.starts_with("define ") || code.starts_with("undef ")) return "#" + std::string(code);
    return std::nullopt;
}

void read_directives(const std::vector<std::string_view>& lines, const Layout& layout, LeadingIncludes& leading) {
    bool in_comment = false;
    for (std::size_t i = 0; i < lines.size() && leading.lines.size() < 100; ++i) {
        if (trim(lines[i]).ends_with('\\') || has_text(lines[i], "?\?/")) return;
        const bool began_in_comment = in_comment;
        const std::string code(trim(without_comments(lines[i], in_comment)));
        const auto directive = leading_directive(code, lines[i], layout);
        if (!directive || (!code.empty() && (began_in_comment || in_comment))) return;
        if (directive->empty()) continue;
        leading.directives.push_back(*directive);
        leading.lines.push_back(i + 1);
    }
}

/// Up to the last heavy header, since few sources agree on what follows one; without any, up to the last include that
/// costs time.
std::size_t directives_worth_taking(const Words& directives) {
    const Words light =
        split_words("<stdio.h> <cstdio> <string.h> <cstring> <stdlib.h> <cstdlib> <unistd.h> <assert.h>");
    std::size_t heavy_end = 0;
    std::size_t end = 0;
    for (std::size_t i = 0; i < directives.size(); ++i) {
        if (directives[i] == whole_library_include || directives[i] == testlib_include) heavy_end = i + 1;
        if (directives[i].starts_with("#include ") && std::ranges::count(light, directives[i].substr(9)) == 0)
            end = i + 1;
    }
    return heavy_end != 0 ? heavy_end : end;
}

bool is_own_macro(const std::string& directive) {
    return !directive.starts_with("#include") && !directive.starts_with("#define _CRT_") &&
           directive != "#define _USE_MATH_DEFINES" && directive != "#define NDEBUG";
}

bool alters_library(const std::vector<std::string_view>& tokens) {
    const auto at = [&](std::size_t i) { return i < tokens.size() ? tokens[i] : ""; };
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        const bool heads_class = token == "struct" || token == "class" || token == "union";
        if ((token == "namespace" && at(i - 1) != "using" && (at(i + 1) == "std" || at(i + 1).starts_with('_'))) ||
            (token == "template" && at(i + 1) == "<" && at(i + 2) == ">") ||
            (heads_class && (at(i + 1) == "std" || at(i + 1) == ":" || at(i + 2) == "<")) ||
            (token == "pragma" && at(i + 1) != "once" && !is_ignored_pragma(at(i + 1))) || token == "_Pragma" ||
            (token == "operator" && (at(i + 1) == "new" || at(i + 1) == "delete"))) {
            return true;
        }
    }
    return false;
}

}  // namespace

LeadingIncludes leading_includes_of(const Layout& layout) {
    const std::vector<std::string_view> lines = split(layout.find(layout.main)->content, '\n');
    LeadingIncludes leading;
    read_directives(lines, layout, leading);
    leading.directives.resize(directives_worth_taking(leading.directives));
    leading.lines.resize(leading.directives.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i > 0) leading.rest += '\n';
        if (!std::ranges::binary_search(leading.lines, i + 1)) leading.rest += lines[i];
    }
    leading.whole_library = std::ranges::count(leading.directives, whole_library_include) > 0;
    leading.testlib = std::ranges::count(leading.directives, testlib_include) > 0;
    leading.own_macros = std::ranges::any_of(leading.directives, is_own_macro);
    return leading;
}

bool may_alter_library(const Layout& layout) {
    // Both with and without comments: a comment can part two tokens, and bare_code can mistake code for a literal.
    return std::ranges::any_of(layout.files, [](const SourceFile& file) {
        return file.path != "testlib.h" && !is_native_executable(file.content) &&
               (alters_library(tokens_of(file.content)) || alters_library(tokens_of(bare_code(file.content))));
    });
}

}  // namespace grader
