#include "grader/report/statement/safe_html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"

namespace grader {
namespace {

// Each list has a space on both sides of every word.
constexpr std::string_view kept_tags =
    " a b blockquote br caption code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img li mark ol p pre small span strong "
    "sub sup table tbody td tfoot th thead tr u ul "
    "math mfrac mi mn mo mover mroot mrow msqrt msub msubsup msup mtable mtd mtext mtr munder munderover ";
/// Their content is kept.
constexpr std::string_view dropped_tags =
    " abbr article base big body col colgroup font footer head header html label link main meta mspace mstyle nobr o:p "
    "picture q semantics source wbr ";
/// Their content is not meant to be read. MathJax repeats a formula as TeX.
constexpr std::string_view unread_tags = " annotation mjx-assistive-mml mjx-math script style template title ";
constexpr std::string_view kept_classes =
    " captioned center figurefloat footnotes illustrated math next-sample remaining-samples smallcaps tablefloat ";

const std::map<std::string_view, std::string_view>& tag_synonyms() {
    static const std::map<std::string_view, std::string_view> synonyms = {
        {"center", "div"},  {"figure", "div"}, {"figcaption", "div"}, {"section", "div"},
        {"details", "div"}, {"summary", "p"},  {"tt", "code"},        {"kbd", "code"},
        {"samp", "code"},   {"s", "del"},      {"strike", "del"},     {"ins", "u"},
        {"var", "i"},       {"cite", "i"},     {"aside", "div"},      {"embed", "img"}};
    return synonyms;
}

bool is_listed(std::string_view word, std::string_view list) {
    return has_text(list, " " + std::string(word) + " ");
}

struct Tag {
    std::string name;  ///< In lower case, as are the names of the attributes.
    bool closes = false;
    std::map<std::string, std::string> attributes;
    std::size_t length = 0;

    [[nodiscard]] std::string operator[](const std::string& attribute) const {
        return attributes.contains(attribute) ? attributes.at(attribute) : "";
    }
    [[nodiscard]] bool has_class(std::string_view word) const { return is_listed(word, " " + (*this)["class"] + " "); }

