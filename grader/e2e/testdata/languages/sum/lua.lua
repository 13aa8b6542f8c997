-- COMMENT
local a, b = io.open('/dev/stdin'):read('n', 'n')
print(a + b)
