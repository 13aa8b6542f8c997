#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "grader/base/fd.hpp"
#include "grader/sandbox/run.hpp"

/// What the grader, its sandbox helpers and their boxes say to each other. All are built together, so plain values
/// travel as their bytes.
namespace grader::protocol {

/// Where a helper makes its cgroups; both are the same folder under cgroup v2, and `cpu` may be empty under v1.
struct CgroupHome {
    Accounting accounting = Accounting::Process;
    fs::path memory;
    fs::path cpu;
};

struct Setup {
    Isolation isolation = Isolation::Namespaces;
    CgroupHome cgroups;
    fs::path temp_directory;
    int landlock_version = 0;
    bool cores_shared = false;  ///< Two CPUs may be threads of one core.
    fs::path fork_server_library;
};

/// Differs once anything has been done to a scratch folder that Box::clear left.
using ScratchState = std::array<std::int64_t, 4>;

ScratchState scratch_state_of(int folder);

enum class Kind : std::uint8_t {
    Setup,    ///< To a helper, first.
    OpenBox,  ///< To a helper, with a View and the box's end of a new channel.
    Ready,    ///< From a box, with the paths of its scratch folder and shares, the scratch folder itself and any
              ///< replaceable share.
    Run,      ///< To a box, with a Command, its descriptors and the ScratchState that it requires, if any.
    Cancel,   ///< To a box; ends the program that is running, if any.
    Result,   ///< From a box, with a RunResult.
    Failure,  ///< In place of Ready or Result, with the cause.
};

/// One datagram. Values are taken in the order in which they were put.
class Message {
public:
    explicit Message(Kind kind) : bytes_(1, static_cast<char>(kind)) {}

    /// Nothing if the other end has closed.
    static std::optional<Message> receive(int channel);

    /// False if the other end has closed. Descriptors of -1 are left out.
    bool send(int channel, std::initializer_list<int> descriptors = {}) const;

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(bytes_[0]); }

    template <typename T>
    requires std::is_trivially_copyable_v<T> Message& put(const T& value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        return *this;
    }

    template <typename T>
    requires std::is_trivially_copyable_v<T>
    void take(T& value) { std::memcpy(&value, take_bytes(sizeof value).data(), sizeof value); }

    Message& put_text(std::string_view text);
    Message& put_texts(const std::vector<std::string>& texts);
    std::string take_text();
    std::vector<std::string> take_texts();
    Fd take_descriptor();

private:
    std::string_view take_bytes(std::size_t count);

    std::string bytes_;
    std::size_t taken_ = 1;
    std::vector<Fd> descriptors_;
};

/// As Message::send, for bytes of any form and up to four descriptors.
bool send_datagram(int channel, std::string_view bytes, std::initializer_list<int> descriptors);

/// The two ends of a new channel.
std::pair<Fd, Fd> make_channel();

Message encode(const Setup& setup);
Message encode(const View& view);
Message encode(const Command& command);
Message encode(const RunResult& result);

Setup decode_setup(Message& message);
View decode_view(Message& message);
RunResult decode_result(Message& message);

/// The command's descriptors belong to `input` and `output`.
Command decode_command(Message& message, Fd& input, Fd& output);

}  // namespace grader::protocol
