#pragma once

#include <optional>

#include "grader/model/scoring_rules.hpp"
#include "grader/problem/polygon/xml.hpp"

namespace grader {

/// The points and groups of a Polygon testset; nothing if it gives no points.
std::optional<Scoring> read_polygon_scoring(const XmlFile& xml, pugi::xml_node testset);

}  // namespace grader
