#pragma once

#include <condition_variable>
#include <map>
#include <set>

#include "grader/http/url.hpp"
#include "grader/store/store.hpp"

namespace grader::judge0 {

inline constexpr int callback_tries = 3;
inline constexpr std::chrono::seconds callback_timeout{5};

struct CallbackTarget {
    http::Url server;
    std::string path;  ///< With its query.
};

/// Throws InvalidField unless the URL is HTTP or HTTPS, and on one of the hosts allowed.
CallbackTarget check_callback(const std::string& url, const std::vector<http::Address>& allowed);

/// Sends each finished submission to its callback_url, whichever worker ran it. Thread-safe.
class Callbacks {
public:
    /// Takes up the submissions that an earlier process left unfinished. With no hosts allowed it does nothing.
    Callbacks(Store& store, std::vector<http::Address> allowed);

    /// Sends this job once it has ended.
    void add(const std::string& id);

private:
    void add_unfinished();
    void mark_due(const std::string& id);
    void work(const std::stop_token& stop);
    void send_if_ended(const std::string& id, const std::stop_token& stop);

    Store& store_;
    const std::vector<http::Address> allowed_;

    /// For the three below. The store's listeners take it, so it is never held while one is added or removed.
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::set<std::string> due_;
    std::map<std::string, std::shared_ptr<void>> watched_;
    std::vector<std::jthread> senders_;
};

}  // namespace grader::judge0
