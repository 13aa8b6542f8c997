// As much of testlib's interface as the tests' validators use.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define ensuref(holds, ...) ((holds) ? void() : std::exit(3))

struct InStream {
    void expect(int wanted) { ensuref(std::getchar() == wanted); }
    void readSpace() { expect(' '); }
    void readEoln() { expect('\n'); }
    void readEof() { expect(EOF); }
    std::string readToken(const std::string& = "", const std::string& = "") {
        std::string token;
        int next = 0;
        while ((next = std::getchar()) > ' ') token += static_cast<char>(next);
        std::ungetc(next, stdin);
        ensuref(!token.empty());
        return token;
    }
    std::string readLine(const std::string& = "", const std::string& = "") {
        std::string line;
        for (int next = 0; (next = std::getchar()) != '\n'; line += static_cast<char>(next)) ensuref(next != EOF);
        return line;
    }
    int readInt(int least, int most, const std::string& = "") {
        const long value = std::atol(readToken().c_str());
        ensuref(least <= value && value <= most);
        return static_cast<int>(value);
    }
};

inline InStream inf;
inline void registerValidation(int, char**) {}
