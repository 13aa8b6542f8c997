class Main {
    static int down(int n) {
        return n == 0 ? 3 : down(n - 1);
    }
    public static void main(String[] x) {
        System.out.println(down(2000000));
    }
}
