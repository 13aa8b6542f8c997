#include "grader/archive/zip_writer.hpp"

#include <fcntl.h>

#include <ctime>
#include <exception>

#include "grader/archive/library.hpp"
#include "grader/base/fd.hpp"
#include "grader/base/units.hpp"

namespace grader {

struct ZipWriter::State {
    std::function<void(std::string_view)> sink;  ///< Empty once the zip is abandoned.
    std::exception_ptr sink_failure;
    std::shared_ptr<archive> handle;

    static la_ssize_t deliver(archive* /*handle*/, void* self, const void* bytes, std::size_t size) {
        State& state = *static_cast<State*>(self);
        try {
            if (state.sink) state.sink({static_cast<const char*>(bytes), size});
        } catch (...) {
            state.sink_failure = std::current_exception();
            state.sink = nullptr;
        }
        return static_cast<la_ssize_t>(size);
    }

    void check(std::int64_t status) const {
        if (sink_failure) std::rethrow_exception(sink_failure);
        if (status < 0) throw Error("system_error", "cannot write the zip: " + libarchive_error(handle.get()));
    }

    void begin_entry(const std::string& path, std::uint64_t size, bool executable) const {
        const Utf8Locale locale;
        const std::shared_ptr<archive_entry> entry(LIBARCHIVE(archive_entry_new)(), LIBARCHIVE(archive_entry_free));
        constexpr std::time_t first_noon_of_2000 = 946'728'000;
        LIBARCHIVE(archive_entry_copy_pathname)(entry.get(), path.c_str());
        LIBARCHIVE(archive_entry_set_mode)(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
        LIBARCHIVE(archive_entry_set_size)(entry.get(), static_cast<la_int64_t>(size));
        LIBARCHIVE(archive_entry_set_mtime)(entry.get(), first_noon_of_2000, 0);
        check(LIBARCHIVE(archive_write_header)(handle.get(), entry.get()));
    }

    void write(std::string_view bytes) const {
        check(LIBARCHIVE(archive_write_data)(handle.get(), bytes.data(), bytes.size()));
    }
};

ZipWriter::ZipWriter(std::function<void(std::string_view)> sink) : state_(std::make_unique<State>()) {
    const Utf8Locale locale;
    state_->sink = std::move(sink);
    state_->handle.reset(LIBARCHIVE(archive_write_new)(), LIBARCHIVE(archive_write_free));
    archive* handle = state_->handle.get();
    state_->check(LIBARCHIVE(archive_write_set_format_zip)(handle));
    state_->check(LIBARCHIVE(archive_write_set_bytes_in_last_block)(handle, 1));
    state_->check(LIBARCHIVE(archive_write_open)(handle, state_.get(), nullptr, &State::deliver, nullptr));
}

ZipWriter::~ZipWriter() {
    // Freeing the handle writes the zip's directory, which would make an unfinished zip look whole.
    state_->sink = nullptr;
}

void ZipWriter::add(const std::string& path, std::string_view content, bool executable) {
    state_->begin_entry(path, content.size(), executable);
    if (!content.empty()) state_->write(content);
}

void ZipWriter::add_file(const std::string& path, const fs::path& file, bool executable) {
    const Fd source = open_file(file, O_RDONLY);
    state_->begin_entry(path, size_of(source.get()), executable);
    std::string buffer(256 * KiB, '\0');
    std::uint64_t offset = 0;
    while (const std::size_t count = read_at(source.get(), buffer.data(), buffer.size(), offset)) {
        state_->write({buffer.data(), count});
        offset += count;
    }
}

void ZipWriter::finish() {
    state_->check(LIBARCHIVE(archive_write_close)(state_->handle.get()));
}

}  // namespace grader
