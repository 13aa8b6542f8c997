#include "grader/sandbox/protocol.hpp"

#include <sys/socket.h>
#include <sys/stat.h>

#include <cerrno>

namespace grader::protocol {
namespace {

constexpr std::size_t max_message_bytes = 128 * KiB;
constexpr std::size_t max_descriptors = 4;

struct alignas(cmsghdr) ControlSpace {
    char bytes[CMSG_SPACE(max_descriptors * sizeof(int))];
};

}  // namespace

ScratchState scratch_state_of(int folder) {
    struct stat status {};
    if (fstat(folder, &status) != 0) throw_errno("look at a scratch folder");
    return {status.st_mode, status.st_size, status.st_mtim.tv_sec, status.st_ctim.tv_nsec};
}

std::optional<Message> Message::receive(int channel) {
    char buffer[max_message_bytes];
    ControlSpace control;
    iovec data{buffer, sizeof buffer};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    ssize_t size = 0;
    while ((size = recvmsg(channel, &header, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR) {
    }
    if (size == 0 || (size < 0 && errno == ECONNRESET)) return std::nullopt;
    if (size < 0) throw_errno("hear from the sandbox");
    Message message(Kind::Failure);
    message.bytes_.assign(buffer, static_cast<std::size_t>(size));
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
        int received[max_descriptors];
        const std::size_t count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
        std::memcpy(received, CMSG_DATA(rights), count * sizeof(int));
        for (std::size_t i = count; i-- > 0;) message.descriptors_.emplace_back(received[i]);
    }
    return message;
}

bool Message::send(int channel, std::initializer_list<int> descriptors) const {
    if (bytes_.size() > max_message_bytes) throw Error("launch_failed", "a command is longer than 128 KiB");
    return send_datagram(channel, bytes_, descriptors);
}

bool send_datagram(int channel, std::string_view bytes, std::initializer_list<int> descriptors) {
    iovec data{const_cast<char*>(bytes.data()), bytes.size()};
    ControlSpace control{};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    cmsghdr* rights = CMSG_FIRSTHDR(&header);
    std::size_t size = 0;
    for (const int descriptor : descriptors) {
        if (descriptor < 0) continue;
        std::memcpy(CMSG_DATA(rights) + size, &descriptor, sizeof descriptor);
        size += sizeof descriptor;
    }
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(size);
    header.msg_controllen = size == 0 ? 0 : CMSG_SPACE(size);
    while (sendmsg(channel, &header, MSG_NOSIGNAL) < 0) {
        if (errno == EPIPE || errno == ECONNRESET) return false;
        if (errno != EINTR) throw_errno("talk to the sandbox");
    }
    return true;
}

std::string_view Message::take_bytes(std::size_t count) {
    if (count > bytes_.size() - taken_) throw Error("sandbox_failed", "the sandbox helper is from another build");
    return std::string_view(bytes_).substr(std::exchange(taken_, taken_ + count), count);
}

Message& Message::put_text(std::string_view text) {
    put(text.size()).bytes_ += text;
    return *this;
}

Message& Message::put_texts(const std::vector<std::string>& texts) {
    put(texts.size());
    for (const std::string& text : texts) put_text(text);
    return *this;
}

std::string Message::take_text() {
    std::size_t size = 0;
    take(size);
    return std::string(take_bytes(size));
}

std::vector<std::string> Message::take_texts() {
    std::size_t count = 0;
    take(count);
    std::vector<std::string> texts;
    while (texts.size() < count) texts.push_back(take_text());
    return texts;
}

Fd Message::take_descriptor() {
    if (descriptors_.empty()) throw Error("sandbox_failed", "a descriptor did not arrive: too many open files");
    Fd descriptor = std::move(descriptors_.back());
    descriptors_.pop_back();
    return descriptor;
}

std::pair<Fd, Fd> make_channel() {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throw_errno("make a channel to the sandbox");
    return {Fd(ends[0]), Fd(ends[1])};
}

Message encode(const Setup& setup) {
    Message message(Kind::Setup);
    message.put(setup.isolation).put(setup.landlock_version).put(setup.cgroups.accounting).put(setup.cores_shared);
    message.put_texts({setup.cgroups.memory, setup.cgroups.cpu, setup.temp_directory, setup.fork_server_library});
    return message;
}

Setup decode_setup(Message& message) {
    Setup setup;
    message.take(setup.isolation);
    message.take(setup.landlock_version);
    message.take(setup.cgroups.accounting);
    message.take(setup.cores_shared);
    const std::vector<std::string> paths = message.take_texts();
    setup.cgroups.memory = paths.at(0);
    setup.cgroups.cpu = paths.at(1);
    setup.temp_directory = paths.at(2);
    setup.fork_server_library = paths.at(3);
    return setup;
}

Message encode(const View& view) {
    Message message(Kind::OpenBox);
    message.put(view.scratch_bytes).put_texts({view.toolchains.begin(), view.toolchains.end()}).put(view.shares.size());
    for (const View::Share& share : view.shares)
        message.put_text(share.name).put_text(share.folder.empty() ? "" : fs::absolute(share.folder).native());
    return message;
}

View decode_view(Message& message) {
    View view;
    message.take(view.scratch_bytes);
    for (const std::string& toolchain : message.take_texts()) view.toolchains.emplace_back(toolchain);
    std::size_t shares = 0;
    message.take(shares);
    while (view.shares.size() < shares) view.shares.push_back({message.take_text(), message.take_text()});
    return view;
}

Message encode(const Command& command) {
    Message message(Kind::Run);
    message.put(command.limits).put(command.error_output_kept).put(command.ignore_sigpipe);
    message.put(command.merge_error_output);
    message.put(command.input).put(command.output).put_texts(command.argv).put_texts(command.environment);
    message.put_text(command.directory.native()).put_text(command.fork_server);
    return message;
}

Command decode_command(Message& message, Fd& input, Fd& output) {
    Command command;
    message.take(command.limits);
    message.take(command.error_output_kept);
    message.take(command.ignore_sigpipe);
    message.take(command.merge_error_output);
    message.take(command.input);
    message.take(command.output);
    command.argv = message.take_texts();
    command.environment = message.take_texts();
    command.directory = message.take_text();
    command.fork_server = message.take_text();
    if (command.input >= 0) input = message.take_descriptor();
    if (command.output >= 0) output = message.take_descriptor();
    command.input = input.get();
    command.output = output.get();
    return command;
}

namespace {

/// Visits a result's plain fields, in their order on the wire.
void for_each_figure(auto& result, const auto& visit) {
    [&](auto&... fields) { (visit(fields), ...); }(
        result.exit_code, result.signal, result.exceeded, result.cancelled, result.cpu, result.wall, result.memory,
        result.error_output_truncated, result.allocation_refused, result.task_limit_reached, result.timeout_certain);
}

}  // namespace

Message encode(const RunResult& result) {
    Message message(Kind::Result);
    for_each_figure(result, [&](const auto& field) { message.put(field); });
    message.put_text(result.error_output).put_text(result.error_tail).put_text(result.denied_call);
    return message;
}

RunResult decode_result(Message& message) {
    RunResult result;
    for_each_figure(result, [&](auto& field) { message.take(field); });
    result.error_output = message.take_text();
    result.error_tail = message.take_text();
    result.denied_call = message.take_text();
    return result;
}

}  // namespace grader::protocol
