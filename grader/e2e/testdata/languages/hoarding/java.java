class Main {
    public static void main(String[] x) {
        System.out.println(new long[1000][131072].length - 997);
    }
}
