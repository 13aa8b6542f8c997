#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/codec/json.hpp"

namespace grader {

inline constexpr std::size_t max_json_depth = 32;
inline constexpr std::size_t max_json_object_members = 256;

/// Parses text from the network. Throws InputError("malformed_json"), before building anything, if it is nested too
/// deeply, has too wide an object or more than `max_values` values.
Json parse_untrusted_json(std::string_view text, std::size_t max_values);

/// Reads an object's fields by name. A null counts as absent. Each call throws InputError("bad_field"), naming the
/// field, if it has another type or lies outside its range.
class JsonFields {
public:
    /// `name` is the object's own in messages, such as "limits"; empty for a whole body.
    explicit JsonFields(const Json& object, std::string name = "");

    const Json* find(const std::string& key);

    std::optional<std::string> text(const std::string& key);
    std::string required_text(const std::string& key);
    bool flag(const std::string& key);
    std::optional<double> number(const std::string& key, double least, double most);
    std::optional<JsonFields> object(const std::string& key);
    std::vector<JsonFields> objects(const std::string& key);

    /// Refuses any field that was not asked for, so that a misspelt one is not ignored in silence.
    void refuse_others() const;

    [[noreturn]] void refuse(const std::string& key, std::string_view reason) const;

private:
    [[nodiscard]] std::string name_of(const std::string& key) const;

    const Json* object_;
    std::string name_;
    std::vector<std::string> asked_;
};

}  // namespace grader
