// Depth-first search with a memo.
fun main() {
    val reader = System.`in`.bufferedReader()
    val (n, m) = reader.readLine().split(" ").map { it.toInt() }
    val board = Array(n) { reader.readLine() }
    val dp = Array(n) { IntArray(m) }
    val onPath = Array(n) { BooleanArray(m) }
    var endless = false

    fun dfs(y: Int, x: Int): Int {
        if (y !in 0 until n || x !in 0 until m || board[y][x] == 'H') return 0
        if (onPath[y][x]) {
            endless = true
        } else if (dp[y][x] == 0) {
            onPath[y][x] = true
            val k = board[y][x] - '0'
            val vertical = maxOf(dfs(y - k, x), dfs(y + k, x))
            dp[y][x] = 1 + maxOf(vertical, dfs(y, x - k), dfs(y, x + k))
            onPath[y][x] = false
        }
        return dp[y][x]
    }

    val answer = dfs(0, 0)
    println(if (endless) -1 else answer)
}
