fn down(n: u32) -> u8 {
    let mut frame = [0u8; 1000];
    unsafe {
        std::ptr::write_volatile(&mut frame, [3; 1000]);
        if n > 0 {
            down(n - 1);
        }
        std::ptr::read_volatile(&frame)[0]
    }
}
fn main() {
    println!("{}", down(50000));
}
