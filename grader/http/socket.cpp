#include "grader/http/socket.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "grader/http/tls.hpp"

namespace grader::http {
namespace {

using AddressList = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

std::string errno_words(int number = errno) {
    return std::generic_category().message(number);
}

/// Null, with the reason in `failure`, if the name is unknown.
AddressList resolve(const Address& address, std::string& failure) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    const int error = getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found);
    if (error != 0) failure = gai_strerror(error);
    return {found, freeaddrinfo};
}

Fd new_socket(int family) {
    return Fd(socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
}

void switch_on(int fd, int level, int option) {
    const int on = 1;
    setsockopt(fd, level, option, &on, sizeof on);
}

Address bound_address(int fd) {
    sockaddr_storage storage{};
    socklen_t size = sizeof storage;
    char host[NI_MAXHOST];
    char port[NI_MAXSERV];
    auto* name = reinterpret_cast<sockaddr*>(&storage);
    if (getsockname(fd, name, &size) != 0 ||
        getnameinfo(name, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        throw_errno("name a socket");
    }
    return {host, static_cast<std::uint16_t>(std::stoul(port))};
}

}  // namespace

Socket::Socket(Fd fd, std::stop_token stop) : fd_(std::move(fd)), stop_(std::move(stop)) {
    switch_on(fd_.get(), IPPROTO_TCP, TCP_NODELAY);
}

Socket::Socket(Socket&&) noexcept = default;
Socket::~Socket() = default;

Socket Socket::connect(const Url& url, Clock::time_point deadline, const std::stop_token& stop) {
    std::string failure;
    const AddressList candidates = resolve(url.address, failure);
    for (const addrinfo* at = candidates.get(); at != nullptr; at = at->ai_next) {
        Socket socket(new_socket(at->ai_family), stop);
        int error = ::connect(socket.fd_.get(), at->ai_addr, at->ai_addrlen) == 0 ? 0 : errno;
        if (error == EINPROGRESS) {
            socket.wait_for(POLLOUT, deadline);
            socklen_t size = sizeof error;
            getsockopt(socket.fd_.get(), SOL_SOCKET, SO_ERROR, &error, &size);
        }
        if (error != 0) {
            failure = errno_words(error);
            continue;
        }
        if (url.tls) {
            socket.tls_ = std::make_unique<TlsSession>(socket.fd_.get(), url.address);
            while (const short events = socket.tls_->handshake().wait_for) socket.wait_for(events, deadline);
        }
        return socket;
    }
    throw ConnectionLost(failure);
}

void Socket::wait_for(short events, Clock::time_point deadline) const {
    // A reader, which may wait for long, is woken by the shutdown; a writer looks again several times a second.
    const std::stop_callback wake(stop_, [this] { shutdown(fd_.get(), SHUT_RD); });
    const std::int64_t slice_ms = events == POLLIN ? 60'000 : 200;
    while (true) {
        const std::int64_t left_ms = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
        if (left_ms <= 0) throw ConnectionLost("timed out", true);
        pollfd watched{fd_.get(), events, 0};
        const int ready = poll(&watched, 1, static_cast<int>(std::min(left_ms, slice_ms)));
        if (ready <= 0 || events == POLLIN) throw_if_stopped(stop_);
        if (ready > 0) return;
    }
}

std::size_t Socket::read_some(char* buffer, std::size_t size, Clock::time_point deadline) {
    while (true) {
        throw_if_stopped(stop_);
        if (tls_) {
            const TlsSession::Step step = tls_->read(buffer, size);
            if (step.wait_for == 0) return step.bytes;
            wait_for(step.wait_for, deadline);
            continue;
        }
        const ssize_t count = recv(fd_.get(), buffer, size, 0);
        if (count >= 0) return count;
        if (errno != EAGAIN && errno != EINTR) throw ConnectionLost(errno_words());
        wait_for(POLLIN, deadline);
    }
}

void Socket::write(std::string_view bytes, Clock::duration patience) {
    while (!bytes.empty()) {
        if (tls_) {
            const TlsSession::Step step = tls_->write(bytes);
            bytes.remove_prefix(step.bytes);
            if (step.wait_for != 0) wait_for(step.wait_for, Clock::now() + patience);
        } else if (const ssize_t count = send(fd_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL); count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno == EAGAIN || errno == EINTR) {
            wait_for(POLLOUT, Clock::now() + patience);
        } else {
            throw ConnectionLost(errno_words());
        }
    }
}

bool Socket::peer_has_closed() const {
    pollfd watched{fd_.get(), POLLRDHUP, 0};
    return poll(&watched, 1, 0) > 0;
}

void Socket::linger(Clock::time_point deadline) noexcept {
    shutdown(fd_.get(), SHUT_WR);
    char discarded[16384];
    try {
        while (Clock::now() < deadline && read_some(discarded, sizeof discarded, deadline) > 0) {
        }
    } catch (const std::exception&) {
        return;  // The other side has had its chance to read.
    }
}

Listener listen_on(const Address& address) {
    std::string failure;
    // "localhost" is held to one address, so that a port in use is not passed over for its IPv6 twin.
    const AddressList candidates =
        resolve({address.host == "localhost" ? "127.0.0.1" : address.host, address.port}, failure);
    for (const addrinfo* at = candidates.get(); at != nullptr; at = at->ai_next) {
        Fd fd = new_socket(at->ai_family);
        switch_on(fd.get(), SOL_SOCKET, SO_REUSEADDR);
        if (fd && bind(fd.get(), at->ai_addr, at->ai_addrlen) == 0 && listen(fd.get(), SOMAXCONN) == 0) {
            Address bound = bound_address(fd.get());
            return {std::move(fd), std::move(bound)};
        }
        failure = errno_words();
    }
    throw InputError("cannot_listen",
                     "cannot listen on " + address.text() + ": " + failure + "; choose another address with --listen");
}

}  // namespace grader::http
