way = gets.to_i
raise 'no' if way == 1
print 'x' * 200_000 if way == 2
start = Time.now
nil while way == 3 && Time.now - start < 20
puts 0
