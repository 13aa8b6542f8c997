#include <gtest/gtest.h>

#include "grader/report/statement_html.hpp"
#include "grader/report/statement_text.hpp"

namespace grader {

TEST(Statement, TheTerminalAndThePageAgreeOnWhatIsMathematics) {
    const std::string markdown = "$a*b \\le c*d$ and $$x$$ cost $5 or $10: `$y$`";
    EXPECT_EQ(statement_for_people(markdown, "md", {}), "a*b ≤ c*d and x cost $5 or $10: `$y$`\n");
    EXPECT_TRUE(
        markdown_to_safe_html(markdown, "/")
            .starts_with(
                R"(<p><code class="math">$a*b \le c*d$</code> and <code class="math">$$x$$</code> cost $5 or $10: )"));
}

}  // namespace grader
