#include <algorithm>

#include "grader/base/fuzzing.hpp"
#include "grader/report/statement/html.hpp"

namespace grader {
namespace {

/// Text has its '<' escaped, so each one that is left starts a tag.
void require_harmless_html(std::string_view html) {
    static const std::vector<std::string> harmful = split_words(
        "script style svg iframe frame object embed form input button link meta base template textarea title xmp "
        "noscript plaintext video audio source annotation-xml mglyph");
    static const std::vector<std::string> harmless =
        split_words("class colspan rowspan start type alt width data-attachment");
    fuzzing::require(is_utf8(html), "HTML is UTF-8", html);
    for (fuzzing::take_until(html, '<'); !html.empty(); fuzzing::take_until(html, '<')) {
        const std::string whole = fuzzing::take_until(html, '>');
        std::string_view tag = std::string_view(whole).substr(whole.starts_with('/') ? 1 : 0);
        const std::string name(fuzzing::take_until(tag, ' '));
        const bool plain = std::ranges::all_of(name, [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c); });
        fuzzing::require(plain && std::ranges::count(harmful, name) == 0, "a tag runs and loads nothing", whole);
        while (!tag.empty()) {
            const std::string attribute(trim(fuzzing::take_until(tag, '=')));
            fuzzing::require(fuzzing::take_until(tag, '"').empty(), "a value is quoted", whole);
            const std::string value = fuzzing::take_until(tag, '"');
            fuzzing::require(attribute == "href"  ? value.starts_with("http")
                             : attribute == "src" ? value.starts_with("data:image/")
                                                  : std::ranges::count(harmless, attribute) == 1,
                             "an attribute runs and loads nothing", whole);
        }
    }
}

void fuzz_statement(std::string_view input) {
    static const TempDir no_pictures;
    for (const char* format : {"md", "html", "txt"})
        require_harmless_html(statement_html({}, {"en", format, no_pictures.path() / "problem"}, input).html);
}

fuzzing::Seeds statement_seeds() {
    return {
        "# 합\n\nGiven $1 \\le a_i*b*c \\le 10^9$ and $$\\sum_{i}\nx$$, not $5 or \\$6, print "
        "`a$b`.[^1]\n\n```input1\n#x\n```\n\n{{nextsample}}\n\n[^1]: \\(x\\)\n",
        "| a | b |\n|---|--:|\n| $x$ | vector<int> |\n\n- ![$p\"$](a%20b.png \"t\") [l](javascript:x)\n> <!-- c "
        "-->\n~~~\n",
        "<script>x</script>\n\n<html><body><p style='text-align:center' onclick=x>1 &le; n &lt; 5<br/>&amp;</p></body>",
        "<img src=\"data:image/png;base64,AA\" alt='{{nextsample}}' style=width:3cm><svg><g/></svg><a href=http://a>"
        "<script type=math/tex>a<b</script><pre><div>$a$</div></pre><math><mi>x</mi></math><td colspan=2>"};
}

}  // namespace

GRADER_FUZZ(Statement, fuzz_statement, statement_seeds, 3000)

}  // namespace grader
