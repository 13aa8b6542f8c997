// bare_loop FOLDER COUNT PROGRAM [ARGS...]: spawns and waits for the program on each of FOLDER/1.in to FOLDER/COUNT.in,
// with no confinement and its output thrown away. It is the floor that a judge is measured against.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

namespace {

bool run_once(char** command, int input, int output) {
    const pid_t child = vfork();
    if (child == 0) {
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        execv(command[0], command);
        _exit(127);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (int test = 1; test <= std::atoi(argv[2]); ++test) {
        const int input =
            open((std::string(argv[1]) + "/" + std::to_string(test) + ".in").c_str(), O_RDONLY | O_CLOEXEC);
        if (input < 0 || !run_once(argv + 3, input, nowhere)) return 1;
        close(input);
    }
}
