import System.CPUTime

spin = getCPUTime >>= \used -> if used < 5 * 10 ^ 12 then spin else return ()
main = readLn >>= ([print 0, error "no", putStr (replicate 200000 'x'), spin] !!)
