// Compares two files as a test's answer and output, for grader/bench/compare.py. Exits 0 if they match.

#include <fcntl.h>

#include <cstdio>

#include "grader/base/fd.hpp"
#include "grader/check/comparison.hpp"

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: compare_bench ANSWER OUTPUT\n", stderr);
        return 2;
    }
    const grader::Fd answer = grader::open_file(argv[1], O_RDONLY);
    const grader::Fd output = grader::open_file(argv[2], O_RDONLY);
    const auto difference = grader::first_difference(answer.get(), output.get(), {});
    if (difference) std::puts(difference->message.c_str());
    return difference ? 1 : 0;
}
