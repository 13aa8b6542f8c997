#include "grader/http/tls.hpp"

#include <dlfcn.h>
#include <poll.h>

#include <algorithm>

namespace grader::http {
namespace {

// From OpenSSL's stable binary interface.
constexpr int ssl_verify_peer = 1;
constexpr int ssl_error_want_read = 2;
constexpr int ssl_error_want_write = 3;
constexpr int ssl_error_zero_return = 6;
constexpr int ssl_ctrl_set_host_name = 55;

constexpr std::size_t tls_step_bytes = 1 << 16;

template <typename Result, typename... Args>
Result openssl(const char* name, Args... args) {
    static void* const library = dlopen("libssl.so.3", RTLD_NOW);
    void* function = library == nullptr ? nullptr : dlsym(library, name);
    if (function == nullptr) throw Error("tls_failed", "an https URL needs OpenSSL 3; install the package libssl3");
    return reinterpret_cast<Result (*)(Args...)>(function)(args...);
}

void* new_client_context() {
    void* context = openssl<void*>("SSL_CTX_new", openssl<void*>("TLS_client_method"));
    if (context == nullptr) throw Error("tls_failed", "OpenSSL cannot be set up");
    openssl<int>("SSL_CTX_set_default_verify_paths", context);
    openssl<void>("SSL_CTX_set_verify", context, ssl_verify_peer, static_cast<void*>(nullptr));
    return context;
}

}  // namespace

TlsSession::TlsSession(int fd, const Address& server) : server_(server.text()) {
    static void* const context = new_client_context();
    ssl_.reset(openssl<void*>("SSL_new", context), [](void* ssl) { openssl<void>("SSL_free", ssl); });
    if (!ssl_ || openssl<int>("SSL_set_fd", ssl_.get(), fd) != 1 ||
        openssl<int>("SSL_set1_host", ssl_.get(), server.host.c_str()) != 1) {
        throw Error("tls_failed", "OpenSSL cannot be set up for " + server_);
    }
    if (!server.is_numeric()) openssl<long>("SSL_ctrl", ssl_.get(), ssl_ctrl_set_host_name, 0L, server.host.c_str());
}

TlsSession::Step TlsSession::step_from(int result) {
    if (result > 0) return {.bytes = static_cast<std::size_t>(result)};
    const int error = openssl<int>("SSL_get_error", ssl_.get(), result);
    openssl<void>("ERR_clear_error");
    if (error == ssl_error_want_read) return {.wait_for = POLLIN};
    if (error == ssl_error_want_write) return {.wait_for = POLLOUT};
    if (error == ssl_error_zero_return) return {};
    throw ConnectionLost("the TLS connection broke");
}

TlsSession::Step TlsSession::handshake() {
    try {
        const Step step = step_from(openssl<int>("SSL_connect", ssl_.get()));
        if (step.bytes > 0 || step.wait_for != 0) return step;
    } catch (const ConnectionLost&) {
        if (const long fault = openssl<long>("SSL_get_verify_result", ssl_.get()); fault != 0) {
            throw Error("tls_failed", "the certificate of " + server_ + " is not trusted: " +
                                          openssl<const char*>("X509_verify_cert_error_string", fault));
        }
    }
    throw Error("tls_failed", server_ + " does not answer in TLS; is its URL http:// rather than https://?");
}

TlsSession::Step TlsSession::read(char* buffer, std::size_t size) {
    return step_from(openssl<int>("SSL_read", ssl_.get(), buffer, static_cast<int>(std::min(size, tls_step_bytes))));
}

TlsSession::Step TlsSession::write(std::string_view bytes) {
    const int size = static_cast<int>(std::min(bytes.size(), tls_step_bytes));
    const Step step = step_from(openssl<int>("SSL_write", ssl_.get(), bytes.data(), size));
    if (step.bytes == 0 && step.wait_for == 0) throw ConnectionLost("the TLS connection was closed");
    return step;
}

}  // namespace grader::http
