local way = io.read('n')
assert(way ~= 1)
if way == 2 then io.write(string.rep('x', 200000)) end
while way == 3 and os.clock() < 5 do end
print(0)
