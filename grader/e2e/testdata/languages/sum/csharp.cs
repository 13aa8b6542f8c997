// COMMENT
using System;
using System.Linq;
using System.Numerics;

class Sum {
    static void Main() {
        var terms = Console.ReadLine().Split().Select(BigInteger.Parse);
        Console.WriteLine(terms.Aggregate(BigInteger.Add));
    }
}
