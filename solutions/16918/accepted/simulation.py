"""Simulates every second, without using the period."""


def main() -> None:
    rows, columns, seconds = map(int, input().split())
    # The second at which each cell's bomb is due; 0 for an empty cell.
    due = [[3 if cell == "O" else 0 for cell in input()] for _ in range(rows)]
    for now in range(2, seconds + 1):
        if now % 2 == 0:
            due = [[cell or now + 3 for cell in row] for row in due]
            continue
        bombs = [(y, x) for y, row in enumerate(due) for x, cell in enumerate(row) if cell == now]
        for y, x in bombs:
            for ny, nx in (y, x), (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                if 0 <= ny < rows and 0 <= nx < columns:
                    due[ny][nx] = 0
    for row in due:
        print("".join("O" if cell else "." for cell in row))


main()
