import sys

sys.setrecursionlimit(10**6)


def down(n):
    return down(n - 1) + 0 if n else 3


print(down(100000))
