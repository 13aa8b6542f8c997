def down(n) = n == 0 ? 3 : down(n - 1) + 0
puts down(500_000)
