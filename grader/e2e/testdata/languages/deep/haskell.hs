main = print (foldr (+) 3 (replicate 1000000 0))
