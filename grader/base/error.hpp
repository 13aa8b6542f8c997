#pragma once

#include <filesystem>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

namespace grader {

namespace fs = std::filesystem;

/// What an error is about. The exit code, the HTTP status and what is done next follow from it.
enum class Scope {
    Submission,  ///< This source cannot be judged. A batch skips it.
    Problem,     ///< This problem cannot be read or used. A batch skips its submissions.
    Request,     ///< The command line or the request as a whole cannot be used.
    Host,        ///< The grader, the machine or a problem's own program failed. Only this is worth trying again.
};

/// A failure with a one-line message and a stable snake_case code. A verdict is a value, never an Error.
class Error : public std::runtime_error {
public:
    Error(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}

    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] Scope scope() const { return scope_; }
    void set_scope(Scope scope) { scope_ = scope; }

private:
    std::string code_;
    Scope scope_ = Scope::Host;
};

/// An error of any scope but Host.
class InputError : public Error {
public:
    InputError(std::string code, const std::string& message, Scope scope = Scope::Request)
        : Error(std::move(code), message) {
        set_scope(scope);
    }
};

/// A write failed for lack of room, on the disk or in the user's quota.
class DiskFull : public Error {
public:
    using Error::Error;
};

/// Returns what `work` does. An InputError that it throws gets `scope`, unless it has a narrower one than Request.
template <typename Work>
decltype(auto) in_scope(Scope scope, const Work& work) {
    try {
        return work();
    } catch (InputError& error) {
        if (error.scope() == Scope::Request) error.set_scope(scope);
        throw;
    }
}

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
