// Depth-first search with a memo.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
    static final int[] DY = {-1, 1, 0, 0};
    static final int[] DX = {0, 0, -1, 1};
    static int n, m;
    static char[][] board;
    static int[][] dp;
    static boolean[][] visiting;

    static int dfs(int y, int x) {
        if (y < 0 || y >= n || x < 0 || x >= m || board[y][x] == 'H') return 0;
        if (visiting[y][x]) {
            System.out.println(-1);
            System.exit(0);
        }
        if (dp[y][x] > 0) return dp[y][x];
        visiting[y][x] = true;
        int k = board[y][x] - '0';
        for (int d = 0; d < 4; d++) {
            dp[y][x] = Math.max(dp[y][x], dfs(y + DY[d] * k, x + DX[d] * k) + 1);
        }
        visiting[y][x] = false;
        return dp[y][x];
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        n = Integer.parseInt(st.nextToken());
        m = Integer.parseInt(st.nextToken());
        board = new char[n][];
        for (int y = 0; y < n; y++) board[y] = br.readLine().toCharArray();
        dp = new int[n][m];
        visiting = new boolean[n][m];
        System.out.println(dfs(0, 0));
    }
}
