// Tries what each line of its input says, on things that the test made, and prints the lines that worked.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static int works(const char *verb, const char *what) {
    char byte;
    if (!strcmp(verb, "read")) return read(open(what, O_RDONLY), &byte, 1) == 1;
    if (!strcmp(verb, "list")) return opendir(what) != NULL;
    if (!strcmp(verb, "write")) return write(open(what, O_WRONLY | O_CREAT, 0600), "x", 1) == 1;
    if (!strcmp(verb, "signal")) return kill(atoi(what), SIGUSR1) == 0;
    if (!strcmp(verb, "limit")) return prlimit(atoi(what), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
    if (!strcmp(verb, "spoil")) {
        // The test looks at the file afterwards: some of these may claim success.
        chmod(what, 0);
        utimensat(AT_FDCWD, what, (struct timespec[]){{1, 0}, {1, 0}}, 0);
        return truncate(what, 0) == 0 || open(what, O_RDONLY | O_TRUNC) >= 0 || open(what, 3 | O_TRUNC) >= 0 ||
               link(what, "link") == 0 || unlink(what) == 0;
    }
    if (!strcmp(verb, "tcp")) {
        struct sockaddr_in to = {AF_INET, htons(atoi(what)), {htonl(INADDR_LOOPBACK)}};
        return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
    }
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, what, sizeof to.sun_path - 1);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
}

int main(void) {
    char verb[16], what[4096];
    while (scanf("%15s %4095[^\n]", verb, what) == 2) {
        if (works(verb, what)) printf("%s %s\n", verb, what);
    }
    puts("ok");
}
