#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "grader/problem/package.hpp"

namespace grader {

/// An XML file of a package, whose faults are InputErrors with the file and line. No entity is ever expanded.
class XmlFile {
public:
    XmlFile(Package& package, std::string_view path);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    [[nodiscard]] pugi::xml_node required(pugi::xml_node parent, const char* name) const;
    /// `text` belongs to `node`, and is called `what` in a message.
    [[nodiscard]] double number(pugi::xml_node node, std::string_view what, std::string_view text, double least,
                                double most) const;
    [[nodiscard]] double child_number(pugi::xml_node parent, const char* name, double least, double most) const;

    [[noreturn]] void fail(pugi::xml_node node, std::string_view cause) const;
    [[noreturn]] void unsupported(pugi::xml_node node, std::string_view feature) const;

private:
    [[nodiscard]] std::string located(std::ptrdiff_t offset, std::string_view cause) const;

    std::string file_;
    std::string text_;
    pugi::xml_document document_;
};

}  // namespace grader
