fun main() = println(Array(1000) { LongArray(131072) }.size - 997)
