#include "grader/compile/hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

/// A hint that applies when one of `marks`, which '|' separates, is in a message.
struct MessageHint {
    std::string_view language;  ///< The start of its id.
    std::string_view marks;
    std::string_view text;
};

constexpr std::array compile_hints = {
    MessageHint{"c", "stdafx.h: No such|pch.h: No such",
                "stdafx.h and pch.h belong to a Visual Studio project: remove that #include."},
    MessageHint{"c", "conio.h: No such|indows.h: No such|intrin.h: No such",
                "That header exists only on Windows: remove it, with calls such as getch() and Sleep()."},
    MessageHint{"cpp", "'::main' must return 'int'", "Write int main(), not void main()."},
    MessageHint{"c", "undefined reference to 'main'|undefined symbol: main", "The program has no main function."},
    MessageHint{"c", "multiple definition of 'main'|duplicate symbol: main",
                "Several files have a main function. A folder is one program: judge each file by itself."},
    MessageHint{"c", "relocation truncated|relocation overflow|relocation R_X86_64",
                "The global arrays take over 2 GiB together, which cannot be linked: make them smaller."},
    MessageHint{"c", "'__int64'", "__int64 exists only in Microsoft's compiler: use long long."},
    MessageHint{"cpp", "'gets' was not declared", "gets was removed from C++: use fgets or std::getline."},
    MessageHint{"cpp", "error: reference to '|redeclared as different kind of",
                "One of your global names may also be a name in the standard library: rename yours."},
    MessageHint{"py", "Missing parentheses in call to 'print'", "This looks like Python 2; Python 3 needs print(...)."},
    MessageHint{"py", "TabError", "The indentation mixes tabs and spaces: use only one of them."},
};

constexpr std::array run_hints = {
    MessageHint{"py", "RecursionError",
                "Python stops at about 1,000 nested calls unless told otherwise. If the recursion is meant to be this "
                "deep, call sys.setrecursionlimit(10**6) first; from Python 3.12 on, also use a dict in place of "
                "lru_cache."},
    MessageHint{"py", "ModuleNotFoundError",
                "That module is not installed for the judge's Python: keep to the standard library."},
    MessageHint{"py", "name 'raw_input' is not|name 'xrange' is not",
                "This looks like Python 2; Python 3 has input and range."},
    MessageHint{"py", "most likely due to a circular import",
                "If your file is named like a module that it uses, rename it."},
    MessageHint{"py", "EOFError", "The program read more lines than the input has."},
    MessageHint{"java", "java.util.NoSuchElementException",
                "The program may have read past the end of the input, or made more than one Scanner on System.in."},
    MessageHint{"javascript", "prompt is not defined|readline is not defined",
                "This is Node.js: read the input with require('fs').readFileSync(0, 'utf8')."},
};

template <std::size_t Count>
void add_message_hints(const std::array<MessageHint, Count>& table, const std::string& language, std::string message,
                       std::vector<std::string>& hints) {
    for (const char* quote_mark : {"‘", "’", "`"}) message = replace_all(message, quote_mark, "'");
    const auto appears = [&](std::string_view mark) { return has_text(message, mark); };
    for (const MessageHint& hint : table) {
        if (language.starts_with(hint.language) && std::ranges::any_of(split(hint.marks, '|'), appears)) {
            hints.emplace_back(hint.text);
        }
    }
}

struct Code {
    std::string path;
    std::string text;
    std::string bare;  ///< Without comments and the insides of literals.

    [[nodiscard]] std::string place(std::size_t offset) const {
        return fmt::format("Line {} of {}", 1 + std::ranges::count(text.substr(0, offset), '\n'), path);
    }
};

struct Literal {
    std::size_t start;  ///< Just past the opening quote.
    std::size_t end;    ///< At the closing quote.

    [[nodiscard]] std::string_view text_in(std::string_view code) const { return code.substr(start, end - start); }
};

std::optional<Literal> next_literal(std::string_view bare, std::size_t from = 0) {
    const std::size_t open = bare.find_first_of("\"'", from);
    const std::size_t close = open == std::string_view::npos ? open : bare.find(bare[open], open + 1);
    if (close == std::string_view::npos) return std::nullopt;
    return Literal{open + 1, close};
}

std::string pasted_character_hint(const Code& code) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> characters = {{
        {"\u00a0", "a no-break space (U+00A0)"},
        {"\u3000", "a full-width space (U+3000)"},
        {"\u2002", "a wide space (U+2002)"},
        {"\u2003", "a wide space (U+2003)"},
        {"\u2005", "a narrow space (U+2005)"},
        {"\u200b", "a zero-width space (U+200B)"},
        {"\u201c", "a curly quote (U+201C)"},
        {"\u2018", "a curly quote (U+2018)"},
        {"\u2013", "a dash (U+2013)"},
        {"\u2212", "a minus sign (U+2212)"},
        {"\uff1b", "a full-width semicolon (U+FF1B)"},
    }};
    for (const auto& [character, name] : characters) {
        const std::size_t at = code.bare.find(character);
        if (at == std::string::npos) continue;
        return fmt::format("{} has {}, probably pasted from a page or document: retype each as the plain character.",
                           code.place(at), name);
    }
    return "";
}

