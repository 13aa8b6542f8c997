#include "grader/report/own_paths.hpp"

#include <gtest/gtest.h>

#include "grader/base/text.hpp"

namespace grader {
namespace {

TEST(OwnPaths, AreGivenToPlacesAndNotToQuotedCode) {
    const Source source{.files = {{"a.c", ""}, {"lib/a.c", ""}}};
    for (const char* line :
         {"@a.c:3:1: error: x", "@a.c: In function 'main':", "In file included from @lib/a.c:1,", " --> @a.c:1:12",
          "@a.c(3,1): error CS1002", "  File \"@a.c\", line 3, in f", "\tat Main.main(@a.c:1)",
          "    1 | #include \"a.c\" // a.c:1", "data.c:3:1: error", "/usr/include/a.c:3: note", "cannot open a.c"}) {
        EXPECT_EQ(with_own_paths(replace_all(line, "@", ""), source, "my work"), replace_all(line, "@", "my work/"));
    }
    EXPECT_EQ(with_own_paths("./a.c:1:2: x\na.c:2: y\n", source, "w/"), "w/a.c:1:2: x\nw/a.c:2: y\n");
}

}  // namespace
}  // namespace grader
