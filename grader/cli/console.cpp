#include "grader/cli/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "grader/base/text.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/service/program_runs.hpp"

namespace grader {
namespace {

constexpr int console_tick_ms = 20;
constexpr std::size_t console_piece_bytes = 64 * KiB;
constexpr std::size_t console_input_kept = 64 * MiB;
constexpr char end_of_input_key = 4;

/// Empty at the end, on an error, or if nothing is ready in a descriptor that does not block.
std::string read_piece(int fd) {
    std::string piece(console_piece_bytes, '\0');
    piece.resize(static_cast<std::size_t>(std::max<ssize_t>(read(fd, piece.data(), piece.size()), 0)));
    return piece;
}

}  // namespace

std::string read_standard_input(std::size_t limit, const std::stop_token& stop) {
    for (std::string all; all.size() <= limit;) {
        throw_if_stopped(stop);
        if (pollfd input{STDIN_FILENO, POLLIN, 0}; poll(&input, 1, console_tick_ms) <= 0) continue;
        const std::string piece = read_piece(STDIN_FILENO);
        if (piece.empty()) return all;
        all += piece;
    }
    throw InputError("input_too_large", "standard input is over the limit of " + format_size(limit));
}

Console::Console(const Options& options, std::stop_token stop)
    : options_(options),
      stop_(std::move(stop)),
      typed_(options.feeds && isatty(STDIN_FILENO) == 1),
      reading_(options.feeds) {}

/// The user's terminal has echoed and edited each line already, so this one only delivers lines.
void Console::open_terminal() {
    master_ = open_file("/dev/ptmx", O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (unlockpt(master_.get()) == 0) slave_.reset(ioctl(master_.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC));
    termios modes{};
    if (!slave_ || tcgetattr(slave_.get(), &modes) != 0) throw_errno("open a pseudo-terminal");
    cfmakeraw(&modes);
    modes.c_lflag |= ICANON;
    modes.c_cc[VEOF] = end_of_input_key;
    tcsetattr(slave_.get(), TCSANOW, &modes);
}

void Console::take_input() {
    unsent_ = read_piece(STDIN_FILENO);
    if (input_ && input_->append(unsent_).size() > console_input_kept) input_.reset();
    if (pipe_) {
        reading_ = !unsent_.empty();
        if (!reading_) pipe_.reset();
    } else if (!unsent_.ends_with('\n')) {
        // Ctrl-D was pressed. A terminal can be read on after that, unless it has gone.
        unsent_ += end_of_input_key;
        reading_ = isatty(STDIN_FILENO) == 1;
    }
}

void Console::pass_input() {
    const ssize_t count = write(pipe_ ? pipe_.get() : master_.get(), unsent_.data(), unsent_.size());
    if (count >= 0) {
        unsent_.erase(0, static_cast<std::size_t>(count));
    } else if (errno != EAGAIN) {
        unsent_.clear();
        reading_ = false;
    }
}

bool Console::take_terminal_output(int file) {
    const std::string piece = master_ ? read_piece(master_.get()) : "";
    write_all(file, piece);
    return !piece.empty();
}

/// A terminal gets no control characters, and so no half of a character either until the `last` call.
void Console::show_output(int file, std::uint64_t limit, bool last) {
    const bool escapes = isatty(STDOUT_FILENO) == 1;
    const std::uint64_t end = options_.shows ? std::min(size_of(file), limit) : 0;
    while (shown_ < end && !stop_.stop_requested()) {
        std::string text(std::min<std::uint64_t>(end - shown_, console_piece_bytes), '\0');
        text.resize(read_at(file, text.data(), text.size(), shown_));
        if (escapes && !text.empty() && (!last || shown_ + text.size() < end)) {
            const std::size_t start = character_start(text, text.size() - 1);
            if (text.back() == '\r' || utf8_length(std::string_view(text).substr(start)) == 0) text.resize(start);
        }
        if (text.empty()) return;
        shown_ += text.size();
        line_open_ = !text.ends_with('\n');
        print(escapes ? printable(replace_all(text, "\r\n", "\n")) : text);
    }
}

RunResult Console::run(Box& box, Command command) {
    const int printed = command.output;
    Pipe pipe;
    if (typed_) {
        open_terminal();
        command.input = slave_.get();
        command.limits.wall = std::chrono::hours(24);
    }
    if (options_.feeds && (!typed_ || options_.needs_pipe)) {
        pipe = make_pipe();
        command.input = pipe.read.get();
        pipe_ = std::move(pipe.write);
        fcntl(pipe_.get(), F_SETFL, O_NONBLOCK);
    }
    const bool on_terminal = typed_ && options_.shows && isatty(STDOUT_FILENO) == 1;
    if (on_terminal) command.output = slave_.get();
    command.merge_error_output = on_terminal;  // Python writes its prompts there.
    box.start(command);
    pipe.read.reset();

    // The sandbox can measure only a file.
    const auto printed_too_much = [&] { return on_terminal && size_of(printed) > command.limits.output; };
    while (!stop_.stop_requested() && !printed_too_much()) {
        pollfd events[] = {{box.finished_signal(), POLLIN, 0},
                           {reading_ && unsent_.empty() ? STDIN_FILENO : -1, POLLIN, 0},
                           {unsent_.empty() ? -1
                            : pipe_         ? pipe_.get()
                                            : master_.get(),
                            POLLOUT, 0},
                           {master_.get(), POLLIN, 0}};
        poll(events, std::size(events), console_tick_ms);
        if (events[0].revents != 0) break;
        if (events[1].revents != 0) take_input();
        if (events[2].revents != 0) pass_input();
        if (events[3].revents != 0) take_terminal_output(printed);
        show_output(printed, command.limits.output, false);
    }
    if (printed_too_much()) box.cancel();
    RunResult result = box.finish(stop_);
    while (take_terminal_output(printed)) {
    }
    if (printed_too_much()) result.exceeded = Limit::Output;
    if (on_terminal) keep_merged_errors(result, printed);
    show_output(printed, command.limits.output, true);
    return result;
}

}  // namespace grader
