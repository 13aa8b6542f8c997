#include "grader/problem/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Names the marks that editors and web pages leave, which the parser's own words do not.
std::string syntax_fault(std::string_view text, const YAML::Exception& error) {
    const std::vector<std::string_view> lines = split(text, '\n');
    for (int number = std::min(error.mark.line, static_cast<int>(lines.size()) - 1);
         number >= std::max(0, error.mark.line - 1); --number) {
        const std::string_view line = lines[static_cast<std::size_t>(number)];
        const std::size_t first = line.find_first_not_of(' ');
        if (first != std::string_view::npos && line[first] == '\t')
            return fmt::format("line {} is indented with a tab; use spaces", number + 1);
        if (line.find("\u00a0") != std::string_view::npos)
            return fmt::format("line {} has a no-break space; use a plain one", number + 1);
        if (line.starts_with("```")) return "remove the ``` lines around it";
    }
    return printable_line(error.msg);
}

}  // namespace

/// Builds the tree from the parser's events, so that the cost of an alias is known before it is paid.
class Yaml::Builder : public YAML::EventHandler {
public:
    explicit Builder(const std::string& file) : file_(std::make_shared<const std::string>(file)) { root.file_ = file_; }

    Yaml root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(node(Kind::Null, mark), anchor); }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) node(Kind::Null, mark).fail("an alias refers to the value that holds it");
        charge(found->second, open_.size(), mark.line + 1);
        add(found->second, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        Yaml scalar = node(Kind::Scalar, mark);
        scalar.text_ = value;
        add(std::move(scalar), anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open_.push_back({node(Kind::List, mark), anchor});
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open_.push_back({node(Kind::Map, mark), anchor});
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    Yaml node(Kind kind, const YAML::Mark& mark) {
        Yaml made;
        made.kind_ = kind;
        made.line_ = mark.line + 1;
        made.file_ = file_;
        charge(made, open_.size(), made.line_);
        return made;
    }

private:
    static constexpr std::size_t max_depth = 64;
    static constexpr std::size_t max_bytes = 32 * MiB;

    struct Open {
        Yaml value;
        YAML::anchor_t anchor;
        std::optional<Yaml> pending_key;
        std::map<std::string, std::size_t> positions;
        std::vector<Yaml> merged;
    };

    void charge(const Yaml& value, std::size_t depth, int line) {
        bytes_ += sizeof(Yaml) + value.key_.size() + value.text_.size();
        if (bytes_ > max_bytes || depth > max_depth) {
            const std::string cause = depth > max_depth ? fmt::format("is nested more than {} deep", max_depth)
                                                        : "expands to more than " + format_size(max_bytes);
            throw InputError("bad_problem", fmt::format("{}:{}: the YAML {}", *file_, line, cause));
        }
        for (const Yaml& child : value.children_) charge(child, depth + 1, line);
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        for (const Yaml& source : done.merged) {
            for (const Yaml& entry : source.entries()) {
                if (done.positions.emplace(entry.key_, 0).second) done.value.children_.push_back(entry);
            }
        }
        add(std::move(done.value), done.anchor);
    }

    void add(Yaml value, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            charge(value, 0, value.line_);
            anchors_[anchor] = value;
        }
        if (open_.empty()) {
            root = std::move(value);
        } else if (Open& parent = open_.back(); parent.value.is_list()) {
            parent.value.children_.push_back(std::move(value));
        } else if (!parent.pending_key) {
            if (value && !value.is_scalar()) value.fail("a key must be plain text");
            parent.pending_key = std::move(value);
        } else {
            value.key_ = std::move(parent.pending_key->text_);
            value.line_ = parent.pending_key->line_;
            parent.pending_key.reset();
            add_entry(parent, std::move(value));
        }
    }

    static void add_entry(Open& map, Yaml value) {
        if (value.key_ == "<<") {
            map.merged = value.is_map() ? std::vector{value} : value.items();
            return;
        }
        const auto [position, fresh] = map.positions.emplace(value.key_, map.value.children_.size());
        if (fresh) {
            map.value.children_.push_back(std::move(value));
        } else if (const Yaml& first = map.value.children_[position->second];
                   !first.is_scalar() || first.text_ != value.text_) {
            value.fail(fmt::format("{} was already given on line {}", quote(value.key_), first.line_));
        }
    }

    std::shared_ptr<const std::string> file_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Yaml> anchors_;
    std::size_t bytes_ = 0;
};

