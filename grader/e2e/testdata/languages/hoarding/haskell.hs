main = let kept = [1 .. 10000000] :: [Integer] in print (sum kept `min` toInteger (length kept) `min` 3)
