#include "grader/store/connection.hpp"

#include "grader/base/text.hpp"

namespace grader::sql {

Argument bytes(std::string_view data) {
    Argument argument(data);
    argument.type = Argument::Type::Bytes;
    return argument;
}

std::string storable_text(std::string_view text) {
    return replace_all(to_valid_utf8(text), std::string_view("\0", 1), "\uFFFD");
}

std::string bind(Arguments& arguments, Argument argument) {
    arguments.push_back(argument);
    return "$" + std::to_string(arguments.size());
}

Argument Cell::argument() const {
    Argument argument(data);
    argument.type = type;
    argument.integer = integer;
    argument.real = real;
    return argument;
}

}  // namespace grader::sql
