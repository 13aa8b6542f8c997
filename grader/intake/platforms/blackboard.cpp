// "ASSIGNMENT_USERNAME_attempt_2026-12-20-10-00-11_FILE", and a receipt with ".txt" in place of "_FILE".
#include <algorithm>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/local_time.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {
namespace {

/// Its `id` is still "ASSIGNMENT_USERNAME". The word "attempt" is in the teacher's language.
std::optional<HandIn> read_blackboard_name(const PathPart& part) {
    constexpr std::string_view stamp = "_0000-00-00-00-00-00";
    const std::string_view name = part.name;
    std::size_t at = name.find('_');
    while (at != std::string_view::npos && !has_shape(name.substr(at, stamp.size()), stamp))
        at = name.find('_', at + 1);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = name.substr(at + stamp.size());
    const std::string_view head = name.substr(0, name.substr(0, at).rfind('_'));
    if (head.size() >= at || !has_text(head, "_") || head.ends_with('_')) return std::nullopt;
    if (rest != ".txt" && (!rest.starts_with('_') || rest.size() == 1)) return std::nullopt;
    return HandIn{.id = std::string(head),
                  .kind = rest == ".txt" ? HandIn::Kind::Record : HandIn::Kind::File,
                  .own_name = std::string(rest == ".txt" ? "receipt.txt" : rest.substr(1)),
                  .attempt = std::string(name.substr(at + 1, stamp.size() - 1)),
                  .time = read_local_time(name.substr(at, stamp.size()))};
}

/// A receipt starts "Name: Ann Lee (alee)".
Identity author_on_receipt(std::string_view receipt) {
    const std::string_view line = trim(receipt.substr(0, receipt.find('\n')));
    const std::size_t colon = line.find(": ");
    const std::size_t open = line.rfind(" (");
    if (open == std::string_view::npos || colon >= open || !line.ends_with(')')) return {};
    return {shorten(trim(line.substr(colon + 1, open - colon)), 200),
            std::string(line.substr(open + 2, line.size() - open - 3))};
}

/// Both a title and a username may hold '_', so the title is what all names start with.
std::size_t length_of_shared_title(const Reading& reading) {
    std::string_view shared = reading.hand_ins.begin()->second.id;
    for (const auto& [index, hand_in] : reading.hand_ins)
        shared = {shared.begin(), std::ranges::mismatch(shared, hand_in.id).in1};
    return shared.rfind('_');
}

}  // namespace

bool is_blackboard_receipt(std::string_view name) {
    return name.ends_with(".txt") && read_blackboard_name({name}).value_or(HandIn()).kind == HandIn::Kind::Record;
}

Reading read_blackboard(const Collection& collection, const LayoutRules& /*rules*/) {
    Reading reading = read_names(collection, read_blackboard_name);
    if (reading.hand_ins.empty()) return reading;
    std::map<std::string, Identity> authors;
    std::set<std::string> with_files;
    for (const auto& [index, hand_in] : reading.hand_ins) {
        reading.unmistakable |= has_text(collection.files[index].path, "_attempt_" + hand_in.attempt);
        if (hand_in.kind == HandIn::Kind::File) with_files.insert(hand_in.id + hand_in.attempt);
        if (hand_in.kind != HandIn::Kind::Record) continue;
        const Identity author = author_on_receipt(decode_text(collection.content_of(collection.files[index])));
        if (!author.name.empty() && hand_in.id.ends_with("_" + author.platform_id)) authors[hand_in.id] = author;
    }
    const std::size_t shared = length_of_shared_title(reading);
    for (auto& [index, hand_in] : reading.hand_ins) {
        if (!with_files.contains(hand_in.id + hand_in.attempt)) hand_in.kind = HandIn::Kind::TypedText;
        const std::string head = hand_in.id;
        Identity author{.platform_id = head.substr((shared == std::string::npos ? head.rfind('_') : shared) + 1)};
        if (authors.contains(head)) author = authors[head];
        hand_in.id = author.platform_id;
        hand_in.name = author.name.empty() ? hand_in.id : author.name;
        hand_in.title = head.substr(0, head.size() - hand_in.id.size() - 1);
        reading.authors[hand_in.id] = {{hand_in.name, hand_in.id, {hand_in.id}}};
    }
    return reading;
}

}  // namespace grader::intake
