#include "grader/http/message.hpp"

#include "grader/base/text.hpp"

namespace grader::http {

std::optional<std::string> find_field(const Fields& fields, std::string_view name) {
    for (const auto& [key, value] : fields) {
        if (key.size() == name.size() && to_lower(key) == to_lower(name)) return value;
    }
    return std::nullopt;
}

}  // namespace grader::http
