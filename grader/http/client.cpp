#include "grader/http/client.hpp"

#include "grader/base/units.hpp"

namespace grader::http {
namespace {

constexpr auto connect_patience = std::chrono::seconds(10);
constexpr auto server_patience = std::chrono::seconds(60);
constexpr std::uint64_t max_response_bytes = 512 * MiB;

}  // namespace

struct Client::Link {
    explicit Link(Socket connected) : socket(std::move(connected)), reader(socket, Reader::Expect::Responses) {}

    Socket socket;
    Reader reader;
};

Client::Client(Url url, std::stop_token stop) : url_(std::move(url)), stop_(std::move(stop)) {}

Client::~Client() = default;

std::unique_ptr<Client::Link> Client::take_link() {
    {
        const std::lock_guard lock(mutex_);
        while (!idle_.empty()) {
            std::unique_ptr<Link> link = std::move(idle_.back());
            idle_.pop_back();
            if (!link->socket.peer_has_closed()) return link;
        }
    }
    return std::make_unique<Link>(Socket::connect(url_, Clock::now() + connect_patience, stop_));
}

Response Client::call(const Call& call) {
    Head request{.method = call.method, .target = url_.path + call.target, .headers = call.headers};
    request.headers.emplace_back("Host", url_.address.text());
    if (call.method != "GET") request.headers.emplace_back("Content-Length", std::to_string(call.body.size()));
    std::unique_ptr<Link> link = take_link();
    link->socket.write(head_text(request) + std::string(call.body), server_patience);

    Response response;
    const Sink keep = [&](std::string_view piece) {
        if (response.body.size() > max_response_bytes) throw ConnectionLost("the answer has no end");
        response.body += piece;
    };
    try {
        Head head = link->reader.read_head(Clock::now() + server_patience);
        response = {head.status, head.header("Content-Type").value_or(""), "", std::move(head.headers)};
        const Sink& sink = call.sink && response.status == 200 ? call.sink : keep;
        while (!link->reader.finished()) link->reader.read_some_body(sink, Clock::now() + server_patience);
    } catch (const Refusal&) {
        throw ConnectionLost("the answer is not HTTP");
    }
    if (link->reader.keep_alive()) {
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(link));
    }
    return response;
}

}  // namespace grader::http
