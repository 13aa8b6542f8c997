class A {
    static void Main() {
        var kept = new byte[1000][];
        for (int i = 0; i < 1000; i++) {
            kept[i] = new byte[1 << 20];
            for (int j = 0; j < 1 << 20; j += 4096) kept[i][j] = 3;
        }
        System.Console.WriteLine(kept[0][0]);
    }
}
