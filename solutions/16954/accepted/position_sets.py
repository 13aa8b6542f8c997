"""Keeps the set of cells that the player can be on until the last wall is gone."""

walls = {(y, x) for y in range(8) for x, cell in enumerate(input()) if cell == "#"}
alive = {(7, 0)}
while walls:
    steps = {(y + dy, x + dx) for y, x in alive for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
    alive = {(y, x) for y, x in steps - walls if 0 <= y < 8 and 0 <= x < 8}
    walls = {(y + 1, x) for y, x in walls if y < 7}
    alive -= walls
print(1 if alive else 0)
