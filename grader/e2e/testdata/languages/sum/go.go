// COMMENT
package main

import (
	"fmt"
	"os"
)

func main() {
	var a, b int
	in, _ := os.Open("/dev/stdin")
	fmt.Fscan(in, &a, &b)
	fmt.Println(a + b)
}
