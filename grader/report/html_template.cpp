#include "grader/report/html_template.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_template_data(const Json& value) {
    if (value.is_number()) return value.dump();
    if (value.is_string() && !value.get_ref<const std::string&>().empty()) return value.get<std::string>();
    if (!value.is_structured()) return value == true;
    mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
    for (const auto& item : value.items()) {
        value.is_array() ? data.push_back(to_template_data(item.value()))
                         : void(data[item.key()] = to_template_data(item.value()));
    }
    return data;
}

/// With its partials written out: the library would parse one again at each use, and look for it among users' text.
std::string read_template(const std::string& name) {
    const std::optional<std::string> file = try_read_file(share_directory() / "templates" / name);
    if (!file) throw Error("missing_template", "cannot read " + (share_directory() / "templates" / name).string());
    std::string text(trim(*file));
    for (std::size_t at = 0; (at = text.find("{{>", at)) != std::string::npos;) {
        const std::size_t length = text.find("}}", at) - at;
        text.replace(at, length + 2, read_template(text.substr(at + 3, length - 3)));
    }
    return text;
}

}  // namespace

std::string html_text(std::string_view text) {
    return mustache::html_escape(readable(text));
}

HtmlTemplate load_html_template(const std::string& name) {
    mustache::mustache page(read_template(name));
    if (!page.is_valid())
        throw Error("missing_template", "the template " + name + " is damaged: " + page.error_message());
    page.set_custom_escape(html_text);
    return [page](const std::string& section, const Json& values) mutable {
        mustache::data root;
        root[section] = to_template_data(values);
        return std::string(trim(page.render(root))) + "\n";
    };
}

}  // namespace grader
