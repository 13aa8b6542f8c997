class Main {
    public static void main(String[] x) {
        long[][] kept = new long[300][];
        for (int i = 0; i < 5000; i++) kept[i % 300] = new long[12800];
        System.out.println(3);
    }
}
