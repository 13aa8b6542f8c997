// Edits that delete, add, move and join statements.

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/mutate/edits/editor.hpp"

namespace grader::mutating {
namespace {

class StatementEdits {
public:
    explicit StatementEdits(Editor& editor)
        : editor_(editor), syntax_(editor.syntax), tokens_(editor.tokens), indented_(editor.rules.indented) {}

    void edit(std::size_t index) {
        const Statement& statement = at(index);
        if (!statement.runs || statement.parent == none || statement.tokens.size() == 0) return;
        editor_.focus(statement);
        if (statement.kind == Kind::Simple) edit_simple(index);
        if (statement.kind == Kind::Branch) edit_branch(index);
        if (statement.kind == Kind::Loop || statement.kind == Kind::Branch) edit_body(index);
        if (statement.kind == Kind::Loop) add_resets(index);
        if (is_movable(index)) move_around(index);
    }

private:
    using Kind = Statement::Kind;

    [[nodiscard]] const Statement& at(std::size_t index) const { return syntax_.statements[index]; }
    [[nodiscard]] const Token& first_of(std::size_t index) const { return tokens_[at(index).tokens.begin]; }
    [[nodiscard]] std::string terminated(std::string_view code) const {
        return std::string(code) + (indented_ ? "" : ";");
    }
    [[nodiscard]] bool jumps(std::size_t index) const {
        return first_of(index).among("return break continue throw goto");
    }
    void add(double cost, std::vector<Replacement> replacements) {
        editor_.add(Mutation::Kind::Statement, cost, std::move(replacements));
    }

    /// The statement `step` places further in the same block; or `none`.
    [[nodiscard]] std::size_t sibling(std::size_t index, std::ptrdiff_t step) const {
        const Statement& block = at(at(index).parent);
        const std::ptrdiff_t place = std::ranges::find(block.children, index) - block.children.begin() + step;
        return block.kind == Kind::Block && place >= 0 && place < std::ssize(block.children)
                   ? block.children[static_cast<std::size_t>(place)]
                   : none;
    }

    [[nodiscard]] bool is_continued(std::size_t index) const {
        const std::size_t next = sibling(index, 1);
        return next != none && first_of(next).among("elif else except finally catch");
    }

    /// The statements of a loop's or a branch's first body, if that is a block on lines of its own.
    [[nodiscard]] std::vector<std::size_t> body_of(std::size_t index) const {
        if (at(index).children.empty() || at(at(index).children[0]).kind != Kind::Block) return {};
        const std::vector<std::size_t>& body = at(at(index).children[0]).children;
        return body.empty() || (indented_ && !first_of(body[0]).starts_line) ? std::vector<std::size_t>() : body;
    }

    [[nodiscard]] bool is_movable(std::size_t index) const {
        const Statement& statement = at(index);
        const bool small = tokens_[statement.tokens.end - 1].line - first_of(index).line < 4;
        return at(statement.parent).kind == Kind::Block && small && !is_continued(index) && first_of(index) != "elif" &&
               (statement.kind == Kind::Simple || statement.kind == Kind::Branch) &&
               statement.tokens.size() > (indented_ ? 0 : 1) &&
               !(editor_.rules.strict_types && (jumps(index) || sets_first_value(index)));
    }

    /// Java refuses a program in which a variable may be read before it is set.
    [[nodiscard]] bool sets_first_value(std::size_t index) const {
        for (std::size_t token = at(index).tokens.begin; token < at(index).tokens.end; ++token) {
            const Variable* variable =
                tokens_[token + 1] == "=" ? syntax_.variable(tokens_[token].text, token) : nullptr;
            if ((variable != nullptr && (variable->unset || variable->constant)) ||
                (token > 0 && tokens_[token] == "this"))
                return true;
        }
        return false;
    }

    [[nodiscard]] Replacement deletion(std::size_t index) const {
        const Statement& parent = at(at(index).parent);
        const bool needed = indented_ ? parent.children.size() == 1 : parent.kind != Kind::Block;
        return editor_.replacement(at(index).tokens, !needed ? "" : indented_ ? "pass" : "{}");
    }