std::optional<std::string> key_fault(const std::string& key, std::string_view known) {
    const std::vector<std::string> keys = split_words(known);
    if (std::ranges::find(keys, key) != keys.end()) return std::nullopt;
    const std::optional<std::string> meant = nearest(key, keys);
    return "unknown key " + quote(key) + (meant ? " (did you mean " + *meant + "?)" : "");
}

std::string not_supported(std::string_view feature, std::string_view remedy) {
    return fmt::format("{} is not supported{}{}", feature, remedy.empty() ? "" : "; ", remedy);
}

Yaml Yaml::parse(const std::string& text, const std::string& file) {
    Builder builder(file);
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        parser.HandleNextDocument(builder);
        Builder rest(file);
        if (parser.HandleNextDocument(rest) && rest.root)
            rest.root.fail("a second YAML document starts here; remove the --- above");
    } catch (const YAML::Exception& error) {
        builder.node(Kind::Null, error.mark).fail("not valid YAML: " + syntax_fault(text, error));
    }
    return std::move(builder.root);
}

const std::vector<Yaml>& Yaml::entries() const {
    if (*this && !is_map()) expected("a map of keys and values");
    return children_;
}

const Yaml& Yaml::operator[](std::string_view key) const {
    static const Yaml absent;
    const auto found = std::ranges::find(entries(), key, &Yaml::key_);
    return found == children_.end() ? absent : *found;
}

std::vector<Yaml> Yaml::items() const {
    if (is_map()) expected("a list");
    return is_scalar() ? std::vector{*this} : children_;
}

const std::string& Yaml::text() const {
    if (!is_scalar()) expected("text");
    return text_;
}

double Yaml::number(double least, double most) const {
    const std::optional<double> value = parse_finite_number(text_);
    if (!value || *value < least || *value > most) expected(fmt::format("a number from {} to {}", least, most));
    return *value;
}

bool Yaml::flag_or(bool fallback) const {
    if (!*this) return fallback;
    const std::string word = to_lower(text_);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    expected("true or false");
}

std::vector<std::string> Yaml::words() const {
    if (is_scalar()) return split_words(text_);
    if (is_map()) expected("a list");
    std::vector<std::string> words;
    for (const Yaml& item : children_) words.push_back(item.text());
    return words;
}

Duration Yaml::duration() const {
    try {
        return parse_duration(text_, key_);
    } catch (const InputError& error) {
        fail(error.what());
    }
}

std::uint64_t Yaml::size() const {
    try {
        return parse_size(text_, key_);
    } catch (const InputError& error) {
        fail(error.what());
    }
}

void Yaml::warn_of_unknown_keys(std::string_view known, std::vector<std::string>& warnings) const {
    constexpr std::size_t most_warnings = 20;
    for (const Yaml& entry : entries()) {
        if (warnings.size() >= most_warnings) return;
        if (const auto fault = key_fault(entry.key_, known))
            warnings.push_back(entry.located(*fault + "; it is ignored"));
    }
}

void Yaml::refuse_unknown_keys(std::string_view known) const {
    for (const Yaml& entry : entries()) {
        if (const auto fault = key_fault(entry.key_, known)) entry.fail(*fault);
    }
}

std::string Yaml::located(std::string_view cause) const {
    return file_ ? fmt::format("{}:{}: {}", *file_, std::max(line_, 1), printable_line(cause)) : printable_line(cause);
}

void Yaml::fail(std::string_view cause) const {
    throw InputError("bad_problem", located(cause));
}

void Yaml::unsupported(std::string_view feature, std::string_view remedy) const {
    throw InputError("unsupported_problem", located(not_supported(feature, remedy)));
}

void Yaml::expected(std::string_view kind) const {
    const std::string found = is_scalar() ? quote(text_) : is_list() ? "a list" : is_map() ? "a map" : "nothing";
    if (key_.empty()) fail(fmt::format("expected {}, not {}", kind, found));
    fail(fmt::format("{} must be {}, not {}", printable_line(shorten(key_, 60)), kind, found));
}

}  // namespace grader
