#include "grader/report/statement_html.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/base/units.hpp"
#include "grader/codec/base64.hpp"
#include "grader/report/statement_text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_embedded_picture_bytes = 8 * MiB;

/// Markdown would read the stars and underscores of mathematics as emphasis, but leaves a code span alone.
std::string as_code_span(std::string_view math) {
    return "`" + replace_all(math, "\n", " ") + "`";
}

/// A data URL, or nothing unless it is a picture beneath `folder` that fits in what is left of `budget`.
std::string embedded_picture(const fs::path& folder, const std::string& link, std::size_t& budget) {
    std::error_code error;
    const fs::path base = fs::weakly_canonical(folder, error);
    const fs::path file = fs::canonical(folder / replace_all(link, "%20", " "), error);
    const std::string type = replace_all(lower_extension_of(file.native()), "jpg", "jpeg");
    if (error || !file.native().starts_with(base.native() + "/") || !fs::is_regular_file(file, error) ||
        (type != ".png" && type != ".jpeg" && type != ".gif" && type != ".webp")) {
        return "";
    }
    const std::string bytes = try_read_file(file, budget + 1).value_or("");
    if (bytes.empty() || bytes.size() > budget) return "";
    budget -= bytes.size();
    return "data:image/" + type.substr(1) + ";base64," + to_base64(bytes);
}

std::vector<cmark_node*> nodes_of_type(cmark_node* document, cmark_node_type type) {
    std::vector<cmark_node*> nodes;
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document), cmark_iter_free);
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == type) nodes.push_back(node);
    }
    return nodes;
}

/// The library would drop raw HTML, and with it part of "a vector<int>". Comments it may drop.
void show_raw_html_as_text(cmark_node* document) {
    for (const bool block : {false, true}) {
        for (cmark_node* raw : nodes_of_type(document, block ? CMARK_NODE_HTML_BLOCK : CMARK_NODE_HTML_INLINE)) {
            const std::string_view markup = trim(cmark_node_get_literal(raw));
            if (markup.starts_with("<!--") && markup.ends_with("-->")) continue;
            cmark_node* text = cmark_node_new(CMARK_NODE_TEXT);
            cmark_node_set_literal(text, cmark_node_get_literal(raw));
            cmark_node* shown = block ? cmark_node_new(CMARK_NODE_PARAGRAPH) : text;
            if (block) cmark_node_append_child(shown, text);
            cmark_node_free(cmark_node_replace(raw, shown) != 0 ? raw : shown);
        }
    }
}

void embed_pictures(cmark_node* document, const fs::path& folder) {
    std::size_t budget = max_embedded_picture_bytes;
    for (cmark_node* picture : nodes_of_type(document, CMARK_NODE_IMAGE)) {
        const std::string embedded = embedded_picture(folder, cmark_node_get_url(picture), budget);
        if (embedded.empty()) {
            cmark_node_set_type(picture, CMARK_NODE_LINK);
        } else {
            cmark_node_set_url(picture, embedded.c_str());
        }
    }
}

}  // namespace

std::string markdown_to_safe_html(std::string_view markdown, const fs::path& folder) {
    // The library keeps its extensions, and the characters that they watch for, in globals.
    static std::mutex library;
    const std::lock_guard lock(library);
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_VALIDATE_UTF8),
                                                                             cmark_parser_free);
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
    const std::string text = replace_math(markdown, as_code_span);
    cmark_parser_feed(parser.get(), text.data(), text.size());
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(cmark_parser_finish(parser.get()),
                                                                           cmark_node_free);
    show_raw_html_as_text(document.get());
    embed_pictures(document.get(), folder);
    const std::unique_ptr<char, decltype(&std::free)> html(
        cmark_render_html(document.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser.get())),
        std::free);
    return replace_all(html.get(), "<code>$", "<code class=\"math\">$");
}

}  // namespace grader
