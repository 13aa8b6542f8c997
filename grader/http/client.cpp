#include "grader/http/client.hpp"

#include <exception>

#include "grader/base/host.hpp"
#include "grader/base/units.hpp"
#include "grader/http/curl.hpp"

namespace grader::http {
namespace {

constexpr auto silence_limit = std::chrono::seconds(60);
constexpr std::uint64_t max_response_bytes = 512 * MiB;

/// One request, and what has arrived of its response.
class Transfer {
public:
    explicit Transfer(const std::string& url) {
        set(CURLOPT_URL, url.c_str());
        set(CURLOPT_PATH_AS_IS, 1L);
        set(CURLOPT_PROXY, "");  // A proxy named by the environment must not see the token.
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_CONNECTTIMEOUT, 10L);
        set(CURLOPT_ERRORBUFFER, cause_);
        for (const auto& [option, name] :
             {std::pair{CURLOPT_CAINFO, "SSL_CERT_FILE"}, {CURLOPT_CAPATH, "SSL_CERT_DIR"}}) {
            if (const std::string path = environment_value(name); !path.empty()) set(option, path.c_str());
        }
    }

    void connect() {
        set(CURLOPT_CONNECT_ONLY, 1L);
        check(LIBCURL(curl_easy_perform)(easy_.get()));
    }

    /// Over one of the connections that `multi` keeps.
    Response run(const Call& call, CURLM* multi, const std::stop_token& stop) {
        describe(call);
        LIBCURL(curl_multi_add_handle)(multi, easy_.get());
        const std::shared_ptr<void> added(multi, [&](CURLM*) {
            LIBCURL(curl_multi_remove_handle)(multi, easy_.get());
        });
        const std::stop_callback wake(stop, [&] { LIBCURL(curl_multi_wakeup)(multi); });
        // libcurl's own limit is on the average speed, which an event stream with nothing to tell would fall below.
        auto deadline = Clock::now() + silence_limit;
        for (int running = 1, ready = 0; LIBCURL(curl_multi_perform)(multi, &running) == CURLM_OK && running > 0;) {
            LIBCURL(curl_multi_poll)(multi, nullptr, 0, 1000, &ready);
            throw_if_stopped(stop);
            if (ready > 0) deadline = Clock::now() + silence_limit;
            if (Clock::now() > deadline) throw ConnectionLost("timed out");
        }
        if (failure_) std::rethrow_exception(failure_);
        int queued = 0;
        const CURLMsg* done = LIBCURL(curl_multi_info_read)(multi, &queued);
        check(done != nullptr ? done->data.result : CURLE_FAILED_INIT);
        Response response{.status = status(), .body = std::move(body_)};
        for (curl_header* at = nullptr; (at = LIBCURL(curl_easy_nextheader)(easy_.get(), CURLH_HEADER, -1, at));) {
            response.headers.emplace_back(at->name, at->value);
        }
        response.content_type = find_field(response.headers, "Content-Type").value_or("");
        return response;
    }

private:
    void set(CURLoption option, auto value) { LIBCURL(curl_easy_setopt)(easy_.get(), option, value); }

    void describe(const Call& call) {
        for (const auto& [name, value] : call.headers) {
            headers_.reset(LIBCURL(curl_slist_append)(headers_.release(), header_line(name, value).c_str()));
        }
        set(CURLOPT_HTTPHEADER, headers_.get());
        set(CURLOPT_CUSTOMREQUEST, call.method.c_str());
        if (call.method != "GET") {
            set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.body.size()));
            set(CURLOPT_POSTFIELDS, call.body.empty() ? "" : call.body.data());
        }
        sink_ = call.sink;
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_WRITEFUNCTION, &receive);
    }

    /// An exception must not pass through libcurl, so it is kept for run() to throw.
    static std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* transfer) noexcept {
        Transfer& self = *static_cast<Transfer*>(transfer);
        try {
            if (self.body_.size() > max_response_bytes) throw ConnectionLost("the answer has no end");
            if (self.sink_ && self.status() == 200) {
                self.sink_({bytes, size});
            } else {
                self.body_.append(bytes, size);
            }
            return size;
        } catch (...) {
            self.failure_ = std::current_exception();
            return 0;
        }
    }

    [[nodiscard]] int status() const {
        long code = 0;
        LIBCURL(curl_easy_getinfo)(easy_.get(), CURLINFO_RESPONSE_CODE, &code);
        return static_cast<int>(code);
    }

    void check(CURLcode result) const {
        const std::string cause = *cause_ != '\0' ? cause_ : LIBCURL(curl_easy_strerror)(result);
        if (result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_SSL_CACERT_BADFILE) {
            throw Error("tls_failed", "the server's certificate is not trusted: " + cause);
        }
        if (result == CURLE_SSL_CONNECT_ERROR) {
            throw Error("tls_failed", "the server does not answer in TLS; is its URL http:// rather than https://?");
        }
        if (result == CURLE_UNSUPPORTED_PROTOCOL) throw ConnectionLost("the answer is not HTTP");
        if (result != CURLE_OK) throw ConnectionLost(cause);
    }

    char cause_[CURL_ERROR_SIZE] = "";
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, LIBCURL(curl_slist_free_all)};
    std::unique_ptr<CURL, void (*)(CURL*)> easy_{LIBCURL(curl_easy_init)(), LIBCURL(curl_easy_cleanup)};
    Sink sink_;
    std::string body_;
    std::exception_ptr failure_;
};

}  // namespace

Client::Client(Url url, std::stop_token stop) : url_(std::move(url)), stop_(std::move(stop)) {
    [[maybe_unused]] static const CURLcode started = LIBCURL(curl_global_init)(CURL_GLOBAL_DEFAULT);
}

void Client::check_reachable() const {
    Transfer(url_.text()).connect();
}

Response Client::call(const Call& call) {
    throw_if_stopped(stop_);
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.emplace_back(LIBCURL(curl_multi_init)(), LIBCURL(curl_multi_cleanup));
    const std::shared_ptr<void> multi = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    Response response = Transfer(url_.text() + call.target).run(call, multi.get(), stop_);
    lock.lock();
    idle_.push_back(multi);
    return response;
}

}  // namespace grader::http
