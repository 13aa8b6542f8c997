#include "grader/batch/assignment_file.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

[[noreturn]] void refuse_assignment(std::string_view why) {
    throw InputError("bad_assignment", fmt::format("the assignment {}", why));
}

/// YAML would make a number of the id 007, so a value is text unless its key says otherwise.
Json scalar_as_json(const YAML::Node& node, std::string_view key) {
    if (key == "points" || key == "grade" || key == "percent_per_day") {
        if (const std::optional<double> number = parse_finite_number(node.Scalar())) return *number;
    }
    if (bool truth = false; key == "partial" && YAML::convert<bool>::decode(node, truth)) return truth;
    return node.Scalar();
}

/// Aliases can make a small file stand for any amount of data, hence the bounds.
Json yaml_as_json(const YAML::Node& node, std::string_view key, std::size_t depth, std::size_t& bytes_left) {
    const std::size_t cost = 4 + key.size() + node.Scalar().size();
    if (cost > bytes_left || depth > 4 || (node.IsMap() && node.size() > 100))
        refuse_assignment(fmt::format("holds too much, at line {}", node.Mark().line + 1));
    bytes_left -= cost;
    if (node.IsScalar()) return scalar_as_json(node, key);
    Json json = node.IsMap() ? Json::object() : node.IsSequence() ? Json::array() : Json();
    for (const auto& item : node) {
        if (node.IsSequence()) {
            json.push_back(yaml_as_json(item, "", depth + 1, bytes_left));
            continue;
        }
        const std::string& name = item.first.Scalar();
        if (json.contains(name))
            refuse_assignment(fmt::format("has {} twice, at line {}", quote(name), item.first.Mark().line + 1));
        json[name] = yaml_as_json(item.second, name, depth + 1, bytes_left);
    }
    return json;
}

}  // namespace

Assignment read_assignment(std::string_view bytes, const std::string& encoding) {
    if (bytes.size() > max_assignment_bytes)
        refuse_assignment("is over the limit of " + format_size(max_assignment_bytes));
    Json json;
    try {
        std::size_t bytes_left = 4 * max_assignment_bytes;
        std::vector<YAML::Node> documents = YAML::LoadAll(replace_all(decode_text(bytes, encoding), "\u00a0", " "));
        std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
        if (documents.size() != 1 || !documents[0].IsMap())
            refuse_assignment("must be one YAML mapping, with 'name' and 'problems'");
        json = yaml_as_json(documents[0], "", 0, bytes_left);
    } catch (const YAML::Exception& error) {
        refuse_assignment(fmt::format("is not YAML: line {}: {}", error.mark.line + 1, printable_line(error.msg)) +
                          (has_text(bytes, "\t") ? "; indent it with spaces, not tabs" : ""));
    }
    try {
        return json.get<Assignment>();
    } catch (const InputError& error) {
        refuse_assignment(fmt::format("cannot be used: {}", error.what()));
    }
}

}  // namespace grader
