# COMMENT
read -r a b </dev/stdin
cat <<<$((a + b)) | sort
