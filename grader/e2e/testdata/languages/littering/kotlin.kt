fun main() {
    val kept = arrayOfNulls<LongArray>(300)
    for (i in 0 until 5000) kept[i % 300] = LongArray(12800)
    println(3)
}
