#include "grader/intake/collect.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/archive/reader.hpp"
#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/download.hpp"
#include "grader/intake/file_kinds.hpp"
#include "grader/model/source.hpp"

namespace grader::intake {
namespace {

constexpr std::string_view link_refusal = "is a link, which is never followed";

/// Not an InputError, so that only the owner of the limit catches it.
struct PastLimit {
    std::string reason;
    bool of_batch = false;
};

/// Lists every file, and keeps the content of those that may be compiled.
class Collector {
public:
    Collector(const Families& families, NameDecoder& names, std::set<fs::path> own_files, std::stop_token stop)
        : families_(families), names_(names), own_files_(std::move(own_files)), stop_(std::move(stop)) {
        collection_.contents = make_nameless_file();
    }

    /// `name` is the batch's own, for what goes wrong with it as a whole.
    Collection collect(const std::string& name, const std::function<void()>& walk) {
        try {
            walk();
        } catch (const PastLimit& limit) {
            refuse(name, limit.reason + "; the rest of it was not read");
        } catch (const InputError& error) {
            if (collection_.files.empty()) throw;
            refuse(name, fmt::format("the rest of it could not be read: {}", error.what()));
        }
        put_in_order();
        return std::move(collection_);
    }

    void walk_folder(const fs::path& folder, const std::string& prefix) {
        std::error_code error;
        std::vector<fs::path> children;
        for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            spend({.entries = 1});
            children.push_back(at->path());
        }
        if (error && prefix.empty()) {
            throw InputError("unreadable_file", fmt::format("cannot read {}: {}", folder.string(), error.message()));
        }
        if (error) refuse(prefix.substr(0, prefix.size() - 1), "is a folder that cannot be read: " + error.message());
        std::sort(children.begin(), children.end());
        for (const fs::path& child : children) {
            const std::string path = prefix + names_(child.filename().string());
            if (is_litter(name_of(path))) {
                ++collection_.ignored;
                continue;
            }
            try {
                take_from_disk(child, path);
            } catch (const InputError& failure) {
                refuse(path, failure.what());
            }
        }
    }

