// The statements of C, C++ and Java.

#include <algorithm>

#include "grader/mutate/syntax/declarations.hpp"

namespace grader::mutating {
namespace {

class BraceParser {
public:
    explicit BraceParser(Syntax& syntax) : syntax_(syntax), tokens_(syntax.tokens), declarations_(syntax) {}

    void read_members(Range range, std::size_t parent) {
        const std::size_t known = syntax_.variables.size();
        for (std::size_t at = range.begin; at < range.end;) at = read_member({at, range.end}, parent);
        // A class's members are visible before their declarations too.
        for (std::size_t i = known; i < syntax_.variables.size() && syntax_.rules->strict_types; ++i) {
            if (syntax_.variables[i].function) syntax_.variables[i].scope = range;
        }
    }

private:
    using Kind = Statement::Kind;
    using Role = Expression::Role;

    /// Longer chains of `else if` and the like are passed over, to keep the recursion bounded.
    static constexpr std::size_t deepest_statement = 300;

    std::size_t close(std::size_t statement, std::size_t end) { return syntax_.statements[statement].tokens.end = end; }

    void add(Role role, Range range, std::size_t statement) {
        if (range.begin < range.end) syntax_.expressions.push_back({role, range, statement});
    }

    [[nodiscard]] std::size_t past_semicolon(Range rest) const {
        return std::min(syntax_.find(rest, ";") + 1, rest.end);
    }

    std::size_t read_directive(Range rest) {
        const std::size_t at = rest.begin;
        std::size_t end = at + 1;
        while (end < rest.end && !tokens_[end].starts_line) end = syntax_.after(end);
        if (end < at + 4 || tokens_[at + 1] != "define") return end;
        const bool has_parameters = tokens_[at + 3] == "(" && tokens_[at + 3].begin == tokens_[at + 2].end();
        const Range body{has_parameters ? syntax_.after(at + 3) : at + 3, end};
        const std::size_t statement = syntax_.add_statement(Kind::Other, at, none, false);
        add(Role::Constant, body, statement);
        declarations_.add_alias(tokens_[at + 2].text, body);
        if (body.size() == 1 && tokens_[body.begin].kind == Token::Kind::Number) {
            syntax_.variables.push_back({.name = tokens_[at + 2].text,
                                         .scope = {end, tokens_.size()},
                                         .element = Variable::Element::Integer,
                                         .type = "int",
                                         .token = at + 2,
                                         .statement = statement,
                                         .value = body,
                                         .constant = true});
        }
        return close(statement, end);
    }

    /// Anything outside a function's body.
    std::size_t read_member(Range rest, std::size_t parent) {
        const std::size_t at = rest.begin;
        if (tokens_[at] == "#") return read_directive(rest);
        if (tokens_[at].among("@ template") || tokens_[at + 1] == ":") return syntax_.after(at + 1);
        const std::size_t stop = syntax_.find(rest, "; { =");
        const Range head{at, stop};
        const std::size_t parameters = syntax_.find(head, "(");
        const bool has_body = tokens_[stop] == "{";
        const std::size_t keyword = syntax_.find(head, "class struct namespace interface record union enum");
        if (has_body && keyword < stop && (parameters == stop || tokens_[keyword] == "record")) {
            const std::size_t statement = syntax_.add_statement(Kind::Other, at, parent, false);
            if (tokens_[keyword] != "enum") read_members(syntax_.inside(stop), statement);
            return close(statement, syntax_.after(stop));
        }
        if (has_body && (parameters < stop || stop <= at + 1)) {
            if (syntax_.find(head, "constexpr consteval") < stop) return syntax_.after(stop);
            const std::size_t function = syntax_.add_statement(Kind::Function, at, parent, false);
            if (parameters < stop) declarations_.read({at, syntax_.after(parameters)}, function, rest.end);
            return read_function(function, parameters, stop);
        }
        return read_plain(rest, parent, false);
    }

