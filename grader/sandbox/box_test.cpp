#include "grader/sandbox/box.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "grader/base/files.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {
namespace {

class BoxTest : public testing::TestWithParam<Isolation> {
protected:
    void SetUp() override {
        try {
            pool.emplace(1, GetParam());
        } catch (const Error& error) {
            if (error.code() != "sandbox_unavailable") throw;
            GTEST_SKIP() << error.what();
        }
    }

    static Command shell(const std::string& script) { return {.argv = {"/bin/sh", "-c", script}}; }

    std::optional<Pool> pool;
};

TEST_P(BoxTest, PassesInputOutputAndExitCode) {
    Box box(*pool, {});
    const Fd input = sealed_file("hello\n");
    const Fd output = make_memory_file();
    Command command = shell("cat /dev/stdin; echo oops >&2; exit 7");
    command.input = input.get();
    command.output = output.get();
    const RunResult result = box.run(command, {});
    EXPECT_EQ(read_start(output.get()), "hello\n");
    EXPECT_EQ(result.error_output, "oops\n");
    EXPECT_EQ(result.exit_code, 7);
    EXPECT_EQ(result.exceeded, Limit::None);
}

TEST_P(BoxTest, ShowsSharesAndKeepsScratchUntilCleared) {
    const TempDir parent;
    write_file(parent.path() / "share/note", "shared");
    fs::permissions(parent.path() / "share", fs::perms(0755));
    fs::permissions(parent.path() / "share/note", fs::perms(0644));
    Box box(*pool, {.shares = {{"given", parent.path() / "share"}}});
    box.put("a/b.txt", "put ");
    const RunResult result = box.run(shell("cat a/b.txt " + (box.path_of("given") / "note").string() + " > a/c"), {});
    EXPECT_TRUE(result.succeeded()) << result.error_output;
    ASSERT_TRUE(box.collect("a", parent.path() / "out"));
    EXPECT_EQ(read_file(parent.path() / "out/c", KiB), "put shared");
    box.clear();
    EXPECT_EQ(box.run(shell("ls -A"), {}).error_output, "");
}

TEST_P(BoxTest, NeverFollowsLinksOrOpensSpecialFiles) {
    Box box(*pool, {});
    ASSERT_TRUE(box.run(shell("ln -s /etc/passwd file; ln -s /etc folder; mkfifo pipe"), {}).succeeded());
    const TempDir out;
    for (const char* name : {"file", "folder/passwd", "pipe"}) {
        EXPECT_FALSE(box.open(name)) << name;
        EXPECT_FALSE(box.collect(name, out.path() / "x")) << name;
    }
    EXPECT_THROW(box.put("folder/planted", "x"), Error);
}

TEST_P(BoxTest, ClearsWhatAProgramLockedAway) {
    Box box(*pool, {});
    box.run(shell("mkdir -p a/b/c; touch a/b/c/d; chmod 0 a/b/c a/b; touch -d @1000000000 .; chmod 500 ."), {});
    box.clear();
    EXPECT_EQ(box.run(shell("ls -A; touch x && echo ok"), {}).error_output, "ok\n");
}

TEST_P(BoxTest, KeepsTheStartAndEndOfLongErrorOutput) {
    Box box(*pool, {});
    Command command = shell("echo first; seq 100000; echo last");
    command.error_output_kept = 100;
    const RunResult result = box.run(command, {});
    EXPECT_EQ(result.error_output.size(), 100U);
    EXPECT_TRUE(result.error_output.starts_with("first\n"));
    EXPECT_TRUE(result.error_tail.ends_with("last\n"));
    EXPECT_TRUE(result.error_output_truncated && result.succeeded());
}

TEST_P(BoxTest, AFailedLaunchThrowsAndTheBoxGoesOn) {
    Box box(*pool, {});
    EXPECT_THROW(box.run({.argv = {"/usr/bin/no-such-program"}}, {}), Error);
    EXPECT_EQ(box.run(shell("kill -SEGV $$"), {}).signal, SIGSEGV);
}

TEST_P(BoxTest, AStopEndsTheRunAndALateCancelDoesNotTouchTheNext) {
    Box box(*pool, {});
    std::stop_source stop;
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        stop.request_stop();
    });
    EXPECT_THROW(box.run(shell("sleep 20"), stop.get_token()), Interrupted);
    box.cancel();
    EXPECT_TRUE(box.run(shell("sleep 0.02"), {}).succeeded());
}

TEST_P(BoxTest, TheNextCommandStartsOnlyInAClearScratchFolder) {
    Box box(*pool, {});
    box.start(shell("sleep 0.02; exit 1"));
    box.start_next(shell("touch left; exit 2"));
    EXPECT_EQ(box.finish().exit_code, 1);
    box.start_next(shell("exit 3"));
    EXPECT_EQ(box.finish().exit_code, 2);
    const RunResult refused = box.finish();
    EXPECT_TRUE(refused.cancelled);
    EXPECT_EQ(refused.exit_code, 0);
}

TEST_P(BoxTest, ACancelReachesTheRunningCommandPastTheNext) {
    Box box(*pool, {});
    box.start(shell("sleep 20"));
    box.start_next(shell("exit 3"));
    box.cancel();
    EXPECT_TRUE(box.finish().cancelled);
    EXPECT_EQ(box.finish().exit_code, 3);
}

INSTANTIATE_TEST_SUITE_P(Levels, BoxTest, testing::Values(Isolation::Namespaces, Isolation::Landlock, Isolation::None),
                         [](const auto& level) { return std::string(to_string(level.param)); });

}  // namespace
}  // namespace grader
