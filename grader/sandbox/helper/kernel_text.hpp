#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grader::helper {

/// The start of a file in /proc or /sys; empty if it has gone.
class KernelText {
public:
    explicit KernelText(int file);
    KernelText(int folder, const std::string& name);

    [[nodiscard]] std::string_view text() const { return {buffer_, size_}; }

    /// The number after the `label` that starts a line, or 0.
    [[nodiscard]] std::uint64_t number_after(std::string_view label) const;

private:
    void load(int file);

    char buffer_[4096];
    std::size_t size_ = 0;
};

/// The names in a folder that start with `prefix`, without "." and ".."; none if it cannot be read.
std::vector<std::string> entries_starting(int parent, const char* folder, std::string_view prefix);

}  // namespace grader::helper
