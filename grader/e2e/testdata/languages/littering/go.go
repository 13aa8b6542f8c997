package main

import (
	"bytes"
	"fmt"
)

var kept [300][]byte

func main() {
	for i := 0; i < 5000; i++ {
		kept[i%300] = bytes.Repeat([]byte{1}, 102400)
	}
	fmt.Println(3)
}
