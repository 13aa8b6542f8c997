#include "grader/archive/reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "grader/archive/names.hpp"
#include "grader/archive/unpack.hpp"
#include "grader/archive/zip_writer.hpp"
#include "grader/base/files.hpp"

namespace grader {
namespace {

struct Member {
    std::string path;
    std::string content;
    std::string symlink;
};

using Files = std::map<std::string, std::string>;

std::string pack(const std::vector<Member>& members, int format, int filter = ARCHIVE_FILTER_NONE,
                 const char* options = "") {
    std::string bytes(MiB, '\0');
    std::size_t used = 0;
    archive* out = archive_write_new();
    archive_write_set_format(out, format);
    archive_write_add_filter(out, filter);
    archive_write_set_options(out, options);
    archive_write_set_passphrase(out, "secret");
    archive_write_open_memory(out, bytes.data(), bytes.size(), &used);
    for (const Member& member : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_copy_pathname(entry, member.path.c_str());
        archive_entry_set_mode(entry, (member.symlink.empty() ? AE_IFREG : AE_IFLNK) | 0644);
        if (!member.symlink.empty()) archive_entry_copy_symlink(entry, member.symlink.c_str());
        archive_entry_set_size(entry, std::ssize(member.content));
        archive_write_header(out, entry);
        archive_write_data(out, member.content.data(), member.content.size());
        archive_entry_free(entry);
    }
    archive_write_free(out);
    return bytes.substr(0, used);
}

/// By path, the content or the refusal.
Files files_of(const std::string& bytes, const ArchiveLimits& limits = {}) {
    ArchiveReader reader("test.zip", sealed_file(bytes), limits);
    Files files;
    while (const auto entry = reader.next()) {
        files[entry->path] = entry->refusal.empty() ? reader.read(MiB).value_or("too large") : entry->refusal;
    }
    return files;
}

std::string failure_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.code() + ": " + error.what();
    }
    return "no failure";
}

void unpack_tar(const std::vector<Member>& members, const fs::path& folder) {
    const std::string bytes = pack(members, ARCHIVE_FORMAT_TAR_GNUTAR);
    ArchiveReader reader("test.tar", sealed_file(bytes));
    unpack_archive(reader, folder);
}

TEST(ArchiveReader, ReadsTarInEveryCompression) {
    for (const int filter :
         {ARCHIVE_FILTER_NONE, ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD}) {
        EXPECT_EQ(files_of(pack({{"./a//b.c", "x"}}, ARCHIVE_FORMAT_TAR_GNUTAR, filter)), (Files{{"a/b.c", "x"}}));
    }
}

TEST(ArchiveReader, DecodesNames) {
    const std::vector<Member> members{
        {"\xb1\xe8\\a.c", "1"}, {"\u110b\u1175.c", "2"}, {"\xc8\xab.c", "3"}, {"M\x81.c", "4"}, {"José.c", "5"}};
    EXPECT_EQ(files_of(pack(members, ARCHIVE_FORMAT_ZIP)),
              (Files{{"김/a.c", "1"}, {"이.c", "2"}, {"홍.c", "3"}, {"Mü.c", "4"}, {"José.c", "5"}}));
    EXPECT_EQ(fold_name("JOSE\u0301"), fold_name("josé"));
}

TEST(ArchiveReader, RefusesEntriesByNameAndGoesOn) {
    const std::string escapes = "escapes the archive's folder";
    EXPECT_EQ(files_of(pack({{"../a", "1"}, {"/b", "2"}, {"C:\\c", "3"}, {"d", "4"}}, ARCHIVE_FORMAT_TAR_GNUTAR)),
              (Files{{"../a", escapes}, {"/b", escapes}, {"C:\\c", escapes}, {"d", "4"}}));
    EXPECT_EQ(files_of(pack({{"a", "1"}}, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, "zip:encryption=zipcrypt")),
              (Files{{"a", "is encrypted"}}));
    EXPECT_EQ(files_of(pack({{"a", std::string(MiB + 1, 'x')}, {"b", "2"}}, ARCHIVE_FORMAT_ZIP)),
              (Files{{"a", "too large"}, {"b", "2"}}));
}

TEST(ArchiveReader, StopsAtItsLimits) {
    for (const int format : {ARCHIVE_FORMAT_ZIP, ARCHIVE_FORMAT_TAR_GNUTAR}) {
        const std::string bytes = pack({{"a", "123"}, {"b", "456"}}, format);
        EXPECT_EQ(files_of(bytes, {2, 6}).size(), 2U);
        EXPECT_EQ(failure_of([&] {
                      files_of(bytes, {1, 6});
                  }),
                  "archive_too_large: 'test.zip' has more than 1 entries");
        EXPECT_EQ(failure_of([&] {
                      files_of(bytes, {2, 5});
                  }),
                  "archive_too_large: 'test.zip' unpacks to more than 5 B, reached at 'b'");
    }
}

TEST(ArchiveReader, DamageIsAnInputErrorOrLeavesSafeNames) {
    const std::string whole = pack({{"a/b.c", std::string(500, 'x')}, {"c", "y"}}, ARCHIVE_FORMAT_ZIP);
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
        std::string bytes = whole;
        for (int flip = 0; flip < 3; ++flip) bytes[random() % bytes.size()] = static_cast<char>(random());
        try {
            ArchiveReader reader("test.zip", sealed_file(bytes));
            while (const auto entry = reader.next()) {
                if (!entry->refusal.empty()) continue;
                EXPECT_EQ(contained_path(entry->path), entry->path);
                reader.read(MiB);
            }
        } catch (const InputError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(UnpackArchive, KeepsLinksThatStayInside) {
    const TempDir folder;
    unpack_tar({{"p/data/b.in", "", "../a.in"}, {"p/a.in", "1"}, {"__MACOSX/p/._a.in", "x"}}, folder.path());
    EXPECT_EQ(try_read_file(folder.path() / "p/data/b.in"), "1");
    EXPECT_FALSE(fs::exists(folder.path() / "__MACOSX"));
}

TEST(UnpackArchive, RefusesWhatWouldLeadOutside) {
    const std::vector<std::vector<Member>> archives{
        {{"../x", "1"}},
        {{"x", "", "../y"}},
        {{"x", "", "/y"}},
        {{"x", "", ".."}, {"x/y", "1"}},
        {{"a/up", "", ".."}, {"x", "", "a/up/.."}},
        {{"x", "1"}, {"x", "2"}},
    };
    for (const auto& members : archives) {
        const TempDir outer;
        const std::string failure = failure_of([&] { unpack_tar(members, outer.path() / "inner"); });
        EXPECT_NE(failure.find("x' "), std::string::npos) << failure;
        EXPECT_EQ(std::distance(fs::directory_iterator(outer.path()), {}), 1);
    }
}

TEST(ZipWriter, WritesWhatTheReaderReads) {
    const TempDir folder;
    const std::string large(300 * KiB, 'x');
    write_file(folder.path() / "large", large);
    std::string bytes;
    ZipWriter zip([&](std::string_view piece) { bytes += piece; });
    zip.add("게임/run", "1", true);
    zip.add("empty", "");
    zip.add_file("large", folder.path() / "large");
    zip.finish();
    EXPECT_EQ(files_of(bytes), (Files{{"게임/run", "1"}, {"empty", ""}, {"large", large}}));
    EXPECT_TRUE(ArchiveReader("test.zip", sealed_file(bytes)).next()->executable);
}

}  // namespace
}  // namespace grader
