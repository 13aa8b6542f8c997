#pragma once

#include <filesystem>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace grader {

namespace fs = std::filesystem;

/// A failure with a one-line message and a stable snake_case code. A submission's failure is a value, never an Error.
class Error : public std::runtime_error {
public:
    Error(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}
    [[nodiscard]] const std::string& code() const { return code_; }

private:
    std::string code_;
};

/// The command line or an input cannot be used (exit 2). Any other Error is ours or the host's (exit 3).
class InputError : public Error {
public:
    using Error::Error;
};

/// A write failed for lack of room, on the disk or in the user's quota.
class DiskFull : public Error {
public:
    using Error::Error;
};

/// Work ended because its stop_token asked (exit 130).
class Interrupted : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// Throws Error("system_error", "cannot OPERATION PATH: <errno in words>"), which may be a DiskFull.
[[noreturn]] void throw_errno(std::string_view operation, const fs::path& path = {});

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Interrupted();
}

}  // namespace grader
