#include "grader/cli/arguments.hpp"

#include <gtest/gtest.h>

#include "grader/base/text.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/service_options.hpp"

namespace grader {
namespace {

std::optional<OutputFormat> chosen_format;
LimitOverrides chosen_limits;
bool has_run = false;

ExitCode sample_command(Arguments& arguments) {
    OutputOptions output;
    ServiceOptions service;
    declare_limits(arguments, chosen_limits = {});
    arguments.declare(output, service);
    const Invocation& invocation = arguments.parse("A sample");
    has_run = true;
    chosen_format = output.format(invocation);
    service.open(invocation);
    return exit_rejected;
}

/// Empty if there is none.
std::string mistake_in(std::string_view line) {
    has_run = false;
    try {
        Invocation invocation;
        run_command_line(split_words(line), {{"sample", sample_command}}, invocation);
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

}  // namespace

TEST(CommandLine, FlagsReachTheirTargets) {
    EXPECT_EQ(mistake_in("--json sample --time 1s --time 1.5s --memory 64MiB -o Grades.CSV"), "");
    EXPECT_EQ(chosen_limits, (LimitOverrides{std::chrono::milliseconds(1500), 64 * MiB}));
    EXPECT_EQ(chosen_format, OutputFormat::Csv);
}

TEST(CommandLine, HelpRunsNothing) {
    for (const char* line : {"sample --help", "--help", "help sample", "--generate man"}) {
        testing::internal::CaptureStdout();
        EXPECT_EQ(mistake_in(line), "");
        EXPECT_NE(testing::internal::GetCapturedStdout().find("A sample"), std::string::npos) << line;
        EXPECT_FALSE(has_run) << line;
    }
}

TEST(CommandLine, AMistakeIsNamed) {
    EXPECT_EQ(mistake_in("smaple"), "there is no command 'smaple'; did you mean 'sample'?");
    EXPECT_EQ(mistake_in("sample --memroy 1GiB"), "there is no flag '--memroy'; did you mean '--memory'?");
    EXPECT_EQ(mistake_in("sample -j 0"), "--jobs must be a whole number from 1 to 256, not '0'");
    EXPECT_EQ(mistake_in("sample --json --format csv"), "--json prints JSON, so --format csv needs -o FILE");
    EXPECT_EQ(mistake_in("sample --token-file t"), "--token-file goes with --server");
}

TEST(CommandLine, WhatADaemonCannotHonourIsRefusedBeforeItIsCalled) {
    for (const std::string flag :
         {"--checker c.cpp", "--input-file in", "--output-file out", "--tolerance 1e-6", "--ignore-case"}) {
        EXPECT_TRUE(mistake_in("sample --server 127.0.0.1:0 " + flag).ends_with("in its grader.yaml")) << flag;
    }
    EXPECT_TRUE(mistake_in("sample --server 127.0.0.1:0 --store s").starts_with("--store has no effect"));
}

TEST(ExitCode, FollowsFromTheReport) {
    EXPECT_EQ(exit_code_of({.verdict = Verdict::AC, .score = 100}), exit_accepted);
    EXPECT_EQ(exit_code_of({.verdict = Verdict::AC, .score = 99}), exit_rejected);
    EXPECT_EQ(exit_code_of({.verdict = Verdict::AC, .max_score = std::nullopt}), exit_accepted);
    EXPECT_EQ(exit_code_of({.verdict = Verdict::JE}), exit_failed);
}

}  // namespace grader
