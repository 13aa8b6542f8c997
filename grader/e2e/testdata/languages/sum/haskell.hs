-- COMMENT
import qualified Data.Map as Map

main = interact $ show . sum . Map.fromList . zip [0 ..] . map read . words
