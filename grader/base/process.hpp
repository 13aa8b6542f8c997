#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "grader/base/error.hpp"

namespace grader {

/// A trusted program, which runs outside any sandbox and with our environment.
class Process {
public:
    /// The streams are descriptors, and -1 stands for /dev/null.
    struct Setup {
        int input = -1;
        int output = -1;
        int errors = -1;
        std::string folder = ".";
    };

    /// Throws Error("cannot_start").
    Process(const std::vector<std::string>& command, const Setup& setup);

    /// Waits for its end.
    ~Process();

    /// Waits for its end, and kills it after `limit` or when `stop` asks.
    void finish_within(std::chrono::seconds limit, const std::stop_token& stop);

private:
    struct Child;
    std::unique_ptr<Child> child_;
};

}  // namespace grader