    /// One property of the style, or else the attribute that older HTML has for it.
    [[nodiscard]] std::string styled(const std::string& property, const std::string& attribute) const {
        const std::string style = to_lower((*this)["style"]);
        for (const std::string_view rule : split(style, ';')) {
            const std::vector<std::string_view> sides = split(rule, ':');
            if (sides.size() == 2 && trim(sides[0]) == property) return std::string(trim(sides[1]));
        }
        return to_lower((*this)[attribute]);
    }
};

/// The tag that starts `text`, if its '<' starts one.
std::optional<Tag> read_tag(std::string_view text) {
    Tag tag{.closes = text.starts_with("</")};
    std::size_t at = tag.closes ? 2 : 1;
    const auto take_until = [&](std::string_view ends) {
        const std::size_t start = std::exchange(at, std::min(text.find_first_of(ends, at), text.size()));
        return text.substr(start, at - start);
    };
    const auto next_after = [&](std::string_view skipped) {
        at = std::min(text.find_first_not_of(skipped, at), text.size());
        return at < text.size() ? text[at] : '<';
    };
    tag.name = to_lower(take_until(" \t\n/<>"));
    if (tag.name.empty() || !is_letter(tag.name[0])) return std::nullopt;
    for (char next = 0; (next = next_after(" \t\n/")) != '>';) {
        if (next == '<') return std::nullopt;
        std::string& value = tag.attributes[to_lower(take_until(" \t\n/<>="))];
        if (next_after(" \t\n") != '=') {
            if (tag.name.size() == 1 && tag.attributes.size() == 1) return std::nullopt;  // As in "a<b and c>d".
            continue;
        }
        ++at;
        const char quote = next_after(" \t\n");
        const bool quoted = quote == '"' || quote == '\'';
        at += quoted ? 1 : 0;
        value = take_until(quoted ? std::string{quote, '<'} : " \t\n<>");
        if (quoted && (at == text.size() || text[at++] != quote)) return std::nullopt;
    }
    tag.length = at + 1;
    return tag;
}

/// A picture's width as HTML gives it, in pixels or per cent; empty if it has none that is known.
std::string width_in_html(const std::string& width) {
    static const std::map<std::string_view, double> pixels = {{"", 1},      {"px", 1},  {"%", 1},   {"pt", 1.33},
                                                              {"mm", 3.78}, {"em", 16}, {"in", 96}, {"cm", 37.8}};
    double amount = 0;
    const auto [rest, error] = std::from_chars(width.data(), width.data() + width.size(), amount);
    const auto unit = pixels.find(rest);
    if (error != std::errc() || unit == pixels.end() || !(amount > 0 && amount < 10'000)) return "";
    return fmt::format("{:.0f}{}", amount * unit->second, unit->first == "%" ? "%" : "");
}

bool is_embedded_picture(std::string_view url) {
    return url.starts_with("data:image/") && has_text(url.substr(0, 32), ";base64,");
}

class Rewriter {
public:
    Rewriter(std::string_view html, Formulas& formulas, StatementFiles& files)
        : html_(html), lower_(to_lower(html)), formulas_(formulas), files_(files) {}

    std::string rewritten() && {
        while (at_ < html_.size()) {
            const std::size_t start = std::min(html_.find('<', at_), html_.size());
            written_ += formulas_.put_into(without_markup(html_.substr(at_, start - at_)), code_depth_ > 0);
            at_ = start;
            if (at_ < html_.size() && !take_markup()) {
                written_ += "&lt;";
                ++at_;
            }
        }
        return std::move(written_);
    }

private:
    /// Moves past the next `end`, if there is one, and gives all that it passed.
    std::optional<std::string_view> take_through(const std::string& end) {
        const std::size_t found = absent_.contains(end) ? std::string::npos : lower_.find(end, at_);
        if (found == std::string::npos) return absent_.insert(end), std::nullopt;
        const std::size_t start = std::exchange(at_, found + end.size());
        return html_.substr(start, at_ - start);
    }

    bool take_markup() {
        const std::string_view rest = std::string_view(lower_).substr(at_);
        if (rest.starts_with("<!--")) return take_through("-->").has_value();
        if (rest.starts_with("<!doctype") || rest.starts_with("<?xml")) return take_through(">").has_value();
        const std::optional<Tag> tag = read_tag(html_.substr(at_));
        if (!tag) return false;
        const bool returns = tag->name == "a" && (*tag)["class"].starts_with("footnote-back");
        if (!tag->closes && (is_listed(tag->name, unread_tags) || tag->name == "svg" || returns))
            return take_element(*tag);
        const auto synonym = tag_synonyms().find(tag->name);
        const std::string name(synonym == tag_synonyms().end() ? tag->name : synonym->second);
        if (is_listed(name, kept_tags)) {
            write_tag(name, *tag);
        } else if (!is_listed(name, dropped_tags) && !name.starts_with("mjx-")) {
            return false;
        }
        at_ += tag->length;
        return true;
    }

    /// One whose content is no text of the statement.
    bool take_element(const Tag& tag) {
        const std::string end = "</" + tag.name + ">";
        const std::optional<std::string_view> whole = take_through(end);
        if (!whole) return false;
        const std::string content = formulas_.put_into(whole->substr(tag.length), true);
        if (tag.name == "script" && tag["type"].starts_with("math/tex"))
            written_ += formula_html(content.substr(0, content.size() - end.size()), has_text(tag["type"], "display"));
        // As a picture, it can run and load nothing.
        if (tag.name == "svg") {
            const char* space = tag["xmlns"].empty() ? R"( xmlns="http://www.w3.org/2000/svg")" : "";
            const std::string file = fmt::format("<svg{}{}{}", space, whole->substr(4, tag.length - 4), content);
            written_ += R"(<img src="data:image/svg+xml;base64,)" + to_base64(file) + R"(" alt="drawing">)";
        }
        return true;
    }

    std::string attribute(std::string_view name, std::string_view value) {
        return value.empty() ? "" : fmt::format(R"( {}="{}")", name, formulas_.put_into(without_markup(value), true));
    }

    void write_picture(const Tag& tag) {
        const std::string link = replace_all(tag["src"], "&amp;", "&");
        const bool embedded = is_embedded_picture(link);
        const std::string url = embedded ? link : files_.picture(link);
        const std::string alt = !tag["alt"].empty() || embedded ? tag["alt"] : shorten(name_of(link), 80);
        if (url.empty()) {
            const std::string words = "[picture: " + formulas_.put_into(without_markup(alt), true) + "]";
            written_ += is_web_link(link) ? "<a" + attribute("href", tag["src"]) + ">" + words + "</a>" : words;
            return;
        }
        written_ += "<img" + attribute("src", url) + attribute("alt", alt) +
                    attribute("width", width_in_html(tag.styled("width", "width"))) + ">";
    }

    static bool is_web_link(std::string_view link) {
        return link.starts_with("http://") || link.starts_with("https://");
    }

    void write_tag(const std::string& name, const Tag& tag) {
        if (name == "pre" || name == "code") code_depth_ = std::max(code_depth_ + (tag.closes ? -1 : 1), 0);
        if (name == "img") return tag.closes ? void() : write_picture(tag);
        // Polygon puts each line of an example in an element of its own.
        if (name == "div" && code_depth_ > 0) return void(written_ += tag.closes ? "\n" : "");
        if (tag.closes) return void(written_ += "</" + name + ">");
        if (name == "code") label_example(tag["class"]);

        std::vector<std::string> classes = split_words(tag["class"]);
        std::erase_if(classes, [](const std::string& word) { return !is_listed(word, kept_classes); });
        const std::string side = tag.name == "center" ? tag.name : tag.styled("text-align", "align");
        if (side == "center" || side == "right") classes.push_back(side);
        if (tag.name == "figcaption") classes.emplace_back("captioned");
        if (tag.has_class("section-title")) classes.emplace_back("title");
        written_ += "<" + name + attribute("class", join(classes, " "));
        for (const char* count : {"colspan", "rowspan", "start"}) {
            if (is_number(tag[count]) && tag[count].size() < 4) written_ += attribute(count, tag[count]);
        }
        if (name == "ol" && is_listed(tag["type"], " a A i I ")) written_ += attribute("type", tag["type"]);
        if (name == "a" && is_web_link(tag["href"])) written_ += attribute("href", tag["href"]);
        if (name == "a" && !is_web_link(tag["href"]))
            written_ += attribute("data-attachment", files_.attachment(tag["href"]));
        written_ += ">";
    }

    /// Hydro's examples are code in the languages "input1", "output1" and so on.
    void label_example(std::string_view language) {
        for (const std::string_view part : {"input", "output"}) {
            const std::string start = "language-" + std::string(part);
            if (!language.starts_with(start) || !is_number(language.substr(start.size())) ||
                !written_.ends_with("<pre>"))
                continue;
            written_.insert(written_.size() - 5,
                            fmt::format("<h3>Example {} {}</h3>", language.substr(start.size()), part));
        }
    }

    std::string_view html_;
    std::string lower_;
    Formulas& formulas_;
    StatementFiles& files_;
    std::size_t at_ = 0;
    int code_depth_ = 0;
    std::set<std::string> absent_;  ///< Ends that were looked for in vain, so that the work stays linear.
    std::string written_;
};

}  // namespace

std::string safe_html(std::string_view html, Formulas& formulas, StatementFiles& files) {
    return Rewriter(html, formulas, files).rewritten();
}

}  // namespace grader
