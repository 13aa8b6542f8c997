#include "grader/mutate/driver.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace grader::mutating {

Driver::Driver(Pool& pool, const std::shared_ptr<const Program>& program, const Limits& limits)
    : runner_(pool, program, 96 * MiB), limits_{std::chrono::hours(1), limits.memory + 128 * MiB, 40 * MiB} {}

Driver::~Driver() {
    try {
        end();
    } catch (const Error&) {
        // The box is closed next, which ends the program too.
    }
}

void Driver::end() {
    if (!requests_.write) return;
    requests_ = {};
    runner_.box().cancel();
    runner_.box().finish();
}

/// False if the driver has ended or takes too long.
bool Driver::transfer(short event, char* bytes, std::size_t size, const std::stop_token& stop) {
    const int pipe = event == POLLIN ? replies_.read.get() : requests_.write.get();
    while (size > 0) {
        const ssize_t moved = event == POLLIN ? read(pipe, bytes, size) : write(pipe, bytes, size);
        if (moved > 0) {
            bytes += moved;
            size -= static_cast<std::size_t>(moved);
            continue;
        }
        std::array<pollfd, 2> waits{{{pipe, event, 0}, {runner_.box().finished_signal(), POLLIN, 0}}};
        poll(waits.data(), waits.size(), 20);
        const bool ended = waits[1].revents != 0 && waits[0].revents == 0;
        if (ended || stop.stop_requested() || std::chrono::steady_clock::now() > give_up_) return false;
    }
    return true;
}

VariantRun Driver::run(std::string_view selection, std::string_view input, const RunCap& cap,
                       const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (!requests_.write) {
        // Both ends of each pipe stay open here, so that a dead driver causes no SIGPIPE.
        requests_ = make_pipe();
        replies_ = make_pipe();
        for (const Fd* ours : {&requests_.write, &replies_.read}) fcntl(ours->get(), F_SETFL, O_NONBLOCK);
        runner_.reset_folder({});
        Command command = runner_.command({}, limits_);
        command.input = requests_.read.get();
        command.output = replies_.write.get();
        runner_.box().start(command);
    }
    give_up_ = std::chrono::steady_clock::now() + 10 * cap.cpu + std::chrono::seconds(5);
    const auto number = [](auto value) { return static_cast<std::int32_t>(value); };
    const std::array head = {number(std::min(cap.steps, RunCap().steps)),
                             number(std::chrono::ceil<std::chrono::milliseconds>(cap.cpu).count()), number(cap.profile),
                             number(selection.size()), number(input.size())};
    std::string request(reinterpret_cast<const char*>(head.data()), sizeof head);
    request.append(selection).append(input);

    std::array<std::uint32_t, 4> reply{};
    std::string body;
    bool answered = transfer(POLLOUT, request.data(), request.size(), stop) &&
                    transfer(POLLIN, reinterpret_cast<char*>(reply.data()), sizeof reply, stop);
    const auto [ending, microseconds, output_size, profile_size] = reply;
    answered = answered && ending % 4 < 3 && output_size <= most_output && profile_size <= most_output;
    if (answered) body.resize(std::size_t{output_size} + profile_size);
    answered = answered && transfer(POLLIN, body.data(), body.size(), stop);
    if (!answered || ending >= 4) end();
    throw_if_stopped(stop);
    if (!answered) return {VariantRun::Ending::Crashed};

    VariantRun run{static_cast<VariantRun::Ending>(ending % 4), false, body.substr(0, output_size),
                   std::chrono::microseconds(microseconds)};
    const char* numbers = body.data() + output_size;
    for (std::vector<std::int32_t>* list : {&run.profile.hits, &run.profile.time}) {
        if (profile_size < 8) break;
        list->resize(profile_size / 8);
        std::memcpy(list->data(), numbers, list->size() * 4);
        numbers += list->size() * 4;
    }
    return run;
}

}  // namespace grader::mutating
