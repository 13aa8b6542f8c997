#pragma once

#include <string>
#include <string_view>

#include "grader/base/fd.hpp"
#include "grader/sandbox/protocol.hpp"

namespace grader {

class Pool;

/// A confined place with a fixed view, which runs one command at a time. Opening one costs about as much as five runs,
/// so keep it for all runs of a program. For one thread at a time, except cancel().
class Box {
public:
    Box(Pool& pool, const View& view);
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
    ~Box();

    /// Paths as the box's programs see them.
    [[nodiscard]] fs::path path_of(std::string_view share) const;
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const fs::path& scratch_path() const { return scratch_path_; }

    /// Throws Interrupted on `stop`, and Error("launch_failed") if the program cannot be started.
    RunResult run(const Command& command, const std::stop_token& stop);

    /// run() in steps, for programs that talk to each other. After start(), finished_signal() becomes readable when
    /// finish() will not block; cancel() hurries that.
    void start(const Command& command);
    [[nodiscard]] int finished_signal() const { return channel_.get(); }
    void cancel();
    RunResult finish();

    /// The same, ended by `stop` as run() is.
    RunResult finish(const std::stop_token& stop);

    /// Like start(), while another command runs: this one begins the moment that one ends, if the scratch folder is
    /// then as clear() left it, and otherwise finishes as cancelled. Each needs its own finish(), in order.
    void start_next(const Command& command);

    /// Files in the scratch folder stay from run to run until this empties it. Nearly free if nothing was written.
    void clear();

    /// Between runs: leaves these folders and files, and nothing else, in the view's replaceable share.
    void replace_share(const std::vector<fs::path>& folders,
                       const std::vector<std::pair<fs::path, std::string>>& files);

    /// Whether every command that was started has been finished.
    [[nodiscard]] bool is_idle() const { return unfinished_ == 0; }

    /// Write into the scratch folder between runs, making folders on the way. Paths are relative to it.
    void put(const fs::path& path, std::string_view content, bool executable = false);
    void put_copy(const fs::path& path, int source);
    void make_folder(const fs::path& path);
    void remove(const fs::path& path);

    /// Does nothing if the name is taken.
    void put_link(const fs::path& path, const fs::path& target);

    /// Takes the right to write from a folder, which is made if need be, and from all in it.
    void make_read_only(const fs::path& folder);

    /// Opens a regular file in the scratch folder; empty if the path is anything else or passes through a link.
    [[nodiscard]] Fd open(const fs::path& path) const;

    /// Copies a scratch file, or a folder's regular files, to `target`, keeping the executable bit. False if there is
    /// no such file or folder.
    bool collect(const fs::path& path, const fs::path& target) const;

private:
    void send(const Command& command, const std::optional<protocol::ScratchState>& required);
    Fd create(const fs::path& path, mode_t mode);
    [[nodiscard]] Fd open_folder(const fs::path& path, bool make) const;
    void mark_clean();

    View view_;
    Fd channel_;
    Fd scratch_;
    Fd replaceable_;
    fs::path scratch_path_;
    std::vector<fs::path> share_paths_;
    protocol::ScratchState clean_state_{};
    unsigned unfinished_ = 0;
};

}  // namespace grader
