fun down(n: Int): Int = if (n == 0) 3 else down(n - 1)

fun main() = println(down(2000000))