    void walk_archive(ArchiveReader& reader, const std::string& prefix) {
        std::uint64_t charged = 0;
        while (const auto entry = reader.next(names_)) {
            spend({.entries = 1, .unpacked_bytes = reader.unpacked_bytes() - charged});
            charged = reader.unpacked_bytes();
            const std::string path = prefix + entry->path;
            if (!entry->refusal.empty()) {
                refuse(path, entry->refusal);
            } else if (entry->kind == ArchiveEntry::Kind::Folder) {
                continue;
            } else if (std::ranges::any_of(split(entry->path, '/'), is_litter)) {
                ++collection_.ignored;
            } else if (entry->kind != ArchiveEntry::Kind::File) {
                refuse(path, link_refusal);
            } else {
                take_from_archive(reader, *entry, path);
            }
        }
    }

private:
    void take_from_disk(const fs::path& file, const std::string& path) {
        struct stat status {};
        if (::lstat(file.c_str(), &status) != 0) return refuse(path, "cannot be read");
        if (S_ISLNK(status.st_mode)) return refuse(path, link_refusal);
        if (refuse_long_path(path)) return;
        if (S_ISDIR(status.st_mode)) return walk_folder(file, path + "/");
        if (!S_ISREG(status.st_mode)) return refuse(path, "is a device, pipe or socket");
        if (own_files_.contains(file) || (file.extension() == ".txt" && own_files_.contains(file.parent_path()))) {
            ++collection_.ignored;
            return;
        }
        if (is_archive_name(path)) {
            Fd archive(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
            return archive ? take_inner_archive(path, std::move(archive)) : refuse(path, "cannot be read");
        }
        take_file(path, status.st_mtime, [&](std::size_t limit) -> std::optional<std::string> {
            if (static_cast<std::size_t>(status.st_size) > limit) return std::nullopt;
            return read_file(file, limit);
        });
    }

    void take_from_archive(ArchiveReader& reader, const ArchiveEntry& entry, const std::string& path) {
        if (refuse_long_path(path)) return;
        try {
            if (!is_archive_name(path)) {
                return take_file(path, entry.modified, [&](std::size_t limit) { return reader.read(limit); });
            }
            Fd copy = make_nameless_file();
            constexpr std::uint64_t limit = 256 * MiB;
            if (reader.read(limit, [&](std::string_view piece) { write_all(copy.get(), piece, temp_directory()); })) {
                return take_inner_archive(path, std::move(copy));
            }
            refuse(path, fmt::format("is over the limit of {} for an archive inside another", format_size(limit)));
        } catch (const InputError& error) {
            refuse(path, error.what());
        }
    }

    /// One that is past a limit is refused whole, so that half of somebody's work is never taken for all of it.
    void take_inner_archive(const std::string& path, Fd archive) {
        if (depth_ == max_inner_archive_depth) {
            return refuse(path, fmt::format("is an archive nested more than {} deep", max_inner_archive_depth));
        }
        const std::size_t files_before = collection_.files.size();
        const std::size_t depth = depth_++;
        if (depth == 0) inner_used_ = {};
        std::string refusal;
        try {
            ArchiveReader reader(std::string(name_of(path)), std::move(archive),
                                 {inner_archive_limits.entries, inner_archive_limits.unpacked_bytes});
            walk_archive(reader, path + "/");
            if (collection_.files.size() == files_before) refusal = "is an archive with no file to judge";
        } catch (const PastLimit& limit) {
            collection_.files.resize(files_before);
            if (depth > 0 || limit.of_batch) throw;
            refusal = limit.reason;
        } catch (const InputError& error) {
            if (error.code() == "archive_too_large") collection_.files.resize(files_before);
            refusal = error.what();
        }
        depth_ = depth;
        if (!refusal.empty()) refuse(path, refusal);
    }

    void take_file(const std::string& path, std::int64_t modified,
                   const std::function<std::optional<std::string>(std::size_t limit)>& read) {
        if (is_platform_record(name_of(path))) {
            return keep({.path = path, .refusal = why_not_a_source(path)},
                        read(max_platform_record_bytes).value_or(""));
        }
        const auto known = families_.find(lower_extension_of(path));
        if (!is_header_name(path) && known == families_.end()) {
            if (std::ranges::none_of(split(folder_of(path), '/'), is_build_folder)) {
                return refuse(path, why_not_a_source(path), may_hold_a_source(path));
            }
            ++collection_.ignored;
            return;
        }
        if (name_of(path).starts_with('.')) return refuse(path, "is a hidden file", false);
        const std::optional<std::string> content = read(max_source_file_bytes);
        if (!content) {
            return refuse(path,
                          fmt::format("is over the limit of {} for a source file", format_size(max_source_file_bytes)));
        }
        if (is_native_executable(*content)) return refuse(path, why_not_a_source("a.out"), false);
        keep({.path = path,
              .family = is_header_name(path) ? std::string(header_family) : known->second,
              .modified = modified},
             *content);
    }

    void keep(FoundFile file, const std::string& content) {
        spend({.source_bytes = content.size()});
        write_all(collection_.contents.get(), content, temp_directory());
        file.offset = std::exchange(written_, written_ + content.size());
        file.size = content.size();
        collection_.files.push_back(std::move(file));
    }

    bool refuse_long_path(const std::string& path) {
        if (path.size() <= max_batch_path_bytes) return false;
        refuse(path, fmt::format("has a path of more than {} bytes", max_batch_path_bytes));
        return true;
    }

    void refuse(const std::string& path, std::string_view reason, bool unread = true) {
        collection_.files.push_back(
            {.path = shorten(path, max_batch_path_bytes), .refusal = std::string(reason), .unread = unread});
    }

    void spend(const IntakeLimits& cost) {
        throw_if_stopped(stop_);
        charge(batch_used_, cost, batch_limits, true);
        if (depth_ > 0) charge(inner_used_, cost, inner_archive_limits, false);
    }

    static void charge(IntakeLimits& used, const IntakeLimits& cost, const IntakeLimits& limits, bool of_batch) {
        if ((used.entries += cost.entries) > limits.entries) {
            throw PastLimit{fmt::format("has more than {} entries", limits.entries), of_batch};
        }
        if ((used.unpacked_bytes += cost.unpacked_bytes) > limits.unpacked_bytes) {
            throw PastLimit{"unpacks to more than " + format_size(limits.unpacked_bytes), of_batch};
        }
        if ((used.source_bytes += cost.source_bytes) > limits.source_bytes) {
            throw PastLimit{fmt::format("holds more than {} of sources", format_size(limits.source_bytes)), of_batch};
        }
    }

    /// An archive may hold one name twice, and two spellings may have one composed form.
    void put_in_order() {
        std::vector<FoundFile>& files = collection_.files;
        std::stable_sort(files.begin(), files.end(),
                         [](const FoundFile& a, const FoundFile& b) { return natural_less(a.path, b.path); });
        std::map<std::string, std::size_t> uses;
        for (const FoundFile& file : files) uses[file.path] = 0;
        for (FoundFile& file : files) {
            std::size_t& count = uses[file.path];
            if (++count == 1) continue;
            const std::string original = file.path;
            const std::size_t dot = original.size() - lower_extension_of(original).size();
            for (;; ++count) {
                file.path = fmt::format("{} ({}){}", original.substr(0, dot), count, original.substr(dot));
                if (uses.emplace(file.path, 1).second) break;
            }
        }
    }

    const Families& families_;
    NameDecoder& names_;
    std::set<fs::path> own_files_;
    std::stop_token stop_;
    Collection collection_;
    std::uint64_t written_ = 0;
    std::size_t depth_ = 0;
    IntakeLimits batch_used_;
    IntakeLimits inner_used_;
};

}  // namespace

std::string Collection::content_of(const FoundFile& file) const {
    std::string content(file.size, '\0');
    if (read_at(contents.get(), content.data(), file.size, file.offset) != file.size) {
        throw Error("system_error", "cannot read back the copy of " + quote(file.path));
    }
    return content;
}

Collection collect_folder(const fs::path& folder, const Families& families, NameDecoder& names,
                          const std::set<fs::path>& own_files, const std::stop_token& stop) {
    Collector collector(families, names, own_files, stop);
    return collector.collect(names(folder.filename().string()), [&] { collector.walk_folder(folder, ""); });
}

Collection collect_archive(const std::string& name, Fd archive, const Families& families, NameDecoder& names,
                           const std::stop_token& stop) {
    ArchiveReader reader(name, std::move(archive), {batch_limits.entries, batch_limits.unpacked_bytes});
    Collector collector(families, names, {}, stop);
    return collector.collect(name, [&] { collector.walk_archive(reader, ""); });
}

}  // namespace grader::intake
