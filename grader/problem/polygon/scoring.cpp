#include "grader/problem/polygon/scoring.hpp"

#include <algorithm>
#include <map>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_polygon_groups = 1000;

class PolygonScoring {
public:
    PolygonScoring(const XmlFile& xml, pugi::xml_node testset) : xml_(xml) {
        const char* as_percent = "treat-points-from-checker-as-percent";
        percent_ = testset.attribute(as_percent).as_bool() || testset.parent().attribute(as_percent).as_bool() ||
                   xml.root().child("assets").child("checker").attribute(as_percent).as_bool();
        for (const pugi::xml_node group : testset.child("groups").children("group"))
            groups_[group.attribute("name").value()].node = group;
        std::vector<std::string> names;
        for (const pugi::xml_node test : testset.child("tests").children("test")) {
            names.emplace_back(test.attribute("group").value());
            groups_[names.back()].tests.push_back(scoring.tests.size());
            scoring.tests.push_back({points_of(test), 0, TestWorth::CheckerScore::Bounded});
        }
        if (groups_.size() > max_polygon_groups) xml.fail(testset, "there are more than 1000 groups");
        scoring.groups.push_back({.max_score = 0});
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i].empty())
                add_test(0, i);
            else
                add_group(names[i]);
        }
    }

    Scoring scoring;

private:
    struct Group {
        pugi::xml_node node;
        std::vector<std::size_t> tests;
        std::size_t index = 0;
        bool entered = false;
    };

    [[nodiscard]] double points_of(pugi::xml_node node) const {
        return xml_.number(node, "points", node.attribute("points").as_string("0"), 0, 1e9);
    }

    void add_test(std::size_t group, std::size_t test) {
        TestWorth& worth = scoring.tests[test];
        if (percent_) worth.checker_scale = worth.accepted / 100;
        if (worth.accepted == 0) worth.checker_score = TestWorth::CheckerScore::Ignored;
        scoring.groups[group].members.push_back({false, test});
        scoring.groups[group].max_score = scoring.groups[group].max_score.value_or(0) + worth.accepted;
    }

    /// Such a group earns the share of its points that its worst test does.
    void make_complete_group(ScoreGroup& group, double points) {
        group.aggregation = ScoreGroup::Aggregation::Min;
        group.stop_at_failure = true;
        group.max_score = points;
        for (const ScoreGroup::Member& member : group.members) {
            TestWorth& worth = scoring.tests[member.index];
            const double scale = percent_ ? points / 100 : worth.accepted > 0 ? points / worth.accepted : 1;
            worth = {points, 0, points > 0 ? TestWorth::CheckerScore::Bounded : TestWorth::CheckerScore::Ignored,
                     scale};
        }
    }

    /// Adds the groups that it depends on first.
    std::size_t add_group(const std::string& name) {
        Group& found = groups_[name];
        if (found.index != 0) return found.index;
        if (std::exchange(found.entered, true))
            xml_.fail(found.node, "the group " + quote(name) + " depends on itself");
        std::vector<std::size_t> prerequisites;
        for (const pugi::xml_node dependency : found.node.child("dependencies").children("dependency")) {
            const std::string needed = dependency.attribute("group").value();
            if (needed.empty() || !groups_.contains(needed))
                xml_.fail(dependency, "there is no group " + quote(needed));
            prerequisites.push_back(add_group(needed));
        }
        found.index = scoring.groups.size();
        scoring.groups.push_back({.name = name, .prerequisites = prerequisites, .max_score = 0});
        for (const std::size_t test : found.tests) add_test(found.index, test);
        ScoreGroup& group = scoring.groups.back();
        const std::string_view policy = found.node.attribute("points-policy").as_string("each-test");
        if (policy == "complete-group" && !found.tests.empty()) {
            make_complete_group(group, points_of(found.node) > 0 ? points_of(found.node) : group.max_score.value_or(0));
        } else if (policy != "each-test" && policy != "complete-group") {
            xml_.unsupported(found.node, "the points policy " + quote(policy));
        }
        scoring.groups[0].members.push_back({true, found.index});
        scoring.groups[0].max_score = scoring.groups[0].max_score.value_or(0) + group.max_score.value_or(0);
        return found.index;
    }

    const XmlFile& xml_;
    std::map<std::string, Group> groups_;
    bool percent_ = false;
};

}  // namespace

std::optional<Scoring> read_polygon_scoring(const XmlFile& xml, pugi::xml_node testset) {
    Scoring scoring = PolygonScoring(xml, testset).scoring;
    if (scoring.groups[0].max_score == 0) return std::nullopt;
    return scoring;
}

}  // namespace grader
