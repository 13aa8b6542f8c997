local kept = {}
for i = 1, 1000 do kept[i] = string.rep('x', 1000000 + i) end
print(3)
