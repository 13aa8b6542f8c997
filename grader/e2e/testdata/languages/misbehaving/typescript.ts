const way: number = Number(require('fs').readFileSync(0, 'utf8'));
if (way === 1) throw new Error('no');
if (way === 2) console.log('x'.repeat(200000));
while (way === 3 && process.uptime() < 20);
console.log(0);
