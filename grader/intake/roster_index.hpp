#pragma once

#include <map>
#include <set>

#include "grader/intake/roster.hpp"

namespace grader::intake {

/// Finds the lines of a roster that a name may stand for.
class RosterIndex {
public:
    using Lines = std::set<std::size_t>;

    explicit RosterIndex(const std::vector<RosterLine>& roster);

    /// By the whole of a name, an id or a login, whatever its letter case, accents and order.
    [[nodiscard]] Lines called(const std::string& name) const;

    /// The same or, failing that, by what is left of it without a number or the name of the work.
    [[nodiscard]] Lines by_name(const std::string& name) const;

    /// By its name and its number, as in "20260042_kim", or `id`. If those disagree, it fits the lines of both.
    [[nodiscard]] Lines find(const std::string& name, const std::string& id) const;

private:
    std::map<std::string, Lines> literal_;
    std::map<std::string, Lines> exact_;
    std::map<std::string, Lines> reordered_;
    std::map<std::string, Lines> unaccented_;
};

/// What is known of somebody who is looked for on a roster.
struct Identity {
    std::string name;
    std::string platform_id;
    std::vector<std::string> aliases;  ///< Student numbers, logins and addresses, which are surer than the name.
};

struct RosterMatch {
    RosterIndex::Lines lines;      ///< Several if it is in doubt.
    bool by_number_alone = false;  ///< The line has another name.
    bool by_name_alone = false;    ///< The line has another id or address.
};

/// A match for each person. On the export of their own `platform` its ids decide, and a name does not.
std::vector<RosterMatch> match_people(const std::vector<Identity>& people, std::string_view platform,
                                      const Roster& roster);

}  // namespace grader::intake
