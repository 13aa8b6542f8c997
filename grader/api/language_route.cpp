#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"

namespace grader {
namespace {

/// A broken toolchain is tested anew at each asking, which may take seconds.
constexpr auto language_memory = std::chrono::minutes(1);

class LanguageList {
public:
    LanguageList(const Languages& languages, Store& store, Engine* engine, std::stop_token closing)
        : languages_(languages), store_(store), engine_(engine), closing_(std::move(closing)) {}

    void show(const RoutedRequest& request) {
        const std::vector<WorkerStatus> workers = store_.queue_status().workers;
        const std::map<std::string, LanguageStatus> here = local_statuses();
        Json json = new_document();
        Json& rows = json["languages"] = Json::array();
        for (const Language& language : languages_.all()) {
            const auto offers = [&](const WorkerStatus& worker) {
                return std::ranges::count(worker.info.languages, language.id) > 0;
            };
            const auto local = here.find(language.id);
            const bool known = local != here.end();
            Json& row = rows.emplace_back();
            row["id"] = language.id;
            row["name"] = language.name;
            row["family"] = language.family;
            row["extensions"] = language.extensions;
            row["available"] = std::ranges::any_of(workers, offers) && (!known || local->second.works);
            row["toolchain"] = known && !local->second.toolchain.empty() ? Json(local->second.toolchain) : Json();
        }
        request.reply(200, json_text(json));
    }

private:
    /// Workers on other machines offer only what works there, so this machine's toolchains say nothing of them.
    std::map<std::string, LanguageStatus> local_statuses() {
        if (engine_ == nullptr || store_.networked()) return {};
        const std::lock_guard lock(mutex_);
        if (http::Clock::now() >= stale_at_) {
            for (const Language& language : languages_.all()) {
                statuses_[language.id] = engine_->compiler().status_of(language, closing_);
            }
            stale_at_ = http::Clock::now() + language_memory;
        }
        return statuses_;
    }

    const Languages& languages_;
    Store& store_;
    Engine* engine_;
    std::stop_token closing_;
    std::mutex mutex_;
    std::map<std::string, LanguageStatus> statuses_;
    http::Clock::time_point stale_at_{};
};

}  // namespace

void add_language_route(Router& router, const Languages& languages, Store& store, Engine* engine,
                        const std::stop_token& closing) {
    const auto list = std::make_shared<LanguageList>(languages, store, engine, closing);
    router.add("GET", "/api/v1/languages", {}, [list](const RoutedRequest& request) { list->show(request); });
}

}  // namespace grader
