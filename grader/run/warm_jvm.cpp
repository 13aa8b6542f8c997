#include "grader/run/warm_jvm.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/run/runner.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

/// A fresh JVM reads input in code that it has yet to compile, so a warm time says little of a larger input.
constexpr std::size_t largest_warm_input = 256 * KiB;

/// A search often stops a run that it no longer needs. One this short is left to end, which keeps its JVM.
constexpr auto stopping_grace = 200ms;
constexpr int warm_tick_ms = 10;

/// The words of the Java command that the driver's take the place of.
constexpr std::array<std::string_view, 3> class_arguments = {"-cp", "{built}", "{class}"};

/// Ways to the real standard streams, to state that the JDK keeps, and to what a run leaves for later.
constexpr std::array fresh_only_names = {
    "java/io/FileDescriptor", "/dev/",         "/proc/",     "inheritedChannel", "java/lang/IO",
    "java/lang/Process",      "setDefault",    "setPropert", "getProperties",    "clearProperty",
    "setSecurityManager",     "setAccessible", "sun/misc/",  "ClassLoader",      "java/util/logging/",
    "ShutdownHook",           "finalize",
};

bool needs_fresh_jvm(const fs::directory_entry& file) {
    if (file.path().extension() != ".class") return false;
    const std::optional<std::string> code = try_read_file(file.path(), 64 * MiB);
    return !code || std::ranges::any_of(fresh_only_names, [&](const char* name) { return has_text(*code, name); });
}

/// The wall time in which a warm run must end, for a fresh one to be well within its limit too.
Duration warm_time_limit(const Limits& limits) {
    return (limits.cpu - 100ms) / 4;
}

View view_with_driver(const Program& program, const Program& driver) {
    View view = program.view();
    view.shares.push_back({"driver", driver.files->path()});
    return view;
}

}  // namespace

/// The driver, as one long run in a box of its own. It ends with the box.
class WarmJvm::Process {
public:
    struct Reply {
        bool received = false;  ///< If not, this JVM is of no more use.
        std::optional<std::string> output;
    };

    Process(Pool& pool, const Program& driver, const Program& program, const Limits& limits)
        : box_(pool, view_with_driver(program, driver)), output_limit_(limits.output) {
        const fs::path built = box_.path_of("program") / "built";
        Command command = program.command(box_, run_limits(limits));
        command.argv.resize(command.argv.size() - class_arguments.size());
        command.argv.insert(
            command.argv.end(),
            {"-cp", (box_.path_of("driver") / "built").string(), driver.values.at("class").at(0), built.string(),
             program.values.at("class").at(0), std::to_string(limits.memory), std::to_string(limits.output)});
        command.limits.cpu = command.limits.wall = 1h;
        if (!program.folder.writable) command.directory = built;
        command.input = requests_.read.get();
        command.output = replies_.write.get();
        fcntl(requests_.write.get(), F_SETFL, O_NONBLOCK);
        box_.start(command);
    }

    bool becomes_ready(const std::stop_token& stop) { return exchange("", 10s, stop).received; }

    Reply run(std::string_view input, Duration time, const std::stop_token& stop) {
        const std::uint32_t length = htonl(static_cast<std::uint32_t>(input.size()));
        return exchange(std::string(reinterpret_cast<const char*>(&length), sizeof length).append(input), time, stop);
    }

private:
    /// Both ends of the pipes stay open here, so the driver's end shows only as the end of the box's run.
    Reply exchange(std::string_view unsent, Duration time, const std::stop_token& stop) {
        const auto started = std::chrono::steady_clock::now();
        for (std::string reply;;) {
            const auto elapsed = std::chrono::steady_clock::now() - started;
            if (elapsed > time || (stop.stop_requested() && elapsed > stopping_grace)) return {};
            pollfd events[] = {{box_.finished_signal(), POLLIN, 0},
                               {unsent.empty() ? -1 : requests_.write.get(), POLLOUT, 0},
                               {replies_.read.get(), POLLIN, 0}};
            poll(events, std::size(events), warm_tick_ms);
            if (events[0].revents != 0) return {};
            if (events[1].revents != 0)
                unsent.remove_prefix(count_of(write(events[1].fd, unsent.data(), unsent.size())));
            char bytes[64 * KiB];
            if (events[2].revents != 0) reply.append(bytes, count_of(read(events[2].fd, bytes, sizeof bytes)));

            std::uint32_t length = 0;
            if (reply.size() < sizeof length) continue;
            std::memcpy(&length, reply.data(), sizeof length);
            length = ntohl(length);
            const std::size_t received = reply.size() - sizeof length;
            if (length == UINT32_MAX) return {.received = received == 0};
            if (length > output_limit_ || received > length) return {};
            if (received == length) return {true, reply.substr(sizeof length)};
        }
    }

    static std::size_t count_of(ssize_t transferred) {
        return static_cast<std::size_t>(std::max<ssize_t>(transferred, 0));
    }

    Box box_;
    std::uint64_t output_limit_;
    Pipe requests_ = make_pipe();
    Pipe replies_ = make_pipe();
};

Source WarmJvm::driver_source() {
    return read_source(share_directory() / "jvm");
}

bool WarmJvm::can_run(const Program& program) {
    const bool has_usual_command = program.language == "java" && program.run.size() > class_arguments.size() &&
                                   std::equal(class_arguments.rbegin(), class_arguments.rend(), program.run.rbegin());
    const bool uses_only_streams = program.folder.input_file.empty() && program.folder.output_file.empty() &&
                                   program.working_files.empty() && program.test_code_page.empty();
    return has_usual_command && uses_only_streams &&
           std::none_of(fs::recursive_directory_iterator(program.files->path() / "built"), {}, needs_fresh_jvm);
}

WarmJvm::WarmJvm(Pool& pool, std::shared_ptr<const Program> driver, std::shared_ptr<const Program> program,
                 const Limits& limits)
    : pool_(pool), driver_(std::move(driver)), program_(std::move(program)), limits_(limits) {}

WarmJvm::~WarmJvm() {
    if (requests_ == 0) return;
    log::debug("a warm JVM answered " + std::to_string(answers_) + " of " + count_in_words(requests_, "run") +
               ", after " + count_in_words(starts_, "start"));
}

std::optional<std::string> WarmJvm::run(std::string_view input, const std::stop_token& stop) {
    throw_if_stopped(stop);
    ++requests_;
    if (input.size() > largest_warm_input || warm_time_limit(limits_) <= 0ms) return std::nullopt;
    // A start costs about two fresh runs, so a program that keeps ending its JVM gets few.
    if (!process_ && starts_ > 2 + answers_ / 2 + requests_ / 32) return std::nullopt;
    std::unique_ptr<Process> process = std::move(process_);
    bool ready = process != nullptr;
    if (!ready) {
        ++starts_;
        process = std::make_unique<Process>(pool_, *driver_, *program_, limits_);
        ready = process->becomes_ready(stop);
    }
    Process::Reply reply = ready ? process->run(input, warm_time_limit(limits_), stop) : Process::Reply();
    if (reply.received) process_ = std::move(process);
    if (reply.output) ++answers_;
    throw_if_stopped(stop);
    return std::move(reply.output);
}

}  // namespace grader
