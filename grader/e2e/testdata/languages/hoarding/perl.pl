my @kept = map { 'x' x (1000000 + $_) } 1 .. 500;
print 3;
