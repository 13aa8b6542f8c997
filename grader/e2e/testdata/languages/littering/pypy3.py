kept = [None] * 300
for i in range(5000):
    kept[i % 300] = [i] * 12800
print(3)
