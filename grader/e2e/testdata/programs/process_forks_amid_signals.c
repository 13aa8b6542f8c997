// verdict: AC
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void reap(int signal) { waitpid(-1, &signal, WNOHANG); }
int main(void) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = reap}, NULL);
    for (int i = 0; i < 100; i++) {
        const pid_t child = fork();
        if (child <= 0) _exit(child);
    }
    puts("ok");
}
