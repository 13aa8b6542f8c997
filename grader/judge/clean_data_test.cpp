#include "grader/judge/clean_data.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/base/files.hpp"
#include "grader/base/units.hpp"

namespace grader {
namespace {

TEST(CleanData, LongDataIsCleanedWhereverItsPiecesEnd) {
    using namespace std::string_view_literals;
    struct Symbol {
        std::string_view clean, windows, utf16;
    };
    const Symbol symbols[] = {{"\n", "\r\n", "\r\0\n\0"sv}, {"7", "7", "7\0"sv}, {"😀", "😀", "\x3D\xD8\x00\xDE"sv}};
    const TempDir folder;
    std::mt19937 random(5);
    for (int round = 0; round < 12; ++round) {
        std::string clean;
        std::string windows = "\xEF\xBB\xBF";
        std::string utf16 = "\xFF\xFE";
        while (clean.size() < 150'000) {
            const Symbol& symbol = symbols[random() % 3];
            clean += symbol.clean;
            windows += symbol.windows;
            utf16 += symbol.utf16;
        }
        if (!clean.ends_with('\n')) clean += '\n';
        EXPECT_FALSE(find_flaws(sealed_file(clean).get()).any());
        for (const std::string& saved : {windows, utf16}) {
            const Fd file = sealed_file(saved);
            write_clean_copy(file.get(), find_flaws(file.get()), folder.path() / "copy");
            ASSERT_TRUE(read_file(folder.path() / "copy", MiB) == clean) << "round " << round;
        }
    }
}

}  // namespace
}  // namespace grader
