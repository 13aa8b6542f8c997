fn main() {
    println!("{:p}", vec![1u8; 1 << 45].as_ptr());
}
