package main

var n = 1 << 45

func main() { println(make([]byte, n)[5]) }