    std::size_t read_function(std::size_t function, std::size_t parameters, std::size_t body) {
        if (tokens_[parameters] == "(") {
            for (const Range one : syntax_.list_in(syntax_.inside(parameters)))
                declarations_.read(one, function, syntax_.after(body));
        }
        return close(function, read_statement({body, syntax_.after(body)}, function));
    }

    /// The bodies of lambdas and anonymous classes. False if there is none.
    bool read_inner_functions(Range range, std::size_t statement) {
        bool found = false;
        for (std::size_t at = range.begin + 1; at < range.end; ++at) {
            if (tokens_[at] != "{") continue;
            const Range inner = syntax_.inside(at);
            if (syntax_.find(inner, "; if for while") == inner.end && !(tokens_[at - 1] == ")" && inner.size() > 0))
                continue;
            std::size_t head = at - 1;
            while (head > range.begin && tokens_[head] != ")" && tokens_[head] != "]") --head;
            const std::size_t parameters = tokens_[head] == ")" ? tokens_[head].partner : at;
            if (syntax_.rules->strict_types && tokens_[at - 1] == ")") {
                if (tokens_[parameters - 1] != "switch") read_members(inner, statement);
            } else {
                read_function(syntax_.add_statement(Kind::Function, at, statement, false), parameters, at);
            }
            found = true;
            at = inner.end;
        }
        return found;
    }

    /// A declaration or a simple statement, up to its semicolon.
    std::size_t read_plain(Range rest, std::size_t parent, bool runs) {
        const Range range{rest.begin, syntax_.find(rest, ";")};
        const Token& first = tokens_[range.begin];
        if (first == "typedef" && range.size() > 2)
            declarations_.add_alias(tokens_[range.end - 1].text, {range.begin + 1, range.end - 1});
        if (first == "using" && range.size() > 3)
            declarations_.add_alias(tokens_[range.begin + 1].text, {range.begin + 3, range.end});
        const bool declares = declarations_.type_end(range).has_value();
        const bool constructs = first.among("super this") && tokens_[range.begin + 1] == "(";
        const bool simple =
            runs && !constructs && !first.among("typedef using struct class enum static_assert static const final");
        const std::size_t statement = syntax_.add_statement(declares ? Kind::Declaration
                                                            : simple ? Kind::Simple
                                                                     : Kind::Other,
                                                            range.begin, parent, runs && (declares || simple));
        if (declares) declarations_.read(range, statement, rest.end);
        const bool has_functions = (declares || simple) && read_inner_functions(range, statement);
        if (simple && !declares && !has_functions) add(Role::Action, range, statement);
        return close(statement, past_semicolon(rest));
    }

    void add_condition(Range range, std::size_t statement) {
        const bool declares = syntax_.find(range, ";") < range.end ||
                              (declarations_.type_end(range) && syntax_.find(range, "=") < range.end);
        const bool literal = range.size() == 1 && tokens_[range.begin].among("true 1");
        if (!declares && !literal) add(Role::Condition, range, statement);
    }

    std::size_t read_for(Range rest, std::size_t parent) {
        const std::size_t loop = syntax_.add_statement(Kind::Loop, rest.begin, parent, true);
        const Range head = syntax_.inside(rest.begin + 1);
        const std::size_t end = read_statement({head.end + 1, rest.end}, loop);
        const Range start{head.begin, syntax_.find(head, syntax_.find(head, ";") < head.end ? ";" : ":")};
        declarations_.read(start, loop, end);
        if (tokens_[start.end] != ";") return close(loop, end);
        const std::size_t second = syntax_.find({start.end + 1, head.end}, ";");
        add_condition({start.end + 1, second}, loop);
        if (!declarations_.type_end(start)) {
            for (const Range step : syntax_.list_in(start)) add(Role::Step, step, loop);
        }
        for (const Range step : syntax_.list_in({second + 1, head.end})) add(Role::Step, step, loop);
        return close(loop, end);
    }

