my $way = <STDIN>;
die if $way == 1;
print 'x' x 200000 if $way == 2;
1 while $way == 3 && time - $^T < 20;
print 0;
