print(len([0] * 2**42))
