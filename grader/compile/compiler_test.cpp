#include "grader/compile/compiler.hpp"

#include <gtest/gtest.h>

#include "grader/base/files.hpp"
#include "grader/run/runner.hpp"

namespace grader {
namespace {

class CompilerTest : public testing::Test {
protected:
    Build build(const std::vector<SourceFile>& files, const BuildOptions& options = {}) {
        return compiler.build({.name = "source", .files = files}, options, {});
    }

    Runner::Output run(const Build& build) {
        if (!build.program) throw std::runtime_error(build.result->log);
        return Runner(pool, build.program).run(-1, {}, {.cpu = std::chrono::seconds(20)}, {});
    }

    std::string output_of(const Build& build) { return read_start(run(build).file.get()); }

    TempDir folder;
    Cache cache{folder.path() / "cache", GiB};
    Pool pool{1};
    Languages languages = Languages::load(folder.path() / "no-settings.yaml");
    Compiler compiler{pool, cache, languages};
};

TEST_F(CompilerTest, BuildsOnceAndTakesTheExecutableAsItIs) {
    const SourceFile file{"a.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n"};
    const Build first = build({file});
    EXPECT_FALSE(first.result->cached);
    EXPECT_TRUE(build({file}).result->cached);
    const Build binary = build({{"a.out", read_file(first.program->executable(), max_executable_bytes)}});
    EXPECT_EQ(binary.language, "binary");
    EXPECT_FALSE(binary.result);
    EXPECT_EQ(output_of(binary), "7\n");
}

TEST_F(CompilerTest, RunsPythonAndFindsItsSyntaxErrors) {
    EXPECT_EQ(output_of(build({{"a.py", "print(7)\n"}})), "7\n");
    const Build broken = build({{"a.py", "\nprint(7\n"}});
    EXPECT_FALSE(broken.program);
    EXPECT_NE(broken.result->log.find("\"a.py\", line 2"), std::string::npos) << broken.result->log;
}

TEST_F(CompilerTest, OnlyADebuggingBuildNoticesAnIndexOutOfRange) {
    const SourceFile file{"a.cpp", "int a[4], b[4];\nint main(int n, char**) { a[n + 3] = 1; }\n"};
    EXPECT_TRUE(run(build({file})).result.succeeded());
    const RunResult result = run(build({file}, {.debugging = true})).result;
    EXPECT_FALSE(result.succeeded());
    EXPECT_NE(result.error_output.find("a.cpp:2"), std::string::npos) << result.error_output;
}

TEST_F(CompilerTest, OnlyAPackagesTestlibProgramIsBuiltTheQuickWay) {
    const SourceFile header{"testlib.h", "#include <cstdio>\nvoid say(int n) { std::printf(\"%d\", n); }\n"};
    const SourceFile main{"a.cpp", "#include \"testlib.h\"\nint main() { say(7); }\n"};
    const Build quick = build({main, header}, {.package_program = true});
    EXPECT_EQ(output_of(quick), "7");
    EXPECT_NE(quick.result->command.find("-O1"), std::string::npos);
    EXPECT_NE(build({main, header}).result->command.find("-O2"), std::string::npos);

    // The library's own compiled code must still reach a replaced allocator.
    const SourceFile counting{"a.cpp", R"(#include "testlib.h"
#include <cstdlib>
#include <stdexcept>
int calls;
void* operator new(std::size_t size) { return ++calls, std::malloc(size); }
int main() { std::runtime_error error("kept on the heap"); say(calls); }
)"};
    EXPECT_EQ(output_of(build({counting, header}, {.package_program = true})), "1");
}

TEST_F(CompilerTest, HonoursScriptsOnlyInAPackagesPrograms) {
    const std::vector<SourceFile> files = {
        {"build", "#!/bin/sh\r\necho 'echo made' >> run\r\n"}, {"run", "echo given\n"}, {"a.py", "print('python')\n"}};
    EXPECT_EQ(output_of(build(files, {.package_program = true})), "given\nmade\n");
    EXPECT_EQ(output_of(build(files)), "python\n");
    const Build no_run = build({{"build", "true\n"}}, {.package_program = true});
    EXPECT_FALSE(no_run.program);
    EXPECT_NE(no_run.result->log.find("no file named run"), std::string::npos);
}

}  // namespace
}  // namespace grader
