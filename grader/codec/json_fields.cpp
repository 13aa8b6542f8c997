#include "grader/codec/json_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// The parser would spend memory on every value, and quadratic time on a wide object, before any limit of ours applied.
void check_json_shape(std::string_view text, std::size_t max_values) {
    const auto require = [](bool holds, std::string_view fault, std::size_t limit) {
        if (!holds) throw InputError("malformed_json", fmt::format("the JSON has more than {} {}", limit, fault));
    };
    std::vector<std::size_t> members;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            at += c == '\\' ? 1 : 0;
        } else if (c == '{' || c == '[') {
            members.push_back(0);
            require(members.size() <= max_json_depth, "levels", max_json_depth);
            require(++values <= max_values, "values", max_values);
        } else if (c == ',') {
            require(++values <= max_values, "values", max_values);
        } else if (c == ':' && !members.empty()) {
            require(++members.back() <= max_json_object_members, "fields in an object", max_json_object_members);
        } else if ((c == '}' || c == ']') && !members.empty()) {
            members.pop_back();
        }
    }
}

}  // namespace

Json parse_untrusted_json(std::string_view text, std::size_t max_values) {
    check_json_shape(text, max_values);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        throw InputError("malformed_json",
                         "the body is not JSON: " + shorten(reason.substr(reason.find(' ') + 1), 200));
    }
}

JsonFields::JsonFields(const Json& object, std::string name) : object_(&object), name_(std::move(name)) {
    if (!object.is_object()) throw InputError("bad_field", (name_.empty() ? "the body" : name_) + " must be an object");
}

std::string JsonFields::name_of(const std::string& key) const {
    return name_.empty() ? key : name_ + "." + key;
}

void JsonFields::refuse(const std::string& key, std::string_view reason) const {
    throw InputError("bad_field", fmt::format("{} {}", quote(name_of(key)), reason));
}

const Json* JsonFields::find(const std::string& key) {
    if (std::ranges::count(asked_, key) == 0) asked_.push_back(key);
    const auto found = object_->find(key);
    return found == object_->end() || found->is_null() ? nullptr : &*found;
}

std::optional<std::string> JsonFields::text(const std::string& key) {
    const Json* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_string()) refuse(key, "must be a string");
    return value->get<std::string>();
}

std::string JsonFields::required_text(const std::string& key) {
    std::optional<std::string> value = text(key);
    if (!value) refuse(key, "is missing");
    return std::move(*value);
}

bool JsonFields::flag(const std::string& key) {
    const Json* value = find(key);
    if (value != nullptr && !value->is_boolean()) refuse(key, "must be true or false");
    return value != nullptr && value->get<bool>();
}

std::optional<double> JsonFields::number(const std::string& key, double least, double most) {
    const Json* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_number() || value->get<double>() < least || value->get<double>() > most) {
        refuse(key, fmt::format("must be a number from {} to {}", least, most));
    }
    return value->get<double>();
}

std::optional<JsonFields> JsonFields::object(const std::string& key) {
    const Json* value = find(key);
    return value == nullptr ? std::nullopt : std::optional(JsonFields(*value, name_of(key)));
}

std::vector<JsonFields> JsonFields::objects(const std::string& key) {
    std::vector<JsonFields> items;
    const Json* list = find(key);
    if (list == nullptr) return items;
    if (!list->is_array()) refuse(key, "must be a list");
    for (const Json& item : *list) items.emplace_back(item, fmt::format("{}[{}]", name_of(key), items.size()));
    return items;
}

void JsonFields::refuse_others() const {
    for (auto field = object_->begin(); field != object_->end(); ++field) {
        if (std::ranges::count(asked_, field.key()) > 0) continue;
        const std::optional<std::string> meant = nearest(shorten(field.key(), 100), asked_);
        refuse(field.key(), "is not a known field" + (meant ? "; did you mean " + quote(*meant) + "?"
                                                            : "; those are: " + join(asked_, ", ")));
    }
}

}  // namespace grader
