const kept = [];
for (let i = 0; i < 5000; i++) kept[i % 300] = new Array(12800).fill(0.5);
console.log(3);
