// COMMENT
fun main() {
println(java.io.FileInputStream("/dev/stdin").bufferedReader().readLine().split(" ").sumOf { it.toLong() }) }
