package main

import (
	"bytes"
	"fmt"
)

func main() { fmt.Println(bytes.Repeat([]byte{3}, 1<<30)[5]) }
