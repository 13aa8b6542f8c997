// COMMENT
import * as fs from 'fs';
const name: number[] = fs.readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);
console.log(name[0] + name[1]);
