const down = (n: number): number => n ? down(n - 1) + 0 : 3;
console.log(down(1000000));
