"""Recursive depth-first search with a memo; it goes nearly 2,000 calls deep."""

import sys

sys.setrecursionlimit(10**6)

n, m = map(int, input().split())
board = [input().strip() for _ in range(n)]
memo = [[0] * m for _ in range(n)]
on_path = [[False] * m for _ in range(n)]


def longest(y: int, x: int) -> int:
    if not (0 <= y < n and 0 <= x < m) or board[y][x] == "H":
        return 0
    if on_path[y][x]:
        print(-1)
        sys.exit()
    if not memo[y][x]:
        on_path[y][x] = True
        k = int(board[y][x])
        for ny, nx in (y - k, x), (y + k, x), (y, x - k), (y, x + k):
            memo[y][x] = max(memo[y][x], longest(ny, nx) + 1)
        on_path[y][x] = False
    return memo[y][x]


print(longest(0, 0))
