#include "grader/http/message.hpp"

#include "grader/base/text.hpp"

namespace grader::http {

std::optional<std::string> find_field(const Fields& fields, std::string_view name) {
    for (const auto& [key, value] : fields) {
        if (key.size() == name.size() && to_lower(key) == to_lower(name)) return value;
    }
    return std::nullopt;
}

std::string header_line(const std::string& name, const std::string& value) {
    if (value.find_first_of(std::string_view("\r\n\0", 3)) == std::string::npos) return name + ": " + value;
    throw Error("bad_header", "the header " + name + " cannot hold a line break");
}

}  // namespace grader::http
