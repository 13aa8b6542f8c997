#include "grader/base/text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/units.hpp"

namespace grader {
namespace {

TEST(Text, NaturalOrderGoesByValue) {
    std::vector<std::string> names = {"t10", "t2", "t02", "t", "10", "9a", "t2b", "t99999999999999999999999"};
    std::sort(names.begin(), names.end(), natural_less);
    EXPECT_EQ(join(names, " "), "9a 10 t t02 t2 t2b t10 t99999999999999999999999");
}

TEST(Text, NearestSuggestsOnlyWhatIsClose) {
    const std::vector<std::string> ids = {"1103", "16918", "16954"};
    EXPECT_EQ(nearest("1130", ids), "1103");
    EXPECT_EQ(nearest("16955", ids), "16954");
    EXPECT_EQ(nearest("hello", ids), std::nullopt);
}

TEST(Text, PrintableShowsTheInvisible) {
    EXPECT_EQ(printable("a\x1b[0m\r\n\t가\u00a0\xff"), "a\\x1b[0m\\r\n\t가\\u00a0\\xff");
    EXPECT_EQ(printable_line("a\nb"), "a\\nb");
    EXPECT_EQ(shorten("가나", 4), "가…");
    EXPECT_EQ(shell_word("it's"), "'it'\\''s'");
    EXPECT_EQ(word_to_paste("두\u2005배"), "'두\u2005배'");
    EXPECT_EQ(word_to_paste("두\n'\xff"), "$'두\\012\\047\\377'");
    EXPECT_EQ(printable_data("1\u20052"), "1\\u20052");
}

TEST(Text, AnyBytesBecomeValidAndHarmless) {
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
        std::string bytes(random() % 12, '\0');
        for (char& byte : bytes) byte = static_cast<char>(random());
        ASSERT_TRUE(is_utf8(to_valid_utf8(bytes)));
        ASSERT_TRUE(is_utf8(decode_text(bytes)));
        const std::string shown = printable_line(bytes);
        ASSERT_TRUE(is_utf8(shown));
        ASSERT_TRUE(std::none_of(shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }));
    }
}

TEST(Text, KnowsCharactersFromBytes) {
    EXPECT_EQ(first_character("가나"), "가");
    EXPECT_EQ(first_character("\xEA\xB0x"), "\xEA");
    for (std::size_t at = 0; at <= 7; ++at) EXPECT_EQ(character_start("가😀", at), at < 3 ? 0 : at < 7 ? 3 : 7) << at;
    EXPECT_EQ(character_start("a\x80\x80", 2), 2);
    EXPECT_EQ(columns_taken_by("a가e\u0301"), 4);
    EXPECT_EQ(printable("\u202E\U000E0041\uFFFF\u0085\u3000❤\uFE0F"), "\\u202e\\U000e0041\\uffff\\u0085\\u3000❤\uFE0F");
    EXPECT_EQ(readable("山田\u3000太郎\u200B"), "山田\u3000太郎\\u200b");
}

TEST(Text, DecodesAsPeopleSave) {
    using namespace std::string_literals;
    EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\ny\r"), "x\ny\n");
    EXPECT_EQ(decode_text("\xFF\xFEx\0\0\xAC"s), "x가");
    EXPECT_EQ(decode_text("\0x\0y"s), "xy");
    EXPECT_EQ(decode_text("\xB0\xA1"), "가");
    EXPECT_EQ(decode_text("\xA0print caf\xE9s\n"), "\u00a0print cafés\n");
}

TEST(Text, ParsesOnlyWholeIntegersThatFit) {
    EXPECT_EQ(parse_integer<int>("-12"), -12);
    EXPECT_EQ(parse_integer<unsigned char>("fF", 16), 255);
    for (const char* bad : {"", "256", "-1", "1 ", "+1", "1.0"}) EXPECT_FALSE(parse_integer<unsigned char>(bad)) << bad;
}

TEST(Paths, AreTakenApartAsText) {
    EXPECT_EQ(stem_of("a.b/c.tar.GZ"), "c.tar");
    EXPECT_EQ(lower_extension_of("a.b/c.tar.GZ"), ".gz");
    EXPECT_EQ(extension_of("a.b/.profile"), "");
    for (const char* inside : {"/a/b", "/a/b/c"}) EXPECT_TRUE(is_within(inside, "/a/b")) << inside;
    for (const char* outside : {"", "/a", "/a/bc", "a/b"}) EXPECT_FALSE(is_within(outside, "/a/b")) << outside;
    EXPECT_FALSE(is_within("a", ""));
}

TEST(Units, ParseAndFormat) {
    EXPECT_EQ(parse_duration("1.5s", "t"), Duration(1'500'000));
    EXPECT_EQ(parse_duration("250 ms", "t"), Duration(250'000));
    EXPECT_EQ(parse_size("256", "m"), 256 * MiB);
    EXPECT_EQ(parse_size("1.5GiB", "m"), 1536 * MiB);
    for (const char* bad : {"", "0", "-1", "inf", "nan", "1e3", "1x"}) {
        EXPECT_THROW(parse_duration(bad, "t"), InputError) << bad;
        EXPECT_THROW(parse_size(bad, "m"), InputError) << bad;
    }
    EXPECT_EQ(format_duration(Duration(600)), "0.6 ms");
    EXPECT_EQ(format_duration(Duration(100'000)), "100 ms");
    EXPECT_EQ(format_duration(Duration(10'000'000)), "10 s");
    EXPECT_EQ(format_size(1536 * KiB), "1.5 MiB");
}

TEST(Hash, IsSha256AndKeepsFieldsApart) {
    EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_NE(Hasher("p").add("a", "bc").hex(), Hasher("p").add("ab", "c").hex());
}

}  // namespace
}  // namespace grader
