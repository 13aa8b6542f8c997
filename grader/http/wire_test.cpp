#include "grader/http/wire.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <random>
#include <thread>

namespace grader::http {
namespace {

/// Each message's target and body, as read from `bytes` sent in pieces of random sizes.
std::vector<std::string> read_requests(std::string_view bytes, unsigned seed) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends) != 0) throw_errno("make sockets");
    Socket ours(Fd(ends[0]), {});
    const std::jthread sender([&, theirs = Fd(ends[1])]() mutable {
        Socket socket(std::move(theirs), {});
        for (std::mt19937 random(seed); !bytes.empty();) {
            const std::string_view piece = bytes.substr(0, 1 + random() % 12);
            socket.write(piece, std::chrono::minutes(1));
            bytes.remove_prefix(piece.size());
        }
    });
    const auto deadline = Clock::now() + std::chrono::minutes(1);
    std::vector<std::string> messages;
    for (Reader reader(ours, Reader::Expect::Requests); reader.await_message(deadline);) {
        std::string& message = messages.emplace_back(reader.read_head(deadline).target + " ");
        while (!reader.finished()) reader.read_some_body([&](std::string_view piece) { message += piece; }, deadline);
    }
    return messages;
}

TEST(Reader, ReadsTheSameHoweverTheBytesAreSplit) {
    const std::string_view stream =
        "POST /a HTTP/1.1\r\nHost: x\r\nContent-Length: 5\r\n\r\nhello"
        "GET /b HTTP/1.1\r\n\r\n"
        "POST /c HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n4;x=y\r\n two\r\n0\r\nA: b\r\n\r\n";
    for (unsigned seed = 0; seed < 200; ++seed) {
        ASSERT_EQ(read_requests(stream, seed), (std::vector<std::string>{"/a hello", "/b ", "/c one two"})) << seed;
    }
}

TEST(Reader, TakesNoTruncatedMessageForAWholeOne) {
    EXPECT_THROW(read_requests("POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nhell", 1), ConnectionLost);
    EXPECT_THROW(read_requests("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n", 1), ConnectionLost);
    EXPECT_THROW(read_requests("GET / HTTP/1.1\r\nHost: x\r\n", 1), ConnectionLost);
}

TEST(HeadText, KeepsAValueOnItsLine) {
    EXPECT_THROW(head_text({.status = 200, .headers = {{"Location", "/a\r\nSet-Cookie: b"}}}), Error);
}

TEST(Query, CarriesAnyTextButNul) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        std::string text(random() % 12, ' ');
        for (char& c : text) c = static_cast<char>(1 + random() % 255);
        const Fields fields{{"a", text}, {"b" + text, ""}};
        ASSERT_EQ(parse_query(query_text(fields).substr(1)), fields);
    }
    for (const char* broken : {"%", "%4", "%zz", "%00", "%-1"}) EXPECT_THROW(percent_decode(broken), Refusal) << broken;
}

TEST(Url, IsLoopbackOnlyByItsWholeHost) {
    for (const char* url : {"http://LOCALHOST", "http://127.0.0.2:1/", "https://[::1]:1/judge"}) {
        EXPECT_TRUE(parse_url(url).value().address.is_loopback()) << url;
    }
    for (const char* url : {"http://127.0.0.1.example", "http://localhost.example", "http://[::2]"}) {
        EXPECT_FALSE(parse_url(url).value().address.is_loopback()) << url;
    }
    for (const char* url : {"http://localhost@example", "http://localhost:1@example", "http://a:65536", "http://"}) {
        EXPECT_FALSE(parse_url(url)) << url;
    }
}

}  // namespace
}  // namespace grader::http
