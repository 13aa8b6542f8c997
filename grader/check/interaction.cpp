#include "grader/check/interaction.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <optional>

namespace grader {
namespace {

using TalkClock = std::chrono::steady_clock;

/// An output also closes when its program dies. If the program still runs after this long, it meant to close it.
constexpr auto closing_grace = std::chrono::milliseconds(200);

/// How long the interactor has to object to a failed submission's output, once it has read all of it.
constexpr auto objection_grace = std::chrono::milliseconds(500);

constexpr int talk_tick_ms = 20;
constexpr int talk_pipe_bytes = 256 * KiB;

/// One of the two programs, and the pipe that it writes to.
class Speaker {
public:
    Speaker(Box& box, int closings) : box_(box), closings_(closings) {
        fcntl(pipe_.write.get(), F_SETPIPE_SZ, talk_pipe_bytes);
    }
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    ~Speaker() {
        if (watch_ >= 0) inotify_rm_watch(closings_, watch_);
        try {
            stop();
        } catch (const Error&) {
            // Reached only while another exception is on its way, which is the one to report.
        }
    }

    void start(Command command, const Speaker& other) {
        // The program gets its own opening of the pipe, so that its closing shows although ours stays open.
        const std::string path = "/proc/self/fd/" + std::to_string(pipe_.write.get());
        const Fd own(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (own) watch_ = inotify_add_watch(closings_, path.c_str(), IN_CLOSE_WRITE);
        command.input = other.pipe_.read.get();
        command.output = own ? own.get() : pipe_.write.get();
        box_.start(command);
        running_ = true;
    }

    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] int finished_signal() const { return running_ ? box_.finished_signal() : -1; }
    [[nodiscard]] const RunResult& result() const { return result_; }

    void finish() {
        running_ = false;
        result_ = box_.finish();
    }

    void stop() {
        if (!running_) return;
        box_.cancel();
        finish();
    }

    void pass_end_of_file() { pipe_.write.reset(); }
    [[nodiscard]] bool end_of_file_passed() const { return !pipe_.write; }

    void note_closing(int watch) {
        if (watch == watch_ && !closed_at_) closed_at_ = TalkClock::now();
    }

    void pass_deliberate_closing() {
        if (running_ && closed_at_ && TalkClock::now() - *closed_at_ > closing_grace) pass_end_of_file();
    }

    [[nodiscard]] bool has_unread_output() const {
        int bytes = 0;
        return ioctl(pipe_.read.get(), FIONREAD, &bytes) == 0 && bytes > 0;
    }

    /// Once the other side is gone, we read in its place so that this one never blocks.
    [[nodiscard]] int output_to_discard(const Speaker& other) const {
        return other.running_ || drained_ ? -1 : pipe_.read.get();
    }

    void discard_output() {
        char bytes[1 << 16];
        drained_ = read(pipe_.read.get(), bytes, sizeof bytes) == 0;
    }

private:
    Box& box_;
    int closings_;
    int watch_ = -1;
    Pipe pipe_ = make_pipe();
    bool running_ = false;
    bool drained_ = false;
    std::optional<TalkClock::time_point> closed_at_;
    RunResult result_;
};

void note_closings(int closings, Speaker& one, Speaker& other) {
    // Events about a watched file carry no name, so each has this size.
    for (inotify_event event{}; read(closings, &event, sizeof event) == sizeof event;) {
        if ((event.mask & IN_CLOSE_WRITE) == 0) continue;
        one.note_closing(event.wd);
        other.note_closing(event.wd);
    }
}

/// Waits a moment for either to end, and does the chores of the pipes.
void attend(Speaker& submission, Speaker& interactor, int closings) {
    pollfd events[] = {{submission.finished_signal(), POLLIN, 0},
                       {interactor.finished_signal(), POLLIN, 0},
                       {submission.output_to_discard(interactor), POLLIN, 0},
                       {interactor.output_to_discard(submission), POLLIN, 0},
                       {closings, POLLIN, 0}};
    if (poll(events, std::size(events), talk_tick_ms) < 0 && errno != EINTR) throw_errno("wait for an interaction");
    if (events[0].revents != 0) submission.finish();
    if (events[1].revents != 0) interactor.finish();
    if (events[2].revents != 0) submission.discard_output();
    if (events[3].revents != 0) interactor.discard_output();
    if (events[4].revents != 0) note_closings(closings, submission, interactor);
    if (interactor.running()) submission.pass_deliberate_closing();
    interactor.pass_deliberate_closing();
}

}  // namespace

Interaction::Interaction() : closings_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

Conversation Interaction::run(Side submission_side, Side interactor_side,
                              const std::function<bool(const RunResult&)>& accepts, const std::stop_token& stop) {
    Speaker submission(submission_side.box, closings_.get());
    Speaker interactor(interactor_side.box, closings_.get());
    interactor.start(std::move(interactor_side.command), submission);
    submission.start(std::move(submission_side.command), interactor);

    std::optional<bool> accepted;
    for (auto last_busy = TalkClock::now(); submission.running() || interactor.running();) {
        throw_if_stopped(stop);
        if (submission.running() || submission.has_unread_output()) last_busy = TalkClock::now();
        attend(submission, interactor, closings_.get());

        if (!interactor.running() && !accepted) {
            accepted = accepts(interactor.result());
            if (!*accepted && !submission.end_of_file_passed()) {
                submission.stop();
                return {submission.result(), interactor.result(), false};
            }
            interactor.pass_end_of_file();
        }
        if (submission.running()) continue;
        if (submission.result().succeeded()) {
            submission.pass_end_of_file();
        } else if (submission.result().exceeded == Limit::Wall || TalkClock::now() - last_busy > objection_grace) {
            interactor.stop();
        }
    }
    return {submission.result(), interactor.result(), !submission.result().succeeded()};
}

}  // namespace grader
