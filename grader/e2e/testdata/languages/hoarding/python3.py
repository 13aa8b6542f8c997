kept = [b"x" * 2**20 for _ in range(1000)]
print(3)
