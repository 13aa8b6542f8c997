#include <algorithm>

#include "grader/base/fuzzing.hpp"
#include "grader/report/statement_html.hpp"
#include "grader/report/statement_text.hpp"

namespace grader {
namespace {

/// Text has its '<' escaped, so each one that is left starts a tag.
void require_harmless_html(std::string_view html) {
    static const std::vector<std::string> harmless = split_words(
        "p h1 h2 h3 h4 h5 h6 em strong code pre blockquote ul ol li hr br a table thead tbody tr th td !--");
    fuzzing::require(is_utf8(html), "HTML is UTF-8", html);
    for (fuzzing::take_until(html, '<'); !html.empty(); fuzzing::take_until(html, '<')) {
        const std::string tag = to_lower(fuzzing::take_until(html, '>'));
        const std::string name = tag.substr(0, tag.find(' ')).substr(tag.starts_with('/') ? 1 : 0);
        fuzzing::require(std::ranges::count(harmless, name) == 1, "a tag runs and loads nothing", tag);
        fuzzing::require(!tag.starts_with("a href=\"javascript:"), "no link is a script", tag);
    }
}

void fuzz_statement(std::string_view input) {
    for (const char* format : {"md", "tex", "html", "txt"}) {
        const std::string text = statement_for_people(input, format, {});
        fuzzing::require(printable(text) == text, "a terminal gets only printable text", text);
    }
    static const TempDir no_pictures;
    require_harmless_html(markdown_to_safe_html(input, no_pictures.path()));
}

fuzzing::Seeds statement_seeds() {
    return {
        "# 합\n\nGiven $1 \\le a_i*b*c \\le 10^9$ and $$\\sum_{i}\nx$$, not $5 or \\$6, print "
        "`a$b`.\n\n```c\n#x\n```\n",
        "| a | b |\n|---|--:|\n| $x$ | vector<int> |\n\n- ![p](a%20b.png \"t\") [l](javascript:x)\n> <!-- c -->\n~~~\n",
        "<script>x</script>\n\n<html><body><p>1 &le; n &lt; 5<br/>&amp;</p></body>",
        "\\problemname{Sum}\n% note\n\\section*{Input}\n\\textbf{a~{b}} \\, $n \\times m$\\\\\n\\InputFile\n\\item "
        "x\n"};
}

}  // namespace

GRADER_FUZZ(Statement, fuzz_statement, statement_seeds, 3000)

}  // namespace grader
