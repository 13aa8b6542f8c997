#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"

namespace grader {
namespace {

using LanguageStatuses = std::map<std::string, LanguageStatus>;

/// Workers on other machines offer only what works there, so this machine's toolchains say nothing of them.
LanguageStatuses local_statuses(const Api& api) {
    LanguageStatuses statuses;
    if (api.engine == nullptr || api.store.networked()) return statuses;
    for (const Language& language : api.languages.all()) {
        statuses[language.id] = api.engine->compiler().status_of(language, api.closing);
    }
    return statuses;
}

void list_languages(const Request& request, Memo<LanguageStatuses>& memo) {
    const std::vector<WorkerStatus> workers = request.api.store.queue_status().workers;
    const LanguageStatuses here = memo.get([&] { return local_statuses(request.api); });
    Json rows = Json::array();
    for (const Language& language : request.api.languages.all()) {
        const auto offers = [&](const WorkerStatus& worker) {
            return std::ranges::count(worker.info.languages, language.id) > 0;
        };
        const auto local = here.find(language.id);
        const bool known = local != here.end();
        if (request.participant && (language.ready_made || (known && !local->second.works))) continue;
        rows.push_back({{"id", language.id},
                        {"name", language.name},
                        {"family", language.family},
                        {"extensions", language.extensions},
                        {"available", std::ranges::any_of(workers, offers) && (!known || local->second.works)},
                        {"toolchain", text_or_null(known ? local->second.toolchain : "")}});
    }
    request.reply(document_text({{"languages", std::move(rows)}}));
}

}  // namespace

std::vector<Route> language_routes() {
    // A broken toolchain is tested anew at each asking, which may take seconds.
    const auto list = [memo = std::make_shared<Memo<LanguageStatuses>>()](const Request& request) {
        list_languages(request, *memo);
    };
    return {{"GET", "/api/v1/languages", Permission::Participant, list}};
}

}  // namespace grader
