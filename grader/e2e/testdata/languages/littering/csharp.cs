class A {
    static void Main() {
        var kept = new byte[300][];
        for (int i = 0; i < 5000; i++) {
            kept[i % 300] = new byte[102400];
            for (int j = 0; j < 102400; j += 4096) kept[i % 300][j] = 3;
        }
        System.Console.WriteLine(kept[0][0]);
    }
}
