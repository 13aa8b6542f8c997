<?php
for ($i = 0; $i < 1000; $i++) $kept[] = str_repeat('x', 1000000 + $i);
echo 3;
