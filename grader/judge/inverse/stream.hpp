// Stands in for testlib's `inf`. See inverse.hpp for where this is compiled.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "writer.hpp"

namespace grader::inverse {

/// The part of testlib's InStream that validators use. One that uses more does not compile, and gets no large tests.
// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): testlib's interface.
struct Stream {
    using Text = const std::string&;

    Stream& at(int call, int line) {
        writer().move_to(call, line);
        return *this;
    }

    Value readLong(Value least = 1, Value most = 10, Text name = "") {
        const Value value = writer().number(least, most, name);
        writer().put(std::to_string(value));
        return value;
    }
    int readInt(int least = 1, int most = 10, Text name = "") { return static_cast<int>(readLong(least, most, name)); }
    int readInteger(int least = 1, int most = 10, Text name = "") { return readInt(least, most, name); }

    double readStrictDouble(double least, double most, int /*least_digits*/, int digits, Text name = "") {
        const double unit = std::pow(10, std::min(digits, 6));
        const auto steps = [&](double bound) { return static_cast<Value>(std::clamp(bound, -9e17, 9e17)); };
        const double value =
            static_cast<double>(writer().number(steps(std::ceil(least * unit)), steps(std::floor(most * unit)), name)) /
            unit;
        std::array<char, 400> text{};
        std::snprintf(text.data(), text.size(), "%.*f", std::min(digits, 20), value);
        writer().put(text.data());
        return value;
    }
    double readDouble(double least = 1, double most = 10, Text name = "") {
        return readStrictDouble(least, most, 2, 2, name);
    }
    double readReal(double least = 1, double most = 10, Text name = "") { return readDouble(least, most, name); }

    std::string readToken(Text pattern = "", Text name = "") { return writer().text(pattern, name, false); }
    std::string readWord(Text pattern = "", Text name = "") { return readToken(pattern, name); }
    std::string readLine(Text pattern = "", Text name = "") {
        std::string line = writer().text(pattern, name, true);
        readEoln();
        return line;
    }
    std::string readString(Text pattern = "", Text name = "") { return readLine(pattern, name); }

    template <typename Read>
    auto list(Value count, const char* separator, const Read& read) {
        std::vector<decltype(read())> items;
        for (Value i = 0; i < count; ++i) {
            if (i > 0) writer().put(separator);
            items.push_back(read());
        }
        return items;
    }
    auto readInts(int count, int least = 1, int most = 10, Text name = "", int /*base*/ = 1) {
        return list(count, " ", [&] { return readInt(least, most, name); });
    }
    auto readLongs(int count, Value least = 1, Value most = 10, Text name = "", int /*base*/ = 1) {
        return list(count, " ", [&] { return readLong(least, most, name); });
    }
    auto readTokens(int count, Text pattern = "", Text name = "", int /*base*/ = 1) {
        return list(count, " ", [&] { return readToken(pattern, name); });
    }
    auto readLines(int count, Text pattern = "", Text name = "", int /*base*/ = 1) {
        return list(count, "", [&] { return readLine(pattern, name); });
    }

    char readChar(char wanted) {
        writer().put({wanted});
        return wanted;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    bool eof() { return writer().ends_here(); }
    bool seekEof() { return eof(); }

    template <typename... Rest>
    void grader_ensure(bool holds, const Rest&... /*message*/) {
        if (!holds) writer().fail();
    }
    template <typename... Rest>
    void grader_quit(const Rest&... /*verdict and message*/) {
        writer().fail();
    }
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace grader::inverse
