kept=x
for _ in {1..28}; do kept+=$kept; done
echo 3
