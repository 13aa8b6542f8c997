// The statements of Python. `elif` and `else` are statements of their own, beside their `if`.

#include <algorithm>

#include "grader/mutate/syntax/syntax.hpp"

namespace grader::mutating {
namespace {

class IndentationParser {
public:
    explicit IndentationParser(Syntax& syntax) : syntax_(syntax), tokens_(syntax.tokens), all_{0, tokens_.size() - 1} {}

    void run() {
        read_block(all_, none);
        for (const Expression& expression : syntax_.expressions) add_assigned(expression);
        infer_ranks();
    }

private:
    using Kind = Statement::Kind;

    [[nodiscard]] std::size_t line_end(std::size_t at) const {
        do at = syntax_.after(at);
        while (!tokens_[at].starts_line);
        return at;
    }

    void read_block(Range range, std::size_t parent) {
        const std::size_t block = syntax_.add_statement(Kind::Block, range.begin, parent, true);
        syntax_.statements[block].tokens = range;
        for (std::size_t at = range.begin; at < range.end;) at = read_statement({at, range.end}, block);
    }

    std::size_t read_statement(Range rest, std::size_t block) {
        const Token& first = tokens_[rest.begin];
        const Range line{rest.begin, std::min(line_end(rest.begin), rest.end)};
        const bool compound =
            first.among("if elif else while for def class try except finally with") || tokens_[line.end - 1] == ":";
        if (!compound || syntax_.find(line, ":") == line.end) {
            const Range range{line.begin, syntax_.find(line, ";")};
            const bool idle = first.among("import from global nonlocal @ ;") ||
                              (range.size() == 1 && first.kind == Token::Kind::String);
            const std::size_t statement =
                syntax_.add_statement(idle ? Kind::Other : Kind::Simple, range.begin, block, true);
            syntax_.statements[statement].tokens = range;
            if (!idle) syntax_.expressions.push_back({Expression::Role::Action, range, statement});
            return std::min(range.end + 1, line.end);
        }
        const Kind kind = first.among("if elif")     ? Kind::Branch
                          : first.among("while for") ? Kind::Loop
                          : first == "def"           ? Kind::Function
                                                     : Kind::Other;
        const std::size_t statement = syntax_.add_statement(kind, line.begin, block, true);
        const Range head{line.begin + 1, syntax_.find(line, ":")};
        const std::size_t indent = syntax_.indent_of(line.begin).size();
        std::size_t end = line.end;
        while (end < rest.end && syntax_.indent_of(end).size() > indent) end = line_end(end);
        syntax_.statements[statement].tokens.end = end;
        if (first == "def" && head.size() > 2 && tokens_[head.begin + 1] == "(") {
            syntax_.variables.push_back(
                {.name = tokens_[head.begin].text, .scope = all_, .token = head.begin, .function = true});
            for (const Range parameter : syntax_.list_in(syntax_.inside(head.begin + 1)))
                declare(parameter.begin, {head.end, end}, statement);
        } else if (kind != Kind::Other && head.size() > 0) {
            syntax_.expressions.push_back(
                {first == "for" ? Expression::Role::Step : Expression::Role::Condition, head, statement});
        }
        if (head.end + 1 < end) read_block({head.end + 1, end}, statement);
        return end;
    }

    /// False if the token is no name, or the scope has it already.
    bool declare(std::size_t token, Range scope, std::size_t statement) {
        const auto same = [&](const Variable& one) {
            return tokens_[token] == one.name && one.scope.end == scope.end && one.scope.begin <= token;
        };
        if (tokens_[token].kind != Token::Kind::Name || tokens_[token].among("_ self") ||
            std::ranges::any_of(syntax_.variables, same))
            return false;
        syntax_.variables.push_back({.name = tokens_[token].text,
                                     .scope = scope,
                                     .element = Variable::Element::Integer,
                                     .token = token,
                                     .statement = statement});
        return true;
    }

    void declare_targets(Range targets, Range scope, std::size_t statement) {
        for (const Range target : syntax_.list_in(targets)) {
            if (target.size() == 1) declare(target.begin, scope, statement);
            if (tokens_[target.begin].kind == Token::Kind::Open)
                declare_targets(syntax_.inside(target.begin), scope, statement);
        }
    }

    void add_assigned(const Expression& expression) {
        const std::size_t function = syntax_.enclosing(expression.statement, Kind::Function);
        const Range range = expression.tokens;
        const Range scope{range.end, function == none ? all_.end : syntax_.statements[function].tokens.end};
        const std::size_t sign = syntax_.find(range, expression.role == Expression::Role::Step ? "in" : "=");
        if (expression.role != Expression::Role::Condition && sign < range.end) {
            const bool plain = sign == range.begin + 1 && tokens_[sign] == "=";
            if (plain && declare(range.begin, scope, expression.statement))
                syntax_.variables.back().value = {sign + 1, range.end};
            declare_targets({range.begin, sign}, scope, expression.statement);
        }
        for (std::size_t at = range.begin; at < range.end; ++at) {
            if (tokens_[at] == "for")
                declare_targets({at + 1, syntax_.find({at, range.end}, "in")}, range, expression.statement);
        }
    }

    /// A name counts as a number unless it is used as a collection or called.
    void infer_ranks() {
        for (Variable& variable : syntax_.variables) {
            // A function sees the globals that are set after it.
            const bool global = variable.statement != none && syntax_.statements[variable.statement].parent == 0;
            if (global && variable.scope.end == all_.end &&
                syntax_.statements[variable.statement].kind == Kind::Simple) {
                const auto earlier = [&](const Statement& one) {
                    return one.kind == Kind::Function && one.tokens.begin < variable.token;
                };
                if (std::ranges::any_of(syntax_.statements, earlier)) variable.scope.begin = 0;
            }
            if (variable.value && tokens_[variable.value->begin].among("[ { list sorted set dict deque input"))
                variable.rank = 1;
            for (std::size_t at = std::max<std::size_t>(variable.scope.begin, 2); at < variable.scope.end; ++at) {
                if (tokens_[at] != variable.name || tokens_[at - 1] == ".") continue;
                std::size_t indexes = 0;
                for (std::size_t next = at + 1; tokens_[next] == "[" && !tokens_[next].starts_line;
                     next = syntax_.after(next))
                    ++indexes;
                const bool collection = tokens_[at + 1] == "." || tokens_[at - 1] == "in" ||
                                        (tokens_[at - 2] == "len" && tokens_[at + 1] == ")");
                variable.rank = std::max({variable.rank, indexes, std::size_t{collection}});
                variable.function = variable.function || (tokens_[at + 1] == "(" && !tokens_[at + 1].starts_line);
            }
        }
    }

    Syntax& syntax_;
    const Tokens& tokens_;
    Range all_;
};

}  // namespace

void parse_indentation(Syntax& syntax) {
    IndentationParser(syntax).run();
}

}  // namespace grader::mutating
