#include "grader/mutate/syntax/declarations.hpp"

namespace grader::mutating {
namespace {

constexpr std::string_view qualifiers =
    "const constexpr static final public private protected inline extern register volatile struct enum";
constexpr std::string_view integer_words =
    "int long short unsigned signed size_t int64_t uint64_t int32_t __int128 byte";
constexpr std::string_view other_type_words = "char float double bool boolean void auto var";

/// The token that closes a list of types which `open` starts; nothing if that is a comparison.
std::optional<std::size_t> closing_angle(const Tokens& tokens, std::size_t open) {
    std::ptrdiff_t depth = 0;
    for (std::size_t at = open; at < open + 60; ++at) {
        const Token& token = tokens[at];
        depth += token == "<" ? 1 : token.among("> >> >>>") ? -std::ssize(token.text) : 0;
        if (depth <= 0) return depth == 0 ? std::optional(at) : std::nullopt;
        const bool word = token.kind == Token::Kind::Name || token.kind == Token::Kind::Keyword;
        if (!word && token.kind != Token::Kind::Number && !token.among("< > >> , :: . * & [ ] ( ) + ?")) break;
        if (token.kind == Token::Kind::Close && token.partner < open) break;
    }
    return std::nullopt;
}

}  // namespace

DeclarationReader::DeclarationReader(Syntax& syntax) : syntax_(syntax) {
    Tokens& tokens = syntax.tokens;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at] != "<" || (tokens[at - 1].kind != Token::Kind::Name && tokens[at - 1] != "template")) continue;
        const std::optional<std::size_t> close = closing_angle(tokens, at);
        if (!close || tokens[*close + 1].kind == Token::Kind::Number) continue;
        std::ptrdiff_t unclosed = 0;
        for (std::size_t i = at; i < *close; ++i) {
            unclosed += tokens[i].kind == Token::Kind::Open ? 1 : tokens[i].kind == Token::Kind::Close ? -1 : 0;
        }
        if (unclosed != 0) continue;
        for (std::size_t i = at; i < *close; ++i) {
            if (tokens[i].kind != Token::Kind::Number) tokens.at(i).kind = Token::Kind::Keyword;
        }
        tokens.at(at).kind = Token::Kind::Open;
        tokens.at(at).partner = *close;
        tokens.at(*close).kind = Token::Kind::Close;
        tokens.at(*close).partner = at;
        at = *close;
    }
}

std::optional<std::size_t> DeclarationReader::type_end(Range range) const {
    const Tokens& tokens = syntax_.tokens;
    const auto is_built_in = [&](std::size_t at) {
        return tokens[at].among(integer_words) || tokens[at].among(other_type_words);
    };
    std::size_t at = range.begin;
    while (tokens[at].among(qualifiers)) ++at;
    if (is_built_in(at)) {
        while (is_built_in(at)) ++at;
    } else {
        for (;; ++at) {
            if (tokens[at++].kind != Token::Kind::Name) return std::nullopt;
            if (tokens[at] == "<" && tokens[at].kind == Token::Kind::Open) at = syntax_.after(at);
            if (!tokens[at].among(":: .")) break;
        }
    }
    while (tokens[at] == "const" || (tokens[at] == "[" && tokens[at + 1] == "]")) at = syntax_.after(at);
    std::size_t name = at;
    while (tokens[name].among("* & && const")) ++name;
    if (name >= range.end) return std::nullopt;
    if (tokens[name] == "[" && tokens[at - 1] == "auto") return at;
    const bool declares =
        tokens[name].kind == Token::Kind::Name && (name + 1 == range.end || tokens[name + 1].among("= ; , [ ( { :"));
    return declares ? std::optional(at) : std::nullopt;
}

void DeclarationReader::describe_type(Range tokens, Variable& variable) const {
    using Element = Variable::Element;
    bool known = true;
    for (std::size_t at = tokens.begin; at < tokens.end; ++at) {
        const Token& token = syntax_.tokens[at];
        variable.constant = variable.constant || token.among("const constexpr final");
        if (token.among(qualifiers) || token.among("std ::")) continue;
        variable.type += token.text;
        if (const auto alias = aliases_.find(token.text); alias != aliases_.end()) {
            variable.element = alias->second.element;
            variable.rank += alias->second.rank;
            known = known && variable.element != Element::Other;
        } else if (token.among("vector array deque string [")) {
            ++variable.rank;
            if (token == "string") variable.element = Element::Character;
        } else if (token.among("float double char bool boolean")) {
            variable.element = token.among("float double") ? Element::Real
                               : token == "char"           ? Element::Character
                                                           : Element::Boolean;
        } else if (token.among(integer_words)) {
            variable.element = Element::Integer;
        } else if (token.kind != Token::Kind::Number && !token.among("< > >> >>> , ] +") &&
                   variable.element == Element::Other) {
            known = false;
        }
    }
    if (!known) variable.element = Element::Other;
}

