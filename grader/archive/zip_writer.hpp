#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "grader/base/error.hpp"

namespace grader {

/// Writes a zip with UTF-8 names. Its entries all bear one fixed time, so the same files give the same bytes.
class ZipWriter {
public:
    /// `sink` gets the bytes in order, as AtomicFile::write does; what it throws comes out of the calls below.
    explicit ZipWriter(std::function<void(std::string_view)> sink);
    ~ZipWriter();

    void add(const std::string& path, std::string_view content, bool executable = false);

    /// Copies a file without holding it in memory.
    void add_file(const std::string& path, const fs::path& file, bool executable = false);

    /// The zip is whole only after this.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader
