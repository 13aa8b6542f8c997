// Edits of declarations: a first value, a wider type, a type with fractions.

#include <algorithm>
#include <utility>

#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {
namespace {

/// Changes the conversions that print or read the variables declared with `type`, so that they suit a new type.
void convert_formats(const Editor& editor, Range type, std::string_view printed, std::string_view scanned,
                     std::vector<Replacement>& replacements) {
    const Tokens& tokens = editor.tokens;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (!tokens[at].among("printf scanf") || tokens[at + 1] != "(" || tokens[at + 2].kind != Token::Kind::String)
            continue;
        const std::vector<Range> arguments = editor.syntax.list_in(editor.syntax.inside(at + 1));
        std::string format(tokens[at + 2].text);
        std::size_t percent = format.find('%');
        for (std::size_t i = 1; i < arguments.size() && percent != std::string::npos; ++i) {
            const std::size_t letter = format.find_first_not_of("0123456789.-", percent + 1);
            const std::size_t name = arguments[i].begin + (tokens[arguments[i].begin] == "&" ? 1 : 0);
            const Variable* variable = editor.syntax.variable(tokens[name].text, name);
            if (variable != nullptr && variable->type_tokens.begin == type.begin && letter != std::string::npos &&
                std::string_view("dif").find(format[letter]) != std::string_view::npos) {
                format.replace(letter, 1, tokens[at] == "scanf" ? scanned : printed);
            }
            percent = format.find('%', percent + 1);
        }
        if (tokens[at + 2] != format) replacements.push_back(editor.replacement({at + 2, at + 3}, format));
    }
}

/// False if a variable that is declared with `type` is in an index, or on a line with an operator for integers.
bool may_be_real(const Editor& editor, Range type) {
    std::size_t index_end = 0;
    std::size_t used_on = 0;
    std::size_t integers_on = 0;
    for (std::size_t at = type.end; at < editor.tokens.size(); ++at) {
        const Token& token = editor.tokens[at];
        if (token == "[") index_end = std::max(index_end, token.partner == none ? 0 : token.partner);
        if (token.among("% %= ^ | switch")) integers_on = token.line;
        const Variable* variable = token.kind == Token::Kind::Name ? editor.syntax.variable(token.text, at) : nullptr;
        const bool used = variable != nullptr && variable->type_tokens.begin == type.begin;
        if (used) used_on = token.line;
        if ((used && at < index_end) || (used_on == integers_on && used_on != 0)) return false;
    }
    return !editor.rules.strict_types;
}

void change_type(Editor& editor, const Variable& variable) {
    const Range type = variable.type_tokens;
    for (std::size_t at = type.begin; at < type.end; ++at) {
        const Token& word = editor.tokens[at];
        const auto change = [&](double cost, std::string_view to, std::string_view printed, std::string_view scanned) {
            std::vector<Replacement> all = {editor.replacement({at, at + 1}, std::string(to))};
            if (!editor.rules.strict_types && !printed.empty()) convert_formats(editor, type, printed, scanned, all);
            if (editor.rules.strict_types && variable.value && editor.tokens[variable.value->begin] == "new") {
                const std::size_t element = variable.value->begin + 1;
                if (editor.tokens[element] == word.text)
                    all.push_back(editor.replacement({element, element + 1}, std::string(to)));
            }
            editor.add(Mutation::Kind::Widen, cost, std::move(all));
        };
        if (word == "int" && editor.syntax.find(type, "long short") == type.end) {
            change(3.6, editor.rules.wide_integer, "lld", "lld");
            if (variable.rank == 0 && may_be_real(editor, type)) change(4.4, "double", "f", "lf");
        }
        if (word == "float") change(3.4, "double", "f", "lf");
        if (word.among("char short byte") && editor.syntax.find(type, "int") == type.end)
            change(word == "char" ? 4.2 : 3.2, "int", "", "");
        if (word.among("unsigned size_t") && type.size() == 1) change(4, "int", "", "");
    }
}

}  // namespace

void edit_declarations(Editor& editor) {
    editor.focus_on_all();
    std::size_t last_type = none;
    for (const Variable& variable : editor.syntax.variables) {
        if (variable.type_tokens.size() == 0 || variable.name == "main") continue;
        if (std::exchange(last_type, variable.type_tokens.begin) != variable.type_tokens.begin)
            change_type(editor, variable);
        if (!variable.unset || editor.rules.strict_types) continue;
        const Range declarator{variable.token, variable.declarator_end};
        const std::string text = editor.syntax.text_of(declarator);
        editor.add(Mutation::Kind::Initialise, 2.4, declarator, text + (declarator.size() > 1 ? " = {0}" : " = 0"));
        if (variable.rank == 0) editor.add(Mutation::Kind::Initialise, 3.6, declarator, text + " = 1");
    }
}

}  // namespace grader::mutating
