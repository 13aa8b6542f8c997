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
};

void send_file(const RoutedRequest& request, const fs::path& folder, const std::string& name) {
    const auto is_plain = [](std::string_view part) { return !part.empty() && part[0] != '.'; };
    const auto* type = std::ranges::find_if(served_types, [&](const auto& row) { return name.ends_with(row.first); });
    const bool servable = type != std::end(served_types) && std::ranges::all_of(split(name, '/'), is_plain);
    std::optional<std::string> content = servable ? try_read_file(folder / name, 16 * MiB) : std::nullopt;
    if (!content) throw http::Refusal(404, "unknown_route", "there is no file " + quote(name));
    request.exchange.respond({200, std::string(type->second), std::move(*content), {{"Cache-Control", "no-cache"}}});
}

}  // namespace

void add_file_routes(Router& router) {
    const fs::path share = share_directory();
    router.add("GET", "/", {}, [=](const RoutedRequest& request) { send_file(request, share / "web", "index.html"); });
    router.add("GET", "/web/{file}", {},
               [=](const RoutedRequest& request) { send_file(request, share / "web", request.id); });
    router.add("GET", "/openapi.json", {},
               [=](const RoutedRequest& request) { send_file(request, share, "openapi.json"); });
    router.add("GET", "/schemas/{file}", {},
               [=](const RoutedRequest& request) { send_file(request, share / "schemas", request.id); });
}

}  // namespace grader
