#include "grader/cli/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

bool allows_colour(int fd) {
    return isatty(fd) == 1 && environment_value("NO_COLOR").empty() && environment_value("TERM") != "dumb";
}

std::size_t terminal_columns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 4 ? size.ws_col : 80;
}

}  // namespace

void print(std::string_view text) {
    const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    if (!written && errno != EPIPE) throw_errno("write to standard output");
}

Style output_style() {
    return {allows_colour(STDOUT_FILENO)};
}

StatusLine::StatusLine() : enabled_(allows_colour(STDERR_FILENO)) {}

void StatusLine::show(std::string_view text, bool urgent) {
    if (!enabled_) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (!urgent && now - shown_ < std::chrono::milliseconds(40)) return;
    shown_ = now;
    visible_ = true;
    std::fprintf(stderr, "\r%s\x1b[K", shorten(printable_line(text), terminal_columns() - 2).c_str());
}

void StatusLine::clear() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

ProgressListener StatusLine::listener() {
    if (!enabled_) return {};
    return [this](const Progress& progress) {
        switch (progress.kind) {
            case Progress::Kind::Preparing:
                // The compiler started beside it, and is all that is left to wait for.
                if (progress.done == progress.total) return show("Compiling", true);
                return show("Preparing the tests, once  " + progress_bar(progress.done, progress.total),
                            progress.done == 0);
            case Progress::Kind::Compiling:
                return show("Compiling", true);
            case Progress::Kind::Compiled:
                return show("Running the tests", true);
            case Progress::Kind::Tested:
                return show(fmt::format("Running the tests  {}  {} {}", progress_bar(progress.done, progress.total),
                                        to_string(progress.test->verdict), progress.test->name));
        }
    };
}

std::string progress_bar(std::size_t done, std::size_t total) {
    constexpr std::size_t width = 20;
    const std::size_t filled = total == 0 ? 0 : std::min(width, done * width / total);
    return fmt::format("[{}{}] {}/{}", std::string(filled, '#'), std::string(width - filled, '-'), done, total);
}

}  // namespace grader