    /// New code on a line after `token`, indented like the statement `like`.
    [[nodiscard]] Replacement insertion(std::size_t token, std::size_t like, const std::string& code) const {
        const std::string indent = "\n" + syntax_.indent_of(at(like).tokens.begin);
        return {syntax_.gap_after(token), syntax_.gap_after(token),
                first_of(like).starts_line ? indent + replace_all(code, "\n", indent) : "\n" + code};
    }
    [[nodiscard]] Replacement before(std::size_t index, const std::string& code) const {
        return insertion(at(index).tokens.begin - 1, index, code);
    }
    [[nodiscard]] Replacement after(std::size_t index, const std::string& code) const {
        return insertion(at(index).tokens.end - 1, index, code);
    }

    [[nodiscard]] std::string unindented(std::size_t index) const {
        return replace_all(syntax_.text_of(at(index).tokens), "\n" + syntax_.indent_of(at(index).tokens.begin), "\n");
    }

    /// Whether a statement uses a variable that is declared inside `outer`, and so cannot leave it.
    [[nodiscard]] bool is_bound_to(std::size_t index, std::size_t outer) const {
        for (std::size_t token = at(index).tokens.begin; token < at(index).tokens.end; ++token) {
            const Variable* variable = syntax_.variable(tokens_[token].text, token);
            if (tokens_[token].among("break continue") && syntax_.enclosing(outer, Kind::Loop) == none) return true;
            if (!indented_ && variable != nullptr && variable->token >= at(outer).tokens.begin &&
                variable->token < at(index).tokens.begin)
                return true;
        }
        return false;
    }

    void edit_simple(std::size_t index) {
        const Range range = at(index).tokens;
        const Token& first = first_of(index);
        if (first == ";" || first == "pass" || !at(index).children.empty()) return;
        const bool returns_value = !indented_ && first.among("return throw") && range.size() > 2;
        const bool needed = returns_value
                                ? editor_.rules.strict_types || at(at(at(index).parent).parent).kind == Kind::Function
                                : editor_.rules.strict_types && sets_first_value(index);
        if (!needed) add(2.6, {deletion(index)});
        if (first == "break" && !editor_.rules.strict_types)
            add(3.4, {editor_.replacement(range, terminated(editor_.rules.exit))});
        // A call whose result is dropped.
        if (indented_ && first.kind == Token::Kind::Name && tokens_[range.end - 1] == ")" &&
            syntax_.find(range, assignments) == range.end && first != "print") {
            const std::string call = syntax_.text_of(range);
            if (tokens_[range.begin + 1] == ".")
                add(3.5, {editor_.replacement(range, std::string(first.text) + " = " + call)});
            if (tokens_[range.begin + 1] == "(")
                add(3.8, {editor_.replacement(range,
                                              (syntax_.enclosing(index, Kind::Function) == none ? "print(" + call + ")"
                                                                                                : "return " + call))});
        }
        const std::size_t next = sibling(index, 1);
        if (next != none && first_of(next).among("case default") && !jumps(index)) add(2, {after(index, "break;")});
    }

    void edit_branch(std::size_t index) {
        const Range range = at(index).tokens;
        const Range keyword{range.begin, range.begin + 1};
        const bool has_else = at(index).children.size() > 1 || is_continued(index);
        const bool chained =
            first_of(index) == "elif" || (range.begin > 0 && tokens_[range.begin - 1] == "else" && !indented_);
        const std::size_t previous = sibling(index, -1);
        if (!chained && previous != none && at(previous).kind == Kind::Branch && ends_open(previous)) {
            Replacement joined = editor_.replacement(keyword, indented_ ? "elif" : "else if");
            joined.regroups = true;
            add(2.2, {joined});
        }
        if (chained && !editor_.rules.strict_types) {
            Replacement parted = editor_.replacement({range.begin - (indented_ ? 0 : 1), keyword.end}, "if");
            parted.regroups = true;
            add(3, {parted});
            const std::size_t head_end = indented_ ? syntax_.find(range, ":") : syntax_.after(keyword.end);
            if (!has_else) add(2.8, {editor_.replacement({range.begin - (indented_ ? 0 : 1), head_end}, "else")});
        }
        if (chained || has_else) return;
        add(3.6, {editor_.replacement(keyword, "while")});
        if (is_movable(index)) add(3.4, {deletion(index)});
    }

