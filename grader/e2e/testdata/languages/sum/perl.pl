# COMMENT
use List::Util 'sum';
print sum(split ' ', <STDIN>), "\n";
