#include "grader/mutate/mutation.hpp"

#include <algorithm>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {

std::vector<Mutation> mutations_of(const Syntax& syntax) {
    constexpr std::size_t longest_expression = 400;  // In tokens. A longer one is a table of data.
    Editor editor(syntax);
    for (const Expression& expression : syntax.expressions) {
        if (expression.tokens.size() > longest_expression) continue;
        editor.focus(expression);
        edit_literals(editor, expression);
        if (expression.role == Expression::Role::Size) continue;
        edit_operators(editor, expression);
        edit_operands(editor, expression);
    }
    edit_statements(editor);
    edit_declarations(editor);

    std::vector<Mutation> all = editor.take();
    std::ranges::stable_sort(all, {}, &Mutation::cost);
    std::set<std::vector<Replacement>> seen;
    std::erase_if(all, [&](const Mutation& mutation) { return !seen.insert(mutation.replacements).second; });
    return all;
}

bool overlap(const Mutation& one, const Mutation& other) {
    for (const Replacement& a : one.replacements) {
        for (const Replacement& b : other.replacements) {
            if ((a.begin < b.end && b.begin < a.end) || a == b) return true;
        }
    }
    return false;
}

std::vector<Replacement> replacements_of(const Variant& variant) {
    std::vector<Replacement> all;
    for (const Mutation* mutation : variant)
        all.insert(all.end(), mutation->replacements.begin(), mutation->replacements.end());
    std::ranges::sort(all);
    return all;
}

std::string replaced(std::string_view text, std::span<const Replacement> replacements, std::size_t begin,
                     std::size_t end) {
    std::string result;
    for (const Replacement& replacement : replacements) {
        result.append(text.substr(begin, replacement.begin - begin)).append(replacement.text);
        begin = replacement.end;
    }
    return result.append(text.substr(begin, end - begin));
}

EditedText edited_text(std::string_view text, const Variant& variant) {
    const std::vector<Replacement> all = replacements_of(variant);
    const auto line_end = [&](std::size_t at) { return std::min(text.find_first_of("\r\n", at), text.size()); };
    EditedText edited;
    std::vector<Replacement> whole_lines;
    for (auto first = all.begin(), last = first; first != all.end(); first = last) {
        const std::size_t begin = first->begin == 0 ? 0 : text.rfind('\n', first->begin - 1) + 1;
        std::size_t end = line_end(first->end);
        for (; last != all.end() && last->begin <= end; ++last) end = line_end(last->end);
        const std::string changed = with_unix_line_ends(replaced(text, {first, last}, begin, end));
        const std::string before = with_unix_line_ends(text.substr(begin, end - begin));
        Words lines;
        for (const std::string_view line : split(changed, '\n')) {
            if (!trim(line).empty() || has_text(before, "\n\n")) lines.emplace_back(line);
        }
        edited.changes.push_back(
            {1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, begin), '\n')), before, join(lines, "\n")});
        if (lines.empty()) end = std::min(text.find('\n', end), text.size() - 1) + 1;
        whole_lines.push_back({begin, end, join(lines, has_text(text, "\r\n") ? "\r\n" : "\n")});
    }
    edited.text = replaced(text, whole_lines);
    return edited;
}

}  // namespace grader::mutating
