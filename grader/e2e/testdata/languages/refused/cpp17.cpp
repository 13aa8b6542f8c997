int main() {
    char* volatile p = new char[1L << 45];
    p[0] = 1;
}