    /// A macro that heads a loop, as in `rep(i, n)`.
    std::size_t read_macro_loop(Range rest, std::size_t parent) {
        const std::size_t loop = syntax_.add_statement(Kind::Loop, rest.begin, parent, true);
        const Range body{syntax_.after(rest.begin + 1),
                         read_statement({syntax_.after(rest.begin + 1), rest.end}, loop)};
        const std::vector<Range> arguments = syntax_.list_in(syntax_.inside(rest.begin + 1));
        for (std::size_t i = 1; i < arguments.size(); ++i) add(Role::Value, arguments[i], loop);
        if (arguments.size() > 1) {
            syntax_.variables.push_back({tokens_[arguments[0].begin].text,
                                         body,
                                         Variable::Element::Integer,
                                         0,
                                         "int",
                                         {},
                                         arguments[0].begin,
                                         loop});
        }
        return close(loop, body.end);
    }

    std::size_t read_statement(Range rest, std::size_t parent) {
        if (rest.begin >= rest.end || depth_ == deepest_statement) return rest.end;
        ++depth_;
        const std::size_t end = read_by_first_token(rest, parent);
        --depth_;
        return end;
    }

    std::size_t read_by_first_token(Range rest, std::size_t parent) {
        const std::size_t at = rest.begin;
        const Token& first = tokens_[at];
        const bool has_head = tokens_[at + 1] == "(";
        const auto open = [&](Kind kind, bool runs = true) { return syntax_.add_statement(kind, at, parent, runs); };
        if (first == "#") return read_directive(rest);
        if (first == "{") {
            const std::size_t block = open(Kind::Block);
            for (std::size_t next = at + 1; next < first.partner;) next = read_statement({next, first.partner}, block);
            return close(block, first.partner + 1);
        }
        if (first == "for" && has_head) return read_for(rest, parent);
        if (first.among("if while switch do try catch finally synchronized")) {
            const std::size_t statement = open(first == "if"             ? Kind::Branch
                                               : first.among("while do") ? Kind::Loop
                                                                         : Kind::Other,
                                               !first.among("try catch finally"));
            const std::size_t head = tokens_[at + 1] == "constexpr" ? at + 2 : at + 1;
            const bool headed = tokens_[head] == "(" && first != "do";
            if (has_head && first.among("if while")) add_condition(syntax_.inside(head), statement);
            std::size_t end = read_statement({headed ? syntax_.after(head) : head, rest.end}, statement);
            if (first == "if" && tokens_[end] == "else") end = read_statement({end + 1, rest.end}, statement);
            if (first == "do" && tokens_[end] == "while" && tokens_[end + 1] == "(") {
                add_condition(syntax_.inside(end + 1), statement);
                end = past_semicolon({end, rest.end});
            }
            return close(statement, end);
        }
        if (first.among("case default") || (first.kind == Token::Kind::Name && tokens_[at + 1] == ":")) {
            const std::size_t label = open(Kind::Other, false);
            const std::size_t end = std::min(syntax_.find(rest, ": ->") + 1, rest.end);
            if (first == "case") add(Role::Constant, {at + 1, end - 1}, label);
            // A labelled loop, and what follows an arrow, must stay right behind the label.
            if (tokens_[end - 1] == ":" && (first.kind != Token::Kind::Name || !syntax_.rules->strict_types))
                return close(label, end);
            const std::size_t labelled = syntax_.statements.size();
            close(label, read_statement({end, rest.end}, label));
            if (first.kind == Token::Kind::Name && labelled < syntax_.statements.size())
                syntax_.statements[labelled].runs = false;
            return syntax_.statements[label].tokens.end;
        }
        if (first.kind == Token::Kind::Name && has_head && syntax_.after(at + 1) < rest.end) {
            const Token& next = tokens_[syntax_.after(at + 1)];
            if (next == "{" || next.kind == Token::Kind::Name || next.kind == Token::Kind::Keyword)
                return read_macro_loop(rest, parent);
        }
        return read_plain(rest, parent, true);
    }

    Syntax& syntax_;
    const Tokens& tokens_;
    DeclarationReader declarations_;
    std::size_t depth_ = 0;
};

}  // namespace

void parse_braces(Syntax& syntax) {
    BraceParser(syntax).read_members({0, syntax.tokens.size() - 1}, none);
}

}  // namespace grader::mutating
