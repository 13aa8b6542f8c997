import functools
import sys

sys.setrecursionlimit(10**7)


@functools.lru_cache(None)
def down(n):
    return down(n - 1) if n else 3


print(down(100000))