    /// Whether an `else` could follow a chain of branches.
    [[nodiscard]] bool ends_open(std::size_t branch) const {
        while (at(branch).children.size() > 1 && at(at(branch).children[1]).kind == Kind::Branch)
            branch = at(branch).children[1];
        return at(branch).children.size() == 1;
    }

    void edit_body(std::size_t index) {
        const Statement& statement = at(index);
        if (statement.children.empty()) return;
        const std::size_t only = statement.children[0];
        const std::size_t next = sibling(index, 1);
        if (!indented_ && statement.children.size() == 1 && next != none && at(next).runs &&
            at(next).kind != Kind::Declaration && at(only).kind == Kind::Simple) {
            // A stray semicolon, or braces that are missing around two statements.
            const Range both{at(only).tokens.begin, at(next).tokens.end};
            const bool aligned =
                syntax_.indent_of(at(next).tokens.begin).size() > syntax_.indent_of(statement.tokens.begin).size();
            Replacement joined = first_of(only) == ";" ? editor_.replacement(at(only).tokens, "")
                                                       : editor_.replacement(both, "{ " + syntax_.text_of(both) + " }");
            joined.regroups = true;
            if (first_of(only) == ";" || aligned) add(1.5, {joined});
        }
        if (first_of(index) == "while" && !editor_.rules.strict_types &&
            syntax_.text_of(statement.tokens).find("break") == std::string::npos &&
            syntax_.text_of(statement.tokens).find("continue") == std::string::npos) {
            add(4.2, {editor_.replacement({statement.tokens.begin, statement.tokens.begin + 1}, "if")});
        }
        const std::vector<std::size_t> body = body_of(index);
        if (statement.kind != Kind::Branch || body.empty() || jumps(body.back()) ||
            at(body.back()).kind != Kind::Simple)
            return;
        if (syntax_.enclosing(index, Kind::Loop) != none) {
            add(3.2, {after(body.back(), terminated("break"))});
            add(3.8, {after(body.back(), terminated("continue"))});
        }
        add(3.8, {after(body.back(), terminated(editor_.rules.exit))});
    }

    /// Code that gives a variable its first value again; empty if there is no simple way.
    [[nodiscard]] std::string reset_of(const Variable& variable) const {
        const std::string name(variable.name);
        if (variable.constant || variable.function) return "";
        if (variable.value && (variable.rank == 0 || indented_ || editor_.rules.strict_types) &&
            (indented_ || tokens_[variable.value->begin] != "{")) {
            const std::string value = syntax_.text_of(*variable.value);
            const bool reads = value.find("input") != std::string::npos || value.find("read") != std::string::npos ||
                               value.find("next") != std::string::npos || value.find("System.in") != std::string::npos;
            return reads || value.size() > 80 ? "" : terminated(name + " = " + value);
        }
        if (indented_) return "";
        if (variable.rank == 0 && variable.element != Variable::Element::Other)
            return name + (variable.element == Variable::Element::Boolean && !editor_.rules.constant_globals
                               ? " = false;"
                               : " = 0;");
        if (editor_.rules.strict_types) return "";
        if (variable.type.ends_with("[]")) {
            const bool whole_array = variable.element != Variable::Element::Other &&
                                     tokens_[variable.token + 1] == "[" &&
                                     at(variable.statement).kind == Kind::Declaration &&
                                     !variable.type.starts_with("vector") && !variable.type.starts_with("string");
            const bool declared = syntax_.text.find("string.h>") != std::string_view::npos ||
                                  syntax_.text.find("<cstring>") != std::string_view::npos ||
                                  syntax_.text.find("stdc++.h>") != std::string_view::npos;
            if (variable.type.starts_with("vector")) return "for (auto& each : " + name + ") each.clear();";
            return whole_array ? (declared ? "memset(" : "__builtin_memset(") + name + ", 0, sizeof " + name + ");"
                               : "";
        }
        const Token container{.text = std::string_view(variable.type).substr(0, variable.type.find('<'))};
        if (container.among("vector string set map multiset deque unordered_map unordered_set"))
            return name + ".clear();";
        return container.among("queue stack priority_queue array") ? name + " = {};" : "";
    }

