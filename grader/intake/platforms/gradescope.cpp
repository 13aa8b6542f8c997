// A folder "submission_N" for each hand-in, beside a submission_metadata.yml that says whose it is and when it came.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {
namespace {

struct GradescopeRecord {
    std::vector<std::map<std::string, std::string>> submitters;
    std::string created_at;
};

/// The file also holds all that the autograder printed, so it is read as events and not kept as a tree.
class GradescopeEvents : public YAML::EventHandler {
public:
    std::map<std::string, GradescopeRecord> records;  ///< By the folder's name.

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { take(""); }
    void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override { take(anchored_[anchor]); }
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        const std::string text = composed(to_valid_utf8(shorten(value, 200)));
        if (anchor != YAML::NullAnchor) anchored_[anchor] = text;
        take(text);
    }
    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {
        open_.push_back({});
    }
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {
        if (is_under(":submitters", 3)) records[open_[0].key].submitters.emplace_back();
        open_.push_back({.is_map = true});
    }
    void OnSequenceEnd() override { OnMapEnd(); }
    void OnMapEnd() override {
        open_.pop_back();
        if (!open_.empty()) open_.back().has_key = false;
    }

private:
    struct Open {
        bool is_map = false;
        bool has_key = false;
        std::string key;
    };

    [[nodiscard]] bool is_under(std::string_view key, std::size_t depth) const {
        return open_.size() == depth && open_[1].key == key;
    }

    void take(const std::string& text) {
        if (open_.empty() || !open_.back().is_map) return;
        Open& map = open_.back();
        map.has_key = !map.has_key;
        if (map.has_key) {
            map.key = text;
        } else if (is_under(":created_at", 2)) {
            records[open_[0].key].created_at = text;
        } else if (is_under(":submitters", 4)) {
            records[open_[0].key].submitters.back()[map.key] = text;
        }
    }

    std::vector<Open> open_;
    std::map<YAML::anchor_t, std::string> anchored_;
};

/// By the folders' paths. The metadata files become records of `reading`.
std::map<std::string, GradescopeRecord> read_gradescope_records(const Collection& collection, Reading& reading) {
    std::map<std::string, GradescopeRecord> records;
    for (std::size_t i = 0; i < collection.files.size(); ++i) {
        const FoundFile& file = collection.files[i];
        if (name_of(file.path) != gradescope_metadata_name || reading.hand_ins.contains(i)) continue;
        GradescopeEvents events;
        std::istringstream text(collection.content_of(file));
        try {
            YAML::Parser(text).HandleNextDocument(events);
        } catch (const YAML::Exception& error) {
            reading.warnings.push_back(
                fmt::format("{} cannot be read from line {} on", quote(file.path), error.mark.line + 1));
        }
        for (auto& [name, record] : events.records) records[path_in(folder_of(file.path), name)] = std::move(record);
        reading.hand_ins.emplace(i, HandIn{.kind = HandIn::Kind::Record});
        reading.unmistakable = true;
    }
    return records;
}

void name_gradescope_authors(HandIn& hand_in, GradescopeRecord& record, Reading& reading) {
    std::vector<Identity> authors;
    std::vector<std::string> names;
    std::vector<std::string> ids;
    for (std::map<std::string, std::string>& fields : record.submitters) {
        Identity& author = authors.emplace_back(Identity{.name = fields[":name"]});
        for (const char* key : {":email", ":sid"}) {
            if (!fields[key].empty()) author.aliases.push_back(fields[key]);
        }
        author.platform_id =
            author.aliases.empty() ? fmt::format("{}-{}", hand_in.id, authors.size()) : author.aliases[0];
        if (author.name.empty()) author.name = author.platform_id;
        names.push_back(author.name);
        ids.push_back(author.platform_id);
    }
    hand_in.name = shorten(join(names, " + "), 400);
    if (ids.size() == 1) hand_in.id = ids[0];
    reading.authors[hand_in.id] = std::move(authors);
    if (const std::optional<WrittenTime> written = parse_iso_time(record.created_at)) {
        hand_in.time = written->start;
        hand_in.time_is_local = !written->utc_offset;
    }
}

}  // namespace

Reading read_gradescope(const Collection& collection, const LayoutRules& /*rules*/) {
    Reading reading = read_names(collection, [](const PathPart& part) -> std::optional<HandIn> {
        constexpr std::string_view start = "submission_";
        if (part.is_file || !part.name.starts_with(start) || !is_number(part.name.substr(start.size())))
            return std::nullopt;
        const std::string id(part.name.substr(start.size()));
        return HandIn{.id = id, .name = "submission " + id, .attempt = path_in(part.folder, part.name)};
    });
    if (reading.hand_ins.empty()) return reading;
    std::map<std::string, GradescopeRecord> records = read_gradescope_records(collection, reading);
    std::set<std::string> nameless;
    std::map<std::string, GradescopeRecord> without_files = records;
    for (auto& [index, hand_in] : reading.hand_ins) {
        if (hand_in.kind == HandIn::Kind::Record) continue;
        GradescopeRecord& record = records[hand_in.attempt];
        without_files.erase(hand_in.attempt);
        if (!record.submitters.empty()) {
            name_gradescope_authors(hand_in, record, reading);
            continue;
        }
        nameless.insert(hand_in.name);
        // People number their own attempts so, too.
        reading.doubtful += hand_in.id.size() < 5 ? 1 : 0;
    }
    for (auto& [folder, record] : without_files) {
        for (auto& fields : record.submitters) reading.missing[folder].push_back(fields[":name"]);
    }
    if (!nameless.empty()) {
        reading.warnings.push_back(fmt::format("no {} says who handed in {}", gradescope_metadata_name,
                                               first_few(std::vector(nameless.begin(), nameless.end()))));
    }
    return reading;
}

}  // namespace grader::intake
