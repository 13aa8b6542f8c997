read -r way
((way != 1)) || exit 3
((way != 2)) || printf '%200000s' x
while ((way == 3 && SECONDS < 20)); do :; done
echo 0
