#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace grader {

/// A stretch of a text, by offsets.
struct Stretch {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] std::uint64_t size() const { return end - begin; }
    [[nodiscard]] bool empty() const { return begin == end; }
};

/// Reads a file or a string of any size through a fixed buffer. A piece is valid until the next call.
class Window {
public:
    static constexpr std::size_t capacity = std::size_t{64} * 1024;

    explicit Window(int file) : file_(file) {}
    explicit Window(std::string_view text) : held_(text), holds_end_(true) {}
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Up to `capacity` bytes that start at `offset`; empty only at the end.
    std::string_view from(std::uint64_t offset);

    /// The same, ending no later than the stretch does.
    std::string_view from(Stretch stretch) { return from(stretch.begin).substr(0, stretch.size()); }

    /// The run of white space, or of anything else, that starts at `offset`; it may be empty.
    Stretch run_from(std::uint64_t offset, bool space);

    /// Where the run of white space, or of anything else, that ends at `offset` starts.
    std::uint64_t start_of_run(std::uint64_t offset, bool space);

    std::string copy(Stretch stretch);

private:
    void load(std::uint64_t offset);

    int file_ = -1;
    std::uint64_t start_ = 0;
    std::string_view held_;
    bool holds_end_ = false;
    char buffer_[capacity];  // Left uninitialised: a short text touches one page of it.
};

}  // namespace grader
