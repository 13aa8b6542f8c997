// COMMENT
public class Main {
    public static void main(String[] x) throws Exception {
        var in = new java.util.Scanner(new java.io.FileInputStream("/dev/stdin"));
        System.out.println(in.nextLong() + in.nextLong());
    }
}
