<?php
// COMMENT
echo array_sum(array_filter(explode(' ', trim(fgets(STDIN))), 'ctype_digit')), "\n";
