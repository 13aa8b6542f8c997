using System;

class A {
    static void Main() {
        int way = int.Parse(Console.ReadLine());
        if (way == 1) Console.WriteLine(new int[0][way]);
        if (way == 2) Console.Write(new string('x', 200000));
        for (int start = Environment.TickCount; way == 3 && Environment.TickCount - start < 20000;) {}
        Console.WriteLine(0);
    }
}
