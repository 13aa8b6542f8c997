#include "grader/sandbox/helper/kernel_text.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "grader/base/fd.hpp"

namespace grader::helper {

KernelText::KernelText(int file) {
    load(file);
}

KernelText::KernelText(int folder, const std::string& name) {
    load(Fd(openat(folder, name.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

void KernelText::load(int file) {
    const ssize_t count = pread(file, buffer_, sizeof buffer_ - 1, 0);
    size_ = count < 0 ? 0 : static_cast<std::size_t>(count);
    buffer_[size_] = '\0';
}

std::uint64_t KernelText::number_after(std::string_view label) const {
    std::size_t at = text().find(label);
    while (at != std::string_view::npos && at != 0 && buffer_[at - 1] != '\n') at = text().find(label, at + 1);
    return at == std::string_view::npos ? 0 : std::strtoull(buffer_ + at + label.size(), nullptr, 10);
}

std::vector<std::string> entries_starting(int parent, const char* folder, std::string_view prefix) {
    std::vector<std::string> names;
    const Fd listing(openat(parent, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    alignas(dirent64) char buffer[8192];
    for (ssize_t size = 0; listing && (size = getdents64(listing.get(), buffer, sizeof buffer)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
            const std::string_view name = entry->d_name;
            if (name.starts_with(prefix) && name != "." && name != "..") names.emplace_back(name);
            at += entry->d_reclen;
        }
    }
    return names;
}

}  // namespace grader::helper