std::string wrong_language_hint(const Code& code, const std::string& language) {
    const auto marks = split("<iostream>|<bits/stdc++.h>|<vector>|<cstdio>|<algorithm>|using namespace|std::", '|');
    if (language != "c" || std::ranges::none_of(marks, [&](auto mark) { return has_text(code.bare, mark); })) return "";
    return fmt::format("{} is C++ but was compiled as C: name it .cpp, or choose the language cpp.", code.path);
}

std::string microsoft_function_hint(const Code& code, const std::string& log) {
    for (const std::string_view name :
         split("scanf_s sscanf_s printf_s sprintf_s gets_s strcpy_s strcat_s freopen_s", ' ')) {
        if (!has_word(code.bare, name) || !has_text(log, name)) continue;
        return fmt::format("{} exists only in Microsoft's compiler: use {}, without the buffer sizes.", name,
                           name == "gets_s" ? "fgets" : name.substr(0, name.size() - 2));
    }
    return "";
}

/// Code that only runs outside a judge is no cause.
std::string data_file_hint(const Code& code, const Source& source) {
    const auto openers = split("open|Open|fstream|File|Path", '|');
    bool only_elsewhere = false;
    std::size_t offset = 0;
    for (const std::string_view bare : split(code.bare, '\n')) {
        const std::string_view line = std::string_view(code.text).substr(offset, bare.size());
        const std::size_t start = std::exchange(offset, offset + bare.size() + 1);
        if (trim(bare).starts_with('#')) {
            only_elsewhere = has_text(bare, "#if") ? !has_text(bare, "#ifdef ONLINE_JUDGE")
                                                   : only_elsewhere && !has_text(bare, "#e");
        }
        if (only_elsewhere || has_text(line, "/dev/stdin") ||
            std::ranges::none_of(openers, [&](auto opener) { return has_text(bare, opener); })) {
            continue;
        }
        const std::optional<Literal> literal = next_literal(bare);
        if (!literal) continue;
        const std::string name(literal->text_in(line));
        const bool is_data = has_any_word(to_lower(name), "txt in out inp dat input");
        if (!is_data || std::ranges::count(source.files, name, &SourceFile::path) > 0) continue;
        return fmt::format(
            "{} opens the file {}. The judge gives the input on standard input and reads standard output.",
            code.place(start), quote(name));
    }
    return "";
}

/// A literal that reads like a question, starts the output, and is no part of the answer.
std::string prompt_hint(const Code& code, const TestResult* failure) {
    if (failure == nullptr || failure->verdict != Verdict::WA || !failure->detail) return "";
    const auto& [input, expected, output, errors] = *failure->detail;
    for (auto literal = next_literal(code.bare); literal; literal = next_literal(code.bare, literal->end + 1)) {
        const std::string printed = replace_all(literal->text_in(code.text), "\\n", " ");
        const std::string_view words = trim(printed);
        if (words.size() > 2 && has_text(":?>=", words.substr(words.size() - 1)) && !expected.text.empty() &&
            trim(output.text).starts_with(words) && !has_text(expected.text, words)) {
            return fmt::format("{} prints {}. All output is compared with the answer, so print no prompts or labels.",
                               code.place(literal->start), quote(words));
        }
    }
    return "";
}

}  // namespace

std::vector<std::string> hints_for(const Source& source, const Report& report) {
    std::vector<std::string> hints;
    if (report.verdict == Verdict::AC || report.verdict == Verdict::JE) return hints;
    const std::string& language = report.submission.language;
    const bool not_compiled = report.verdict == Verdict::CE;
    const std::string log = report.compile ? report.compile->log : "";
    for (const SourceFile& file : source.files) {
        if (is_native_executable(file.content)) continue;
        Code code{file.path, decode_text(file.content)};
        code.bare = bare_code(code.text, language.starts_with("py"));
        if (not_compiled && (source.files.size() == 1 || has_text(log, file.path))) {
            hints.insert(hints.end(), {pasted_character_hint(code), wrong_language_hint(code, language),
                                       microsoft_function_hint(code, log)});
        } else if (!not_compiled) {
            hints.insert(hints.end(), {data_file_hint(code, source), prompt_hint(code, report.first_failure())});
        }
    }
    if (not_compiled) add_message_hints(compile_hints, language, log, hints);
    if (const TestResult* failure = report.first_failure(); failure != nullptr && failure->verdict == Verdict::RTE) {
        add_message_hints(run_hints, language,
                          failure->message + (failure->detail ? failure->detail->error_output.text : ""), hints);
    }
    std::erase(hints, "");
    hints.resize(std::min<std::size_t>(hints.size(), 5));
    return hints;
}

}  // namespace grader
