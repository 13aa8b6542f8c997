#include "grader/http/url.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader::http {
namespace {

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

TEST(Url, IsWrittenInOneForm) {
    EXPECT_EQ(parse_url("HTTPS://Judge.Example:443/a/b//").value().text(), "https://judge.example/a/b");
    EXPECT_EQ(parse_url("http://[::1]:7410/").value().text(), "http://[::1]:7410");
    for (const char* url : {"ftp://a", "a:80", "http://a/?b", "http://a#", "http://a b", "http://@a", "null"}) {
        EXPECT_FALSE(parse_url(url)) << url;
    }
}

TEST(Address, NeedsAPortUnlessThereIsADefault) {
    EXPECT_EQ(parse_address("0.0.0.0:0"), (Address{"0.0.0.0", 0}));
    EXPECT_EQ(parse_address("[::]:80"), (Address{"::", 80}));
    EXPECT_EQ(parse_address("My_Host", 80), (Address{"my_host", 80}));
    for (const char* text : {"", "a", "a:", ":80", "a:80/", "a:-1", "a:80:80", "[a]:80", "[::1%25lo]:80", "u@a:80"}) {
        EXPECT_FALSE(parse_address(text)) << text;
    }
}

}  // namespace
}  // namespace grader::http
