#include <gtest/gtest.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/report/statement/html.hpp"

namespace grader {
namespace {

std::string shown_as(const char* format, std::string_view text) {
    const std::string html = statement_html({}, {"en", format, "/nowhere/problem"}, text).html;
    return replace_all(replace_all(trim(html), "<code class=\"math\">", "«"), "$</code>", "$»");
}

}  // namespace

TEST(Statement, TellsMathematicsFromPricesCodeAndMarkup) {
    EXPECT_EQ(shown_as("md", "$a*b \\le c*d$ and $$x$$ cost $5 or $10: `$y` \\[1\\]"),
              "<p>«$a*b \\le c*d$» and «$$x$$» cost $5 or $10: <code>$y</code> [1]</p>");
    EXPECT_EQ(shown_as("md", "<center>$x<y$, $ n \\le 5$</center>"),
              "<div class=\"center\">«$x&lt;y$», «$ n \\le 5$»</div>");
    EXPECT_EQ(shown_as("html", "$$$a &lt; b$$$ \\(c\\) \\[d\\] <script type=\"math/tex\">e<f</script>"),
              "«$a &lt; b$» «$c$» «$$d$$» «$e&lt;f$»");
    EXPECT_EQ(shown_as("html", "<pre>$a$ b</pre><td>$</td><td>$</td>"), "<pre>$a$ b</pre><td>$</td><td>$</td>");
}

TEST(Statement, WhatOnlyLooksLikeATagStaysText) {
    for (const char* format : {"md", "html"}) {
        EXPECT_TRUE(has_text(shown_as(format, "A vector<int>, a<b and c>d, 0 < N<10<SUP>9</SUP>"),
                             "A vector&lt;int&gt;, a&lt;b and c&gt;d, 0 &lt; N&lt;10<sup>9</sup>"));
    }
}

TEST(Statement, HydrosExamplesAreLabelled) {
    EXPECT_EQ(shown_as("md", "```output2\n3\n```"), "<h3>Example 2 output</h3><pre><code>3\n</code></pre>");
}

TEST(Statement, ShowsOnlyPicturesThatAreItsOwn) {
    const TempDir root;
    const fs::path folder = root.path() / "p";
    for (const char* name :
         {"own.png", "p/img/own.png", "p/sample/1.png", "p/tests/1.png", "p/2.in", "p/extra/a b.png"})
        write_file(root.path() / name, name);
    fs::create_symlink("2.in", folder / "test.png");
    fs::create_symlink("../own.png", folder / "out.png");
    const Problem problem{.directory = folder,
                          .attachments = {folder / "extra/a b.png"},
                          .tests = {{.name = "1", .sample = true, .input = folder / "sample/1.in"},
                                    {.name = "2", .input = folder / "tests/1.in"}}};
    const auto is_shown = [&](const std::string& link) {
        const StatementHtml shown = statement_html(problem, {"en", "md", folder / "problem.md"}, "![](" + link + ")");
        EXPECT_EQ(shown.notes.empty(), has_text(shown.html, "base64")) << link;
        return shown.notes.empty();
    };
    for (const char* link : {"img/own.png", "img/own", "sample/1.png", "file://a%20b.png"})
        EXPECT_TRUE(is_shown(link)) << link;
    for (const char* link : {"../own.png", "out.png", "test.png", "2.in", "tests/1.png", "img/../tests/1.png"})
        EXPECT_FALSE(is_shown(link)) << link;
    EXPECT_FALSE(is_shown(root.path() / "own.png"));
}

}  // namespace grader