void DeclarationReader::add_alias(std::string_view name, Range meaning) {
    Variable type;
    describe_type(meaning, type);
    if (type.element != Variable::Element::Other) aliases_[name] = type;
}

void DeclarationReader::add_values(Range range, Expression::Role role, std::size_t statement) {
    for (const Range value : syntax_.list_in(range)) {
        const Token& first = syntax_.tokens[value.begin];
        const std::size_t brace = syntax_.find(value, "{");
        if (brace == value.end) {
            syntax_.expressions.push_back(
                {first.kind == Token::Kind::String && !syntax_.rules->strict_types ? Expression::Role::Constant : role,
                 value, statement});
        } else if (brace == value.begin || syntax_.tokens[brace - 1] == "]") {
            if (first != "[") add_values(syntax_.inside(brace), role, statement);
        }
    }
}

void DeclarationReader::read(Range range, std::size_t statement, std::size_t scope_end) {
    const Tokens& tokens = syntax_.tokens;
    const std::optional<std::size_t> end = type_end(range);
    if (!end) return;
    Variable common{.type_tokens = {range.begin, *end}, .statement = statement};
    describe_type(common.type_tokens, common);
    const Statement& owner = syntax_.statements[statement];
    const bool lasting = !owner.runs || syntax_.find(common.type_tokens, "static") < *end;
    for (const Range declarator : syntax_.list_in({*end, range.end})) {
        Variable variable = common;
        variable.scope = {declarator.end, scope_end};
        std::size_t at = declarator.begin;
        const auto add_dimension = [&] {
            ++variable.rank;
            variable.type += "[]";
        };
        for (; tokens[at].among("* & && const"); ++at) {
            if (tokens[at] == "*") add_dimension();
        }
        if (tokens[at] == "[") {
            for (const Range bound : syntax_.list_in(syntax_.inside(at))) {
                syntax_.variables.push_back({tokens[bound.begin].text,
                                             variable.scope,
                                             Variable::Element::Integer,
                                             0,
                                             "int",
                                             {},
                                             bound.begin,
                                             statement});
            }
            continue;
        }
        if (at >= declarator.end) continue;
        variable.name = tokens[at].text;
        variable.token = at;
        for (++at; tokens[at] == "["; at = syntax_.after(at)) {
            add_dimension();
            if (tokens[at + 1] != "]")
                syntax_.expressions.push_back({Expression::Role::Size, syntax_.inside(at), statement});
        }
        variable.declarator_end = at;
        variable.function = owner.kind == Statement::Kind::Function && tokens[at] == "(";
        if (at < declarator.end && tokens[at] == "=") variable.value = {at + 1, declarator.end};
        const bool plain = variable.element != Variable::Element::Other && common.rank == 0;
        variable.unset = at >= declarator.end && !lasting && owner.kind == Statement::Kind::Declaration && plain;
        const bool fixed = (lasting && syntax_.rules->constant_globals) || owner.kind == Statement::Kind::Function ||
                           (variable.constant && variable.rank == 0 && !syntax_.rules->strict_types &&
                            (lasting || syntax_.find(common.type_tokens, "constexpr") < *end ||
                             (variable.value && tokens[variable.value->begin].kind == Token::Kind::Number)));
        const Expression::Role role = fixed ? Expression::Role::Constant : Expression::Role::Value;
        if (variable.value) add_values(*variable.value, role, statement);
        if (at < declarator.end && tokens[at].among("( {") && !variable.function)
            add_values(syntax_.inside(at), role, statement);
        syntax_.variables.push_back(std::move(variable));
    }
    for (std::size_t at = range.begin + 1; at < *end; ++at) {
        const bool array_size = tokens[at].kind == Token::Kind::Number && tokens[at - 1] == ",";
        if (array_size) syntax_.expressions.push_back({Expression::Role::Size, {at, at + 1}, statement});
    }
}

}  // namespace grader::mutating
