const kept: number[][] = [];
for (let i = 0; i < 10000; i++) kept.push(new Array(10000).fill(0.5));
console.log(3);
