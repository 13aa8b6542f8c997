#include "grader/base/files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

namespace grader {
namespace {

TEST(Files, AnAtomicFileAppearsWholeOrNotAtAll) {
    const TempDir folder;
    const fs::path path = folder.path() / "out";
    write_file(path, "old");
    AtomicFile(path).write("abandoned");
    EXPECT_EQ(read_file(path, 100), "old");
    AtomicFile file(path);
    file.write("new");
    file.commit();
    EXPECT_EQ(read_file(path, 100), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, RemovesATreeDeeperThanAnyPathWithoutFollowingLinks) {
    const TempDir folder;
    write_file(folder.path() / "kept/file", "x");
    make_directories(folder.path() / "tree");
    fs::create_directory_symlink("../kept", folder.path() / "tree/link");
    Fd level = open_file(folder.path() / "tree", O_RDONLY);
    for (int depth = 0; depth < 3000; ++depth) {
        ASSERT_EQ(mkdirat(level.get(), "down", 0700), 0);
        level = Fd(openat(level.get(), "down", O_RDONLY));
    }
    EXPECT_TRUE(remove_tree(folder.path() / "tree"));
    EXPECT_TRUE(fs::exists(folder.path() / "kept/file"));
}

TEST(Files, ReadingRefusesSpecialAndOversizedFiles) {
    const TempDir folder;
    ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    write_file(folder.path() / "five", "12345");
    EXPECT_THROW(read_file(folder.path() / "pipe", 100), InputError);
    EXPECT_THROW(read_file(folder.path() / "five", 4), InputError);
    EXPECT_EQ(read_file(folder.path() / "five", 5), "12345");
}

}  // namespace
}  // namespace grader
