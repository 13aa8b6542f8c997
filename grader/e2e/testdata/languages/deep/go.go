package main

import "fmt"

func down(n int) int {
	if n == 0 {
		return 3
	}
	return down(n - 1)
}
func main() { fmt.Println(down(2000000)) }
