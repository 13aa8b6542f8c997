#include "grader/base/cache.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "grader/base/files.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/units.hpp"

namespace grader {
namespace {

class CacheTest : public testing::Test {
protected:
    std::shared_ptr<const CacheEntry> obtain(const std::string& key) {
        return cache.obtain(key, {}, [&](const fs::path& folder) {
            ++fillings;
            write_file(folder / "data", std::string(100 * KiB, 'x'));
        });
    }

    TempDir root;
    Cache cache{root.path() / "cache", MiB};
    std::atomic<int> fillings = 0;
};

TEST_F(CacheTest, ConcurrentCallersFillOnce) {
    for_each_index(40, 8, {},
                   [&](std::size_t i, const auto&) { EXPECT_TRUE(obtain(std::to_string(i / 8))->intact()); });
    EXPECT_EQ(fillings, 5);
}

TEST_F(CacheTest, AFailedFillingLeavesNothing) {
    EXPECT_THROW(cache.obtain("key", {}, [](const fs::path&) { throw Error("failed", "failed"); }), Error);
    EXPECT_EQ(cache.find("key"), nullptr);
    EXPECT_TRUE(obtain("key")->fresh());
    EXPECT_FALSE(obtain("key")->fresh());
}

TEST_F(CacheTest, ADamagedEntryIsMadeAgain) {
    const auto entry = obtain("key");
    write_file(entry->path() / "data", "cut");
    EXPECT_FALSE(entry->intact());
    EXPECT_TRUE(obtain("key")->fresh());
}

TEST_F(CacheTest, StaysWithinItsCapacityAndSparesWhatIsInUse) {
    const auto held = obtain("held");
    for (int i = 0; i < 30; ++i) {
        obtain(std::to_string(i));
        EXPECT_LE(cache.usage().bytes, MiB);
    }
    EXPECT_TRUE(held->intact());
    EXPECT_NE(cache.find("29"), nullptr);
    cache.shrink_to(0);
    EXPECT_EQ(cache.usage().entries, 1U);
}

}  // namespace
}  // namespace grader
