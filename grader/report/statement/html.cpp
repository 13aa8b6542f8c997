#include "grader/report/statement/html.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <cstdlib>
#include <memory>
#include <mutex>

#include "grader/base/text.hpp"
#include "grader/report/html_template.hpp"
#include "grader/report/statement/latex.hpp"
#include "grader/report/statement/safe_html.hpp"

namespace grader {
namespace {

/// The HTML in it is passed on as it is.
std::string markdown_to_html(std::string_view markdown) {
    // The library keeps its extensions, and the characters that they watch for, in globals.
    static std::mutex library;
    const std::lock_guard lock(library);
    cmark_gfm_core_extensions_ensure_registered();
    constexpr int options =
        CMARK_OPT_VALIDATE_UTF8 | CMARK_OPT_UNSAFE | CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE;
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(options),
                                                                             cmark_parser_free);
    for (const char* extension : {"table", "strikethrough"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
    cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(cmark_parser_finish(parser.get()),
                                                                           cmark_node_free);
    const std::unique_ptr<char, decltype(&std::free)> html(
        cmark_render_html(document.get(), options, cmark_parser_get_syntax_extensions(parser.get())), std::free);
    return html.get();
}

/// LaTeX's commands for them have become the same words as Markdown's.
std::string with_places_for_samples(std::string html) {
    for (const auto& [word, place] : {std::pair{"{{nextsample}}", R"(<div class="next-sample"></div>)"},
                                      {"{{remainingsamples}}", R"(<div class="remaining-samples"></div>)"}}) {
        html = replace_all(replace_all(html, "<p>" + std::string(word) + "</p>", place), word, place);
    }
    return html;
}

}  // namespace

StatementHtml statement_html(const Problem& problem, const Statement& statement, std::string_view text) {
    if (statement.format == "txt") return {"<pre>" + html_text(text) + "</pre>"};
    StatementFiles files(problem, statement);
    Formulas formulas;
    std::string html;
    if (statement.format == "tex") {
        const std::string latex = whole_latex(text, problem, files);
        Conversion converted = latex_to_html(latex, files);
        if (!converted.failure.empty())
            return {"<pre>" + html_text(without_latex_comments(latex)) + "</pre>", {}, converted.failure};
        html = std::move(converted.text);
    } else if (statement.format == "md") {
        // Hydro's way to embed an attachment.
        html = markdown_to_html(formulas.take_from(replace_all(text, "@[pdf](", "![]("), true));
    } else {
        html = formulas.take_from(text, false);
    }
    html = safe_html(with_places_for_samples(std::move(html)), formulas, files);
    return {to_valid_utf8(html), std::move(files.notes)};
}

}  // namespace grader
