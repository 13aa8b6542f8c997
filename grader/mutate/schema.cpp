#include "grader/mutate/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "grader/base/text.hpp"
#include "grader/compile/crash.hpp"

namespace grader::mutating {
namespace {

using SiteKind = Sites::Site::Kind;

/// An insertion at either end of a site is outside it.
bool site_holds(const Sites::Site& site, std::size_t begin, std::size_t end) {
    return begin == end ? site.begin < begin && end < site.end : site.begin <= begin && end <= site.end;
}

}  // namespace

Sites::Sites(const Syntax& syntax) : syntax_(syntax) {
    if (syntax.rules->indented) return;
    const Tokens& tokens = syntax.tokens;
    const auto add = [&](SiteKind kind, Range range) {
        sites_.push_back({kind, tokens[range.begin].begin, tokens[range.end - 1].end(), tokens[range.begin].line});
    };
    const auto add_gap = [&](std::size_t token) {
        sites_.push_back({SiteKind::Gap, syntax.gap_after(token), syntax.gap_after(token), 0});
    };
    for (const Statement& statement : syntax.statements) {
        if (!statement.runs || statement.tokens.size() == 0) continue;
        const Statement& parent = syntax.statements[statement.parent];
        const Token& first = tokens[statement.tokens.begin];
        if (statement.kind == Statement::Kind::Declaration) {
            if (parent.kind == Statement::Kind::Block)
                sites_.push_back({SiteKind::Declaration, first.begin, first.begin, first.line});
        } else if (statement.kind != Statement::Kind::Block) {
            add(SiteKind::Statement, statement.tokens);
        } else {
            if (tokens[parent.tokens.begin] != "switch") add(SiteKind::Block, statement.tokens);
            add_gap(statement.tokens.begin);
            for (const std::size_t child : statement.children) add_gap(syntax.statements[child].tokens.end - 1);
        }
    }
    for (const Expression& expression : syntax.expressions) {
        if (expression.role == Expression::Role::Condition) add(SiteKind::Condition, expression.tokens);
        if (expression.role == Expression::Role::Step) add(SiteKind::Step, expression.tokens);
        if (expression.role == Expression::Role::Value) add(SiteKind::Value, expression.tokens);
    }
    std::ranges::sort(sites_, {}, [](const Site& site) {
        return std::tuple(site.begin, site.begin != site.end, none - site.end, site.kind);
    });
}

std::size_t Sites::site_of(const Replacement& replacement) const {
    auto index = static_cast<std::size_t>(std::ranges::upper_bound(sites_, replacement.begin, {}, &Site::begin) -
                                          sites_.begin());
    while (index-- > 0) {
        const Site& site = sites_[index];
        if (site.kind == SiteKind::Gap && site.begin == replacement.end && site.begin == replacement.begin) break;
        if (site_holds(site, replacement.begin, replacement.end) &&
            (site.kind == SiteKind::Block || !replacement.regroups))
            break;
    }
    return index;
}

Sites::Choice Sites::choice_for(const Variant& variant) const {
    const std::vector<Replacement> all = replacements_of(variant);
    std::vector<std::size_t> owners;
    for (const Replacement& replacement : all) owners.push_back(site_of(replacement));
    std::map<std::size_t, std::vector<Replacement>> by_site;
    for (std::size_t i = 0; i < all.size(); ++i) {
        std::size_t outermost = owners[i];
        for (const std::size_t other : owners) {
            if (other < outermost && site_holds(sites_[other], all[i].begin, all[i].end)) outermost = other;
        }
        by_site[outermost].push_back(all[i]);
    }
    Choice choice;
    for (auto& [site, replacements] : by_site) {
        if (site == none) {
            choice.fixed = std::move(replacements);
        } else {
            choice.texts[site] = replaced(syntax_.text, replacements, sites_[site].begin, sites_[site].end);
        }
    }
    return choice;
}

Schema::Schema(const Sites& sites, std::span<const Sites::Choice> choices) : sites_(sites) {
    for (const Sites::Choice& choice : choices) {
        fixed_ = choice.fixed;
        for (const auto& [site, text] : choice.texts) {
            auto& texts = switches_[site].texts;
            texts.try_emplace(text, Alternative{static_cast<std::int32_t>(texts.size() + 1)});
        }
    }
}

bool Schema::covers(const Sites::Choice& choice) const {
    return choice.fixed == fixed_ && std::ranges::all_of(choice.texts, [&](const auto& wanted) {
               const auto found = switches_.find(wanted.first);
               return found != switches_.end() && found->second.texts.contains(wanted.second);
           });
}

std::optional<std::vector<std::int32_t>> Schema::switches_for(const Sites::Choice& choice) const {
    std::vector<std::int32_t> pairs;
    for (const auto& [site, text] : choice.texts) {
        pairs.insert(pairs.end(), {static_cast<std::int32_t>(site), switches_.at(site).texts.at(text).number});
        if (pairs.back() == 0) return std::nullopt;
    }
    return pairs;
}

void Schema::write(std::string_view text) {
    text_ += text;
    line_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

void Schema::render_original(std::size_t begin, std::size_t end) {
    std::vector<Replacement> within;
    std::ranges::copy_if(fixed_, std::back_inserter(within),
                         [&](const Replacement& one) { return begin <= one.begin && one.end <= end; });
    // An array whose values have switches is no longer a constant expression.
    const Syntax& syntax = sites_.syntax();
    for (const Variable& variable : syntax.variables) {
        const Token& first = syntax.tokens[variable.type_tokens.begin];
        const bool here = variable.rank > 0 && first == "constexpr" && begin <= first.begin && first.end() <= end;
        if (here && std::ranges::count(within, first.begin, &Replacement::begin) == 0)
            within.push_back({first.begin, first.end(), "const"});
    }
    std::ranges::sort(within);
    write(replaced(syntax.text, within, begin, end));
}

/// Writes some bytes of the program, with the sites from `next` on that lie among them. Returns the first that does
/// not.
std::size_t Schema::render_sites(std::size_t next, std::size_t begin, std::size_t end) {
    const std::vector<Sites::Site>& all = sites_.all();
    while (next < all.size() && all[next].begin < end && all[next].end <= end) {
        render_original(begin, all[next].begin);
        begin = all[next].end;
        next = render_site(next);
    }
    render_original(begin, end);
    return next;
}

std::size_t Schema::render_site(std::size_t index) {
    const Sites::Site& site = sites_.all()[index];
    const LanguageRules& rules = *sites_.syntax().rules;
    const std::string hit = fmt::format("{}hit({})", rules.probes, site.line);
    const std::string on = fmt::format("{}on[{}]", rules.probes, index);
    std::vector<std::pair<const std::string*, Alternative*>> live;
    if (const auto found = switches_.find(index); found != switches_.end()) {
        for (auto& [text, alternative] : found->second.texts) {
            if (alternative.number != 0) live.emplace_back(&text, &alternative);
        }
        found->second.lines.begin = line_;
    }
    if (site.kind == SiteKind::Declaration) write(hit + ";");
    if (site.begin == site.end && live.empty()) return index + 1;

    // Statements are chosen by `if (on == 0) {a} else {b}`, and expressions by `on == 0 ? (a) : (b)`.
    const bool is_statement = site.kind < SiteKind::Condition;
    const std::string_view around = is_statement                                         ? "{@}"
                                    : site.kind == SiteKind::Condition                   ? "!!(@)"
                                    : site.kind == SiteKind::Step && !rules.strict_types ? "(void)(@)"
                                                                                         : "(@)";
    const std::string_view opening = around.substr(0, around.find('@'));
    const std::string_view closing = around.substr(around.find('@') + 1);
    const auto test = [&](std::int32_t number) {
        return fmt::format(fmt::runtime(is_statement ? "if ({} == {}) " : "{} == {} ? "), on, number);
    };
    const bool bare = live.empty() && site.kind != SiteKind::Statement && site.kind != SiteKind::Condition;
    if (!bare)
        write(site.kind == SiteKind::Gap         ? "\n{"
              : site.kind == SiteKind::Statement ? "{" + hit + ";"
              : is_statement                     ? "{"
              : site.kind == SiteKind::Condition ? hit + " && ("
              : site.kind == SiteKind::Step      ? std::string(rules.discard) + "("
                                                 : "(");
    if (!live.empty()) write(test(0));
    if (!bare) write(opening);
    const std::size_t next = render_sites(index + 1, site.begin, site.end);
    if (bare) return next;
    write(closing);
    for (const auto& [text, alternative] : live) {
        write(std::string(is_statement ? " else " : " : ") +
              (alternative == live.back().second ? "" : test(alternative->number)) + "\n");
        alternative->lines.begin = line_;
        write(std::string(opening) + *text + "\n" + std::string(closing));
        alternative->lines.end = line_ + 1;
    }
    write(is_statement ? "}" : ")");
    if (live.empty()) return next;
    switches_[index].lines.end = line_ + 1;
    write("\n");
    return next;
}

std::string Schema::render() {
    line_ = 1;
    render_sites(0, 0, sites_.syntax().text.size());
    return std::exchange(text_, {});
}

bool Schema::remove_blamed(std::string_view log) {
    const auto holds = [](Range lines, std::size_t line) { return lines.begin <= line && line < lines.end; };
    std::vector<Alternative*> blamed;
    for (const std::string_view message : split(log, '\n')) {
        const bool blames =
            has_text(message, "error") || has_text(message, "required from here") || has_text(message, "compiler.err.");
        const std::vector<CodePlace> places =
            blames && !message.starts_with('/') ? places_in(message) : std::vector<CodePlace>();
        if (places.empty()) continue;
        const std::size_t known = blamed.size();
        Switch* innermost = nullptr;
        for (auto& [site, one] : switches_) {
            if (holds(one.lines, places[0].line)) innermost = &one;
            for (auto& [text, alternative] : one.texts) {
                if (alternative.number != 0 && holds(alternative.lines, places[0].line)) blamed.push_back(&alternative);
            }
        }
        if (blamed.size() > known || innermost == nullptr) continue;
        for (auto& [text, alternative] : innermost->texts) blamed.push_back(&alternative);
    }
    for (auto& [site, one] : switches_) one.lines = {};
    bool removed = false;
    for (Alternative* alternative : blamed) removed = std::exchange(alternative->number, 0) != 0 || removed;
    return removed;
}

}  // namespace grader::mutating
