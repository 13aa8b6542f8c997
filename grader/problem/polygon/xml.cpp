#include "grader/problem/polygon/xml.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"

namespace grader {

XmlFile::XmlFile(Package& package, std::string_view path)
    : file_(package.shown(path)), text_(decode_text(package.read(path, 16 * MiB))) {
    const pugi::xml_parse_result result = document_.load_buffer(
        text_.data(), text_.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!result)
        throw InputError("bad_problem", located(result.offset, "not valid XML: " + to_lower(result.description())));
}

pugi::xml_node XmlFile::required(pugi::xml_node parent, const char* name) const {
    const pugi::xml_node child = parent.child(name);
    if (!child) fail(parent, fmt::format("<{}> has no <{}>", printable_line(shorten(parent.name(), 60)), name));
    return child;
}

double XmlFile::number(pugi::xml_node node, std::string_view what, std::string_view text, double least,
                       double most) const {
    const std::optional<double> value = parse_finite_number(text);
    if (!value || *value < least || *value > most) {
        fail(node, fmt::format("{} must be a number from {} to {}, not {}", what, least, most, quote(text)));
    }
    return *value;
}

double XmlFile::child_number(pugi::xml_node parent, const char* name, double least, double most) const {
    const pugi::xml_node child = required(parent, name);
    return number(child, name, child.child_value(), least, most);
}

void XmlFile::fail(pugi::xml_node node, std::string_view cause) const {
    throw InputError("bad_problem", located(node.offset_debug(), cause));
}

void XmlFile::unsupported(pugi::xml_node node, std::string_view feature) const {
    throw InputError("unsupported_problem", located(node.offset_debug(), fmt::format("{} is not supported", feature)));
}

std::string XmlFile::located(std::ptrdiff_t offset, std::string_view cause) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    return fmt::format("{}:{}: {}", file_, std::count(text_.begin(), end, '\n') + 1, printable_line(cause));
}

}  // namespace grader
