// grader-fork-server.so, which a box preloads into CPython. The interpreter starts as it always does, and when it is
// about to open its script, this takes over and forks once for each run. The server itself never sees a test or runs a
// line of the script, and each fork is a child of the box, which supervises it like any other program.
//
// The server first runs Command::fork_server, with the script's path in `script`. That code may raise, to have the box
// do without a server. If it leaves `quick_exit` true, it has set up __main__, and the script leaves nothing for the
// interpreter's shutdown to do but flush the standard streams.
#include <sched.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>

#include "grader/sandbox/fork_server/messages.hpp"
#include "grader/sandbox/helper/run_confinement.hpp"

// CPython's own API, declared here so that one library serves every version. Weak, since a wrapper script or another
// interpreter may load it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
struct PyObject;
[[gnu::weak]] int PyGILState_Ensure();
[[gnu::weak]] void PyOS_BeforeFork();
[[gnu::weak]] void PyOS_AfterFork_Child();
[[gnu::weak]] PyObject* Py_BuildValue(const char* format, ...);
[[gnu::weak]] PyObject* PyRun_StringFlags(const char* code, int start, PyObject* globals, PyObject* locals,
                                          void* flags);
[[gnu::weak]] int PyRun_SimpleFileExFlags(FILE* file, const char* name, int closes, void* flags);
[[gnu::weak]] PyObject* PySys_GetObject(const char* name);
[[gnu::weak]] PyObject* PyObject_CallMethod(PyObject* object, const char* name, const char* format, ...);
[[gnu::weak]] PyObject* PyRun_FileExFlags(FILE* file, const char* name, int start, PyObject* globals, PyObject* locals,
                                          int closes, void* flags);
[[gnu::weak]] PyObject* PyImport_AddModule(const char* name);
[[gnu::weak]] PyObject* PyModule_GetDict(PyObject* module);
[[gnu::weak]] PyObject* PyDict_GetItemString(PyObject* dictionary, const char* key);
[[gnu::weak]] PyObject* PyObject_GetAttrString(PyObject* object, const char* name);
[[gnu::weak]] int PyObject_IsTrue(PyObject* object);
[[gnu::weak]] extern PyObject* PyExc_SystemExit;
[[gnu::weak]] void PyErr_Fetch(PyObject** type, PyObject** value, PyObject** traceback);
[[gnu::weak]] void PyErr_NormalizeException(PyObject** type, PyObject** value, PyObject** traceback);
[[gnu::weak]] void PyErr_Restore(PyObject* type, PyObject* value, PyObject* traceback);
[[gnu::weak]] void PyErr_Print();
[[gnu::weak]] void PyErr_Clear();
[[gnu::weak]] int Py_FinalizeEx();
}
// NOLINTEND(readability-identifier-naming)

namespace grader::fork_server {
namespace {

constexpr int python_file_input = 257;
constexpr int python_failed_to_flush = 120;

/// As PyRun_SimpleFileExFlags, except that exit(0) returns too, where that would shut the interpreter down.
int run_until_exit(FILE* file, const char* script) {
    PyObject* globals = PyModule_GetDict(PyImport_AddModule("__main__"));
    if (PyRun_FileExFlags(file, script, python_file_input, globals, globals, 1, nullptr) != nullptr) return 0;
    PyObject* type = nullptr;
    PyObject* value = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (type == PyExc_SystemExit) {
        // There is only one None, and one 0.
        const PyObject* code = PyObject_GetAttrString(value, "code");
        if (code == Py_BuildValue("") || code == Py_BuildValue("i", 0)) return 0;
    }
    PyErr_Restore(type, value, traceback);
    PyErr_Print();
    return -1;
}

/// In the fork, as the interpreter would go on by itself.
[[noreturn]] void run_script(const char* script, bool quick_exit) {
    PyOS_AfterFork_Child();
    FILE* file = std::fopen(script, "rbe");
    if (file == nullptr) _exit(2);
    const int status = -(quick_exit ? run_until_exit(file, script) : PyRun_SimpleFileExFlags(file, script, 1, nullptr));
    for (const char* name : {"stdout", "__stdout__", "stderr", "__stderr__"}) {
        quick_exit =
            quick_exit && status == 0 && PyObject_CallMethod(PySys_GetObject(name), "flush", nullptr) != nullptr;
    }
    if (quick_exit) _exit(0);
    PyErr_Clear();
    std::exit(Py_FinalizeEx() < 0 ? python_failed_to_flush : status);  // NOLINT(concurrency-mt-unsafe)
}

/// Returns how many descriptors came with it; 0 once the box has closed the channel.
std::size_t receive(int channel, Request& request, int (&descriptors)[4]) {
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof descriptors)];
    iovec data{&request, sizeof request};
    msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    const cmsghdr* rights = recvmsg(channel, &header, 0) == sizeof request ? CMSG_FIRSTHDR(&header) : nullptr;
    if (rights == nullptr) return 0;
    std::memcpy(descriptors, CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
    return (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
}

/// Returns only in a fork, which is then confined.
void serve(int channel, int* thread_id) {
    // A run may signal the server. Nothing of that must show in a later run, so a signal that waits ends the server.
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, nullptr);
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);

