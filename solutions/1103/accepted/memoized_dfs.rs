// Depth-first search with a memo; None stands for an endless game.
use std::io::{self, Read};

#[derive(Clone, Copy)]
enum Mark {
    New,
    OnPath,
    Done(i32),
}

fn longest(board: &[&[u8]], marks: &mut [[Mark; 50]; 50], y: usize, x: usize) -> Option<i32> {
    if y >= board.len() || x >= board[y].len() || board[y][x] == b'H' {
        return Some(0);
    }
    match marks[y][x] {
        Mark::OnPath => return None,
        Mark::Done(moves) => return Some(moves),
        Mark::New => marks[y][x] = Mark::OnPath,
    }
    let k = (board[y][x] - b'0') as usize;
    let (up, left) = (y.wrapping_sub(k), x.wrapping_sub(k));
    let mut best = 0;
    for (ny, nx) in [(up, x), (y + k, x), (y, left), (y, x + k)] {
        best = best.max(longest(board, marks, ny, nx)? + 1);
    }
    marks[y][x] = Mark::Done(best);
    Some(best)
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let rows = input.split_whitespace().skip(2);
    let board: Vec<&[u8]> = rows.map(str::as_bytes).collect();
    let mut marks = [[Mark::New; 50]; 50];
    println!("{}", longest(&board, &mut marks, 0, 0).unwrap_or(-1));
}
