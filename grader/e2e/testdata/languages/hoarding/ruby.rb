kept = Array.new(1000) { 'x' * 1_000_000 }
puts kept.size - 997
