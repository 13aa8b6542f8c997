// Depth-first search with a memo, in which a cell on the current path is worth infinitely many moves.
const lines = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const [n, m] = lines[0].split(" ").map(Number);
const board = lines.slice(1);
const dp = Array.from({ length: n }, () => Array(m).fill(0));

/** @type {(y: number, x: number) => number} */
const dfs = (y, x) => {
  if (y < 0 || y >= n || x < 0 || x >= m || board[y][x] === "H") return 0;
  if (dp[y][x] === 0) {
    dp[y][x] = Infinity;
    const k = Number(board[y][x]);
    dp[y][x] = 1 + Math.max(dfs(y - k, x), dfs(y + k, x), dfs(y, x - k), dfs(y, x + k));
  }
  return dp[y][x];
};

const answer = dfs(0, 0);
console.log(answer === Infinity ? -1 : answer);
