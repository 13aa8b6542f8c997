#include "grader/http/wire.hpp"

// clang-format off
#include <utility>  // Boost 1.74 needs it first.
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>
// clang-format on
#include <limits>

namespace grader::http {

namespace beast = boost::beast;

/// What the parsers of requests and of responses have in common.
class Reader::Parser {
public:
    virtual ~Parser() = default;

    /// Returns how much of `bytes` it used; 0 if it needs more.
    virtual std::size_t parse(std::string_view bytes) = 0;
    virtual void end_of_stream() = 0;

    Head head;
    std::string body;
    std::optional<std::uint64_t> length;
    bool head_done = false;
    bool done = false;
    bool stays_open = false;
    bool version_1_0 = false;
};

namespace {

template <bool IsRequest>
class BeastParser final : public Reader::Parser, private beast::http::basic_parser<IsRequest> {
public:
    BeastParser() {
        // The caller counts the body against a limit that depends on the route.
        this->body_limit(std::numeric_limits<std::uint64_t>::max());
        this->header_limit(max_head_bytes);
    }

    std::size_t parse(std::string_view bytes) override {
        beast::error_code error;
        const std::size_t used = this->put(boost::asio::const_buffer(bytes.data(), bytes.size()), error);
        if (error == beast::http::error::header_limit) refuse_large_head();
        if (error && error != beast::http::error::need_more) {
            throw Refusal(400, "malformed_request", "the message is not valid HTTP: " + error.message());
        }
        head_done = this->is_header_done();
        if (head_done) stays_open = this->keep_alive();
        return used;
    }

    void end_of_stream() override {
        beast::error_code error;
        if (head_done) this->put_eof(error);
        if (!head_done || error) throw ConnectionLost("the connection was closed in the middle of a message");
    }

    [[noreturn]] static void refuse_large_head() {
        throw Refusal(431, "header_too_large", "the URL and the headers together may take 16 KiB");
    }

private:
    using Text = beast::string_view;
    using Code = beast::error_code;

    static std::string copy(Text text) { return {text.data(), text.size()}; }

    void on_request_impl(beast::http::verb, Text method, Text target, int version, Code&) override {
        head.method = copy(method);
        head.target = copy(target);
        version_1_0 = version == 10;
    }
    void on_response_impl(int status, Text, int, Code&) override { head.status = status; }
    void on_field_impl(beast::http::field, Text name, Text value, Code&) override {
        if (!head_done) head.headers.emplace_back(copy(name), copy(value));
    }
    void on_header_impl(Code&) override {
        if (const auto declared = this->content_length()) length = *declared;
    }
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Code&) override {}
    std::size_t on_body_impl(Text piece, Code&) override {
        body.append(piece.data(), piece.size());
        return piece.size();
    }
    void on_chunk_header_impl(std::uint64_t, Text, Code&) override {}
    std::size_t on_chunk_body_impl(std::uint64_t, Text piece, Code& code) override { return on_body_impl(piece, code); }
    void on_finish_impl(Code&) override { done = true; }
};

}  // namespace

Reader::Reader(Socket& socket, Expect expect) : socket_(socket), expect_(expect) {}

Reader::~Reader() = default;

bool Reader::receive(Clock::time_point deadline) {
    char buffer[16384];
    const std::size_t count = socket_.read_some(buffer, sizeof buffer, deadline);
    received_.append(buffer, count);
    return count > 0;
}

bool Reader::await_message(Clock::time_point deadline) {
    return !received_.empty() || receive(deadline);
}

Head Reader::read_head(Clock::time_point deadline) {
    if (expect_ == Expect::Requests) {
        parser_ = std::make_unique<BeastParser<true>>();
    } else {
        parser_ = std::make_unique<BeastParser<false>>();
    }
    for (std::size_t taken = 0;;) {
        const std::size_t used = received_.empty() ? 0 : parser_->parse(received_);
        received_.erase(0, used);
        taken += used;
        if (taken + (parser_->head_done ? 0 : received_.size()) > max_head_bytes) {
            BeastParser<true>::refuse_large_head();
        }
        if (parser_->head_done) return std::move(parser_->head);
        if (!receive(deadline)) parser_->end_of_stream();
    }
}

void Reader::read_some_body(const Sink& sink, Clock::time_point deadline) {
    while (!parser_->done && parser_->body.empty()) {
        const std::size_t used = received_.empty() ? 0 : parser_->parse(received_);
        received_.erase(0, used);
        if (used > 0 || parser_->done) continue;
        // Only a chunk's own header or trailer can be left unused.
        if (received_.size() > max_head_bytes) BeastParser<true>::refuse_large_head();
        if (!receive(deadline)) parser_->end_of_stream();
    }
    sink(std::exchange(parser_->body, {}));
}

bool Reader::finished() const {
    return parser_ && parser_->done;
}

bool Reader::keep_alive() const {
    return parser_ && parser_->stays_open;
}

bool Reader::is_version_1_0() const {
    return parser_ && parser_->version_1_0;
}

std::optional<std::uint64_t> Reader::content_length() const {
    return parser_->length;
}

std::string head_text(const Head& head) {
    const auto reason = beast::http::obsolete_reason(beast::http::int_to_status(head.status));
    std::string text = head.method.empty()
                           ? "HTTP/1.1 " + std::to_string(head.status) + " " + std::string(reason.data(), reason.size())
                           : head.method + " " + head.target + " HTTP/1.1";
    for (const auto& [name, value] : head.headers) {
        if (value.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
            throw Error("bad_header", "the header " + name + " cannot hold a line break");
        }
        text += "\r\n" + name + ": " + value;
    }
    return text + "\r\n\r\n";
}

}  // namespace grader::http
