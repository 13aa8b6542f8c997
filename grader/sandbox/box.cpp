#include "grader/sandbox/box.hpp"

#include "grader/sandbox/pool.hpp"

namespace grader {
namespace {

protocol::Message receive_reply(int channel, const char* failure_code) {
    std::optional<protocol::Message> reply = protocol::Message::receive(channel);
    if (!reply) throw Error("sandbox_failed", "the sandbox ended unexpectedly");
    if (reply->kind() == protocol::Kind::Failure) throw Error(failure_code, reply->take_text());
    return std::move(*reply);
}

}  // namespace

Box::Box(Pool& pool, const View& view) : view_(view), channel_(pool.request_box(view)) {
    protocol::Message ready = receive_reply(channel_.get(), "sandbox_failed");
    scratch_path_ = ready.take_text();
    for (const std::string& path : ready.take_texts()) share_paths_.emplace_back(path);
    scratch_ = ready.take_descriptor();
    if (view.has_replaceable_share()) replaceable_ = ready.take_descriptor();
    mark_clean();
}

Box::~Box() = default;

fs::path Box::path_of(std::string_view share) const {
    for (std::size_t i = 0; i < view_.shares.size(); ++i) {
        if (view_.shares[i].name == share) return share_paths_.at(i);
    }
    throw Error("internal_error", "a box has no share named " + std::string(share));
}

void Box::start(const Command& command) {
    send(command, std::nullopt);
}

void Box::start_next(const Command& command) {
    send(command, clean_state_);
}

void Box::send(const Command& command, const std::optional<protocol::ScratchState>& required) {
    if (command.argv.empty()) throw Error("launch_failed", "a command is empty");
    ++unfinished_;
    if (!protocol::encode(command).put(required).send(channel_.get(), {command.input, command.output})) {
        throw Error("sandbox_failed", "the sandbox ended unexpectedly");
    }
}

void Box::cancel() {
    protocol::Message(protocol::Kind::Cancel).send(channel_.get());
}

RunResult Box::finish() {
    protocol::Message reply = receive_reply(channel_.get(), "launch_failed");
    --unfinished_;
    return protocol::decode_result(reply);
}

RunResult Box::run(const Command& command, const std::stop_token& stop) {
    throw_if_stopped(stop);
    start(command);
    return finish(stop);
}

RunResult Box::finish(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [this] { cancel(); });
    RunResult result = finish();
    throw_if_stopped(stop);
    return result;
}

}  // namespace grader
