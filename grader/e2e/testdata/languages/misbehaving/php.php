<?php
$way = (int) fgets(STDIN);
if ($way == 1) intdiv(1, 0);
if ($way == 2) echo str_repeat('x', 200000);
for ($start = time(); $way == 3 && time() - $start < 20;);
echo 0, $warns_but_goes_on;
