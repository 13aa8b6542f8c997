class A {
    static int[] seen = new int[2];
    static int Down(int n) { if (n == 0) return 3; int r = Down(n - 1); seen[n & 1] = r; return r; }
    static void Main() { System.Console.WriteLine(Down(1000000)); }
}
