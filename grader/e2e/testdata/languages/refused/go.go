package main

var n = 1 << 42

func main() { println(make([]byte, n)[5]) }