    /// A variable from outside a loop keeps what the round before left in it.
    void add_resets(std::size_t index) {
        const std::vector<std::size_t> body = body_of(index);
        if (body.empty()) return;
        const Range range = at(index).tokens;
        for (const Variable* variable : editor_.visible_at(range.begin)) {
            const bool outside_function = variable->statement != none && !at(variable->statement).runs &&
                                          at(variable->statement).kind == Kind::Declaration;
            const bool used = std::any_of(&tokens_[at(body[0]).tokens.begin], &tokens_[range.end],
                                          [&](const Token& token) { return token == variable->name; });
            const std::string reset = used || outside_function ? reset_of(*variable) : "";
            if (reset.empty()) continue;
            editor_.add(Mutation::Kind::Reset, used ? 3 : 3.6, {before(body[0], reset)});
            for (const std::size_t inner : body) {
                // Also before an inner loop, and at the end of a branch, as when a run of equal items ends.
                if (!used) break;
                if (at(inner).kind == Kind::Loop && inner != body[0])
                    editor_.add(Mutation::Kind::Reset, 3.8, {before(inner, reset)});
                const std::vector<std::size_t> branch = body_of(inner);
                if (at(inner).kind != Kind::Loop && !branch.empty() && !jumps(branch.back()))
                    editor_.add(Mutation::Kind::Reset, 4.2, {after(branch.back(), reset)});
            }
            if (used && range.begin > 0 && at(at(index).parent).kind == Kind::Block && variable->rank == 0)
                editor_.add(Mutation::Kind::Reset, 4, {before(index, reset)});
        }
    }

    void move_around(std::size_t index) {
        const std::string code = unindented(index);
        const std::size_t previous = sibling(index, -1);
        const std::size_t next = sibling(index, 1);
        const std::size_t outer = at(at(index).parent).parent;
        const auto move = [&](double cost, Replacement there) { add(cost, {deletion(index), std::move(there)}); };
        const auto has_body = [&](std::size_t other) {
            return other != none && at(other).kind != Kind::Function && at(other).runs && !body_of(other).empty();
        };
        if (next != none && !jumps(next) && !is_continued(next) && at(next).runs && at(next).kind != Kind::Function &&
            at(next).kind != Kind::Declaration)
            move(3.7, after(next, code));
        if (previous != none && at(previous).kind == Kind::Loop && at(previous).tokens.begin > 0)
            move(4.4, before(previous, code));
        if (has_body(previous) && !jumps(body_of(previous).back())) move(3.6, after(body_of(previous).back(), code));
        if (has_body(next)) move(3.6, before(body_of(next)[0], code));
        if (outer == none || !has_body(outer) || at(outer).kind == Kind::Block ||
            at(at(outer).parent).kind != Kind::Block || (previous == none && next == none) || is_bound_to(index, outer))
            return;
        std::size_t last = outer;
        while (is_continued(last)) last = sibling(last, 1);
        move(next == none ? 3 : 4.4, after(last, code));
        if (at(outer).tokens.begin > 0 && !first_of(outer).among("elif else"))
            move(previous == none ? 3.4 : 4.6, before(outer, code));
    }

    Editor& editor_;
    const Syntax& syntax_;
    const Tokens& tokens_;
    bool indented_;
};

}  // namespace

void edit_statements(Editor& editor) {
    StatementEdits edits(editor);
    for (std::size_t index = 0; index < editor.syntax.statements.size(); ++index) edits.edit(index);
}

}  // namespace grader::mutating
