// COMMENT
fn main() {
    let text = std::fs::read_to_string("/dev/stdin").unwrap();
    println!(
        "{}",
        text.split_whitespace()
            .map(|w| w.parse::<i64>().unwrap())
            .sum::<i64>()
    );
}
