#include <algorithm>

#include "grader/api/routes.hpp"
#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::pair<std::string_view, std::string_view> served_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".woff2", "font/woff2"},
};

void send_file(const Request& request, const fs::path& folder, const std::string& name,
               const char* caching = "no-cache") {
    const auto is_plain = [](std::string_view part) { return !part.empty() && part[0] != '.'; };
    const auto* type = std::ranges::find_if(served_types, [&](const auto& row) { return name.ends_with(row.first); });
    const bool servable = type != std::end(served_types) && std::ranges::all_of(split(name, '/'), is_plain);
    std::optional<std::string> content = servable ? try_read_file(folder / name, 16 * MiB) : std::nullopt;
    if (!content) throw http::Refusal(404, "unknown_route", "there is no file " + quote(name));
    request.exchange.respond({200, std::string(type->second), std::move(*content), {{"Cache-Control", caching}}});
}

/// The page's own files, and beneath "packages/" those of the libraries that the system has installed for it.
void send_page_file(const Request& request) {
    constexpr std::string_view packages = "packages/";
    const std::string& name = request.id;
    if (name.starts_with("packages/codemirror/") || name.starts_with("packages/katex/") ||
        name.starts_with("packages/pdf/build/"))
        return send_file(request, GRADER_JAVASCRIPT_DIR, name.substr(packages.size()), "max-age=3600");
    send_file(request, share_directory() / "web", name);
}

}  // namespace

std::vector<Route> file_routes() {
    // Without a name, it is the route's placeholder.
    const auto serving = [](const char* folder, const std::string& name = "") {
        return [name, place = share_directory() / folder](const Request& request) {
            send_file(request, place, name.empty() ? request.id : name);
        };
    };
    return {
        {"GET", "/", Permission::Anyone, serving("web", "index.html")},
        {"GET", "/web/{file}", Permission::Anyone, send_page_file},
        {"GET", "/openapi.json", Permission::Anyone, serving("", "openapi.json")},
        {"GET", "/schemas/{file}", Permission::Anyone, serving("schemas")},
    };
}

}  // namespace grader
