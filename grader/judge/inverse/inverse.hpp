// Turns a testlib validator into a generator of large inputs. These headers are no part of the grader's program: they
// are compiled in the sandbox, between testlib.h and the validator's source.
//
// A validator states every bound as it reads: readInt(1, n). Here that call makes up a value instead, and writes it.
// Where a rule such as "a differs from b" then fails, the values just read are drawn again in another pass; where that
// does not help, the way of making them is changed, as to distinct values or the edges of a tree. The real validator
// has the last word on the result.
//
// Usage: PROGRAM SHAPE UNSURE_LINES CONSTANTS, where SHAPE is a number and the others are lists with spaces. Standard
// input holds examples, each ended by a zero byte.
#pragma once

#include <iostream>
#include <iterator>
#include <sstream>

#include "search.hpp"
#include "stream.hpp"

namespace grader::inverse {

inline std::vector<Value> list_in(const char* text) {
    std::istringstream stream(text);
    return {std::istream_iterator<Value>(stream), std::istream_iterator<Value>()};
}

/// Runs before main, to which only the passes return.
inline void start(char** arguments) try {
    const std::ios_base::Init streams;
    clues() = {list_in(arguments[2]), list_in(arguments[3]), {}};
    for (std::string example; std::getline(std::cin, example, '\0');) clues().examples.push_back(example);
    _exit(Search().run(static_cast<Shape>(std::atoi(arguments[1]))) ? 0 : 1);
} catch (const Search::InPass&) {
    return;
}

/// Takes the place of registerValidation. It comes before testlib's own checks at exit.
inline void finish_at_exit() {
    std::atexit([] {
        plan().finished = true;
        _exit(0);
    });
}

inline Stream stream;

}  // namespace grader::inverse

[[gnu::constructor]] static void grader_start(int /*count*/, char** arguments) {
    grader::inverse::start(arguments);
}

template <typename... Rest>
void grader_ensure(bool holds, const Rest&... /*message*/) {
    grader::inverse::stream.grader_ensure(holds);
}

template <typename... Rest>
void grader_quit(const Rest&... /*verdict and message*/) {
    grader::inverse::stream.grader_quit();
}

// NOLINTBEGIN(readability-identifier-naming): testlib's names.
#undef ensure
#undef ensuref
#undef assert
#define ensure grader_ensure
#define ensuref grader_ensure
#define assert grader_ensure
#define quit grader_quit
#define quitf grader_quit
#define InStream grader::inverse::Stream
#define inf grader::inverse::stream.at(__COUNTER__, __LINE__)
#define registerValidation(...) grader::inverse::finish_at_exit()
#define setTestCase(...) void()
#define unsetTestCase() void()
// NOLINTEND(readability-identifier-naming)