    Request request;
    while (true) {
        int descriptors[4] = {-1, -1, -1, -1};
        const std::size_t count = receive(channel, request, descriptors);
        sigemptyset(&signals);
        if (count < 3 || sigpending(&signals) != 0 || sigisemptyset(&signals) == 0) _exit(0);
        // fork() cannot make a child of the box. The last flag updates the C library's record of the thread, as it
        // would.
        constexpr int flags = CLONE_PARENT | SIGCHLD | CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID;
        const long pid = syscall(SYS_clone, flags, nullptr, nullptr, thread_id, thread_id);
        if (pid < 0) _exit(1);
        if (pid == 0) {
            const helper::RunConfinement confinement{{descriptors[0], descriptors[1], descriptors[2]},
                                                     request.directory,
                                                     request.own_group,
                                                     descriptors[3],
                                                     {request.filter, request.filter_size}};
            if (prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) != 0 || confinement.enter() != nullptr) _exit(1);
        }
        for (std::size_t i = 0; i < count; ++i) close(descriptors[i]);
        if (pid != 0) continue;
        const pid_t own = getpid();
        if (write(channel, &own, sizeof own) != sizeof own || close(channel) != 0) _exit(1);
        sigprocmask(SIG_SETMASK, &signals, nullptr);
        return;
    }
}

// NOLINTBEGIN(concurrency-mt-unsafe): the interpreter has one thread.
[[noreturn]] void take_over(const char* path, std::size_t length) {
    char* numbers = std::getenv(descriptors_variable);
    const char* preparation = std::getenv(preparation_variable);
    int* thread_id = nullptr;
    if (numbers == nullptr || preparation == nullptr || PyOS_AfterFork_Child == nullptr ||
        prctl(PR_GET_TID_ADDRESS, &thread_id, 0, 0, 0) != 0 || thread_id == nullptr || *thread_id != getpid()) {
        _exit(1);
    }
    const auto channel = static_cast<int>(std::strtol(numbers, &numbers, 10));
    close(static_cast<int>(std::strtol(numbers, nullptr, 10)));
    for (const char* name : {"LD_PRELOAD", descriptors_variable, preparation_variable}) unsetenv(name);

    const char* script = strndup(path, length);
    PyGILState_Ensure();
    PyObject* globals = Py_BuildValue("{ss}", "script", script);
    if (globals == nullptr || PyRun_StringFlags(preparation, python_file_input, globals, globals, nullptr) == nullptr) {
        _exit(1);
    }
    PyObject* choice = PyDict_GetItemString(globals, "quick_exit");
    const bool quick_exit = choice != nullptr && PyObject_IsTrue(choice) == 1;
    PyOS_BeforeFork();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const Ready ready{std::clock(), static_cast<std::uint64_t>(usage.ru_maxrss)};
    if (write(channel, &ready, sizeof ready) != sizeof ready) _exit(1);
    serve(channel, thread_id);
    run_script(script, quick_exit);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace
}  // namespace grader::fork_server

/// Takes the place of the C library's function, by which CPython opens its script.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" FILE* fopen64(const char* path, const char* mode) {
    using namespace grader::fork_server;
    static bool took_over = false;
    const char* ending = std::strrchr(path, '.');
    if (!took_over && ending != nullptr && std::strcmp(ending, script_ending) == 0) {
        took_over = true;
        take_over(path, static_cast<std::size_t>(ending - path));
    }
    return std::fopen(path, mode);
}
