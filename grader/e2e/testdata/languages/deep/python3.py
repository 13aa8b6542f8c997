import functools
import sys

sys.setrecursionlimit(10**7)


def down(n):
    return down(n - 1) if n else 3


# The cache makes each call use the real stack; from 3.12 on, Python itself allows few such calls.
if sys.version_info < (3, 12):
    down = functools.lru_cache(None)(down)

print(down(100000))
