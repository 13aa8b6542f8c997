#pragma once

#include <map>
#include <optional>

#include "grader/mutate/mutation.hpp"

namespace grader::mutating {

/// The places in a program where a switch can choose at run time between the original text and others.
class Sites {
public:
    struct Site {
        enum class Kind { Gap, Declaration, Statement, Block, Condition, Step, Value };

        Kind kind;
        std::size_t begin;
        std::size_t end;
        std::size_t line;
    };

    /// A variant in terms of sites.
    struct Choice {
        std::map<std::size_t, std::string> texts;  ///< By site.
        std::vector<Replacement> fixed;            ///< Those outside all sites, as in a global's type.
    };

    explicit Sites(const Syntax& syntax);

    [[nodiscard]] const Syntax& syntax() const { return syntax_; }
    [[nodiscard]] const std::vector<Site>& all() const { return sites_; }  ///< Each comes before those inside it.
    [[nodiscard]] Choice choice_for(const Variant& variant) const;

private:
    [[nodiscard]] std::size_t site_of(const Replacement& replacement) const;

    const Syntax& syntax_;
    std::vector<Site> sites_;
};

/// One source that holds many variants (mutant schemata), and counts the lines that a run reaches.
class Schema {
public:
    /// The choices must all have the same `fixed`.
    Schema(const Sites& sites, std::span<const Sites::Choice> choices);

    /// The source, without its driver.
    std::string render();

    /// Takes out the texts that a compiler's errors about the last rendering point at. False if none could be.
    bool remove_blamed(std::string_view log);

    /// Whether it was given all that a choice needs, even if some of that has been removed.
    [[nodiscard]] bool covers(const Sites::Choice& choice) const;

    /// Pairs of a site and the number of a text, for the driver. Nothing if a text has been removed.
    [[nodiscard]] std::optional<std::vector<std::int32_t>> switches_for(const Sites::Choice& choice) const;

private:
    struct Alternative {
        std::int32_t number = 0;  ///< From 1; 0 once it is removed.
        Range lines;
    };
    struct Switch {
        std::map<std::string, Alternative> texts;
        Range lines;
    };

    std::size_t render_sites(std::size_t next, std::size_t begin, std::size_t end);
    std::size_t render_site(std::size_t index);
    void render_original(std::size_t begin, std::size_t end);
    void write(std::string_view text);

    const Sites& sites_;
    std::vector<Replacement> fixed_;
    std::map<std::size_t, Switch> switches_;
    std::string text_;
    std::size_t line_ = 1;
};

}  // namespace grader::mutating
