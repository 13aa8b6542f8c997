// COMMENT
const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');
console.log(Number(a) + Number(b));
