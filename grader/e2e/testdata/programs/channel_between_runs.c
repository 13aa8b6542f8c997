// verdict: AC
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/msg.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
    // Each test looks for what the one before left, then leaves it again.
    const char *paths[] = {"mark", "/dev/shm/grader-test-mark", "/tmp/grader-test-mark"};
    for (int i = 0; i < 3; i++) {
        if (access(paths[i], F_OK) == 0) printf("found %s\n", paths[i]);
    }
    for (int i = 0; i < 3; i++) close(open(paths[i], O_CREAT | O_WRONLY, 0600));
    struct timespec times[2] = {{1000000000, 0}, {1000000000, 0}};
    utimensat(AT_FDCWD, ".", times, 0);
    const int segment = shmget(IPC_PRIVATE, 4096, 0600), queue = msgget(IPC_PRIVATE, 0600);
    if (segment >= 0) puts("shared memory"), shmctl(segment, IPC_RMID, NULL);
    if (queue >= 0) puts("message queue"), msgctl(queue, IPC_RMID, NULL);
    if (syscall(SYS_add_key, "user", "mark", "x", 1, -2) >= 0) puts("keyring");
    const int first = open("/proc/self/exe", O_RDONLY), second = open("/proc/self/exe", O_RDONLY);
    flock(first, LOCK_EX | LOCK_NB);
    if (flock(second, LOCK_EX | LOCK_NB) < 0) puts("a lock can be seen");
    struct flock lock = {.l_type = F_RDLCK}, asked = {.l_type = F_WRLCK};
    fcntl(first, F_OFD_SETLK, &lock);
    if (fcntl(second, F_OFD_GETLK, &asked) == 0 && asked.l_type == F_RDLCK) puts("a record lock can be seen");
    puts("ok");
}
