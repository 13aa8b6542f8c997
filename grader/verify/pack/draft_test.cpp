#include "grader/verify/pack/draft.hpp"

#include <gtest/gtest.h>

#include <random>
#include <regex>

namespace grader {
namespace {

TEST(PackageDraft, AnyPathIsMadeOneThatTheFormatAllows) {
    EXPECT_EQ(conforming_path("data/-a b/.x-1.in"), "data/_a_b/_x-1.in");
    const std::regex allowed(R"(\w[\w.-]*(/(\w[\w.-]*)?)*)");
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string path(1 + random() % 8, ' ');
        for (char& c : path) c = "a1_-./ \\\xEA"[random() % 9];
        const std::string conforming = conforming_path(path);
        ASSERT_TRUE(std::regex_match(conforming, allowed)) << conforming;
        ASSERT_EQ(conforming_path(conforming), conforming);
    }
}

TEST(PackageDraft, TextIsTidiedAndOtherBytesAreKept) {
    using namespace std::string_literals;
    EXPECT_EQ(conforming_text("\xEF\xBB\xBFx\r\ny"), "x\ny\n");
    EXPECT_EQ(conforming_text("\xFF\xFEx\0"s), "x\n");
    EXPECT_EQ(conforming_text(""), "");
    EXPECT_EQ(conforming_text("\x89PNG\r\n\0"s), "\x89PNG\r\n\0"s);
}

TEST(PackageDraft, NoPathIsGivenOutTwice) {
    PackageDraft draft;
    draft.add("a_b.c", "");
    draft.add("a_b_2.c", "");
    draft.add("folder/main.c", "");
    EXPECT_EQ(draft.free_path("a b.c"), "a_b_3.c");
    EXPECT_EQ(draft.free_path("folder"), "folder_2");
    EXPECT_EQ(draft.free_path("fold"), "fold");
    for (const char* path : {"a_b.c", "folder", "a b"}) EXPECT_THROW(draft.add(path, ""), InputError) << path;
}

}  // namespace
}  // namespace grader
