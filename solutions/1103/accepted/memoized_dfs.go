// Depth-first search with a memo.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var (
	n, m    int
	board   [50]string
	dp      [50][50]int
	onPath  [50][50]bool
	endless bool
)

func dfs(y, x int) int {
	if y < 0 || y >= n || x < 0 || x >= m || board[y][x] == 'H' {
		return 0
	}
	if onPath[y][x] {
		endless = true
	} else if dp[y][x] == 0 {
		onPath[y][x] = true
		k := int(board[y][x] - '0')
		for _, d := range [4][2]int{{-k, 0}, {k, 0}, {0, -k}, {0, k}} {
			if moves := dfs(y+d[0], x+d[1]) + 1; moves > dp[y][x] {
				dp[y][x] = moves
			}
		}
		onPath[y][x] = false
	}
	return dp[y][x]
}

func main() {
	reader := bufio.NewReader(os.Stdin)
	fmt.Fscan(reader, &n, &m)
	for y := 0; y < n; y++ {
		fmt.Fscan(reader, &board[y])
	}
	answer := dfs(0, 0)
	if endless {
		answer = -1
	}
	fmt.Println(answer)
}
