#include "grader/http/exchange.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/base/units.hpp"

namespace grader::http {
namespace {

template <typename Read>
void refusing_slow_clients(const Read& read) {
    try {
        read();
    } catch (const ConnectionLost& lost) {
        if (!lost.timed_out()) throw;
        throw Refusal(408, "request_timeout", "the request arrived too slowly");
    }
}

}  // namespace

void Exchange::read_request() {
    refusing_slow_clients([&] { request_ = reader_.read_head(Clock::now() + patience_.request); });
    const std::string_view target = request_.target;
    if (!target.starts_with('/')) throw Refusal(400, "malformed_request", "the request's target must be a path");
    path_ = target.substr(0, target.find('?'));
    if (path_.size() < target.size()) query_ = parse_query(target.substr(path_.size() + 1));
}

void Exchange::read_body(std::uint64_t limit, const Sink& sink) {
    const auto check_size = [&](std::uint64_t size) {
        if (size > limit) throw Refusal(413, "too_large", "the request's body may take " + format_size(limit));
    };
    check_size(reader_.content_length().value_or(0));
    if (to_lower(request_.header("Expect").value_or("")) == "100-continue") {
        socket_.write(head_text({.status = 100}), patience_.reader);
    }
    const Clock::time_point start = Clock::now();
    std::uint64_t size = 0;
    const Sink count_and_keep = [&](std::string_view piece) {
        check_size(size += piece.size());
        sink(piece);
    };
    while (!reader_.finished()) {
        const Clock::time_point earned = start + std::chrono::seconds(size / patience_.least_bytes_a_second);
        const Clock::time_point deadline = std::min(earned, Clock::now()) + patience_.request;
        refusing_slow_clients([&] { reader_.read_some_body(count_and_keep, deadline); });
    }
}

std::string Exchange::read_body(std::uint64_t limit) {
    std::string body;
    read_body(limit, [&](std::string_view piece) { body += piece; });
    return body;
}

std::string Exchange::response_head(Response& response) {
    status_ = response.status;
    reusable_ = reader_.finished() && reader_.keep_alive() && !reader_.is_version_1_0();
    Head head{.status = response.status, .headers = std::move(response.headers)};
    if (!response.content_type.empty()) head.headers.emplace_back("Content-Type", response.content_type);
    if (!reusable_) head.headers.emplace_back("Connection", "close");
    for (const auto& field : common_headers_) {
        if (!head.header(field.first)) head.headers.push_back(field);
    }
    return head_text(head);
}

void Exchange::respond(Response response) {
    response.headers.emplace_back("Content-Length", std::to_string(response.body.size()));
    std::string message = response_head(response);
    if (request_.method != "HEAD") message += response.body;
    socket_.write(message, patience_.reader);
    complete_ = true;
}

void Exchange::begin_stream(Response response) {
    if (!reader_.is_version_1_0()) response.headers.emplace_back("Transfer-Encoding", "chunked");
    socket_.write(response_head(response), patience_.reader);
}

void Exchange::send(std::string_view bytes) {
    if (bytes.empty() || request_.method == "HEAD") return;
    if (reader_.is_version_1_0()) return socket_.write(bytes, patience_.reader);
    socket_.write(fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes), patience_.reader);
}

void Exchange::end_stream() {
    if (!reader_.is_version_1_0() && request_.method != "HEAD") socket_.write("0\r\n\r\n", patience_.reader);
    complete_ = true;
}

}  // namespace grader::http
