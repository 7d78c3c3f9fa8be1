// A lambda that is only used for an error message makes the hot path allocate.
using System;
using System.Collections.Generic;

static class Guard
{
    public static void That(bool condition, Func<string> message)
    {
        if (!condition) throw new InvalidOperationException(message());
    }
}

class Matrix
{
    private readonly double[][] rows;
    private readonly List<string> names = new() { "x", "y", "z" };

    public Matrix(int size, Func<int, int, double> init)
    {
        rows = new double[size][];
        for (int r = 0; r < size; r++)
        {
            rows[r] = new double[size];
            for (int c = 0; c < size; c++) rows[r][c] = init(r, c);
        }
    }

    public double this[int row, int col]
    {
        get
        {
            Guard.That(row < rows.Length, () => $"row {row} of {rows.Length}");
            return rows[row][col];
        }
        set
        {
            if (double.IsNaN(value))
            {
                var name = names.Find(n => names.IndexOf(n) == col);
                throw new ArgumentException("NaN in column " + name, nameof(value));
            }
            rows[row][col] = value;
        }
    }

    public double Column(string name)
    {
        switch (name)
        {
            case "x": return rows[0][0];
            case "y": return rows[0][1];
            default:
                string lower = name.ToLowerInvariant();
                return rows[0][names.FindIndex(n => n == lower)];
        }
    }
}

class Program
{
    static void Main()
    {
        var m = new Matrix(3, (r, c) => r * 3 + c);
        var marks = new long[6];
        int next = 0;
        void Mark() => marks[next++ % marks.Length] = GC.GetAllocatedBytesForCurrentThread();

        double total = 0;
        for (int round = 0; round < 2; round++)
        {
            Mark(); total += m[1, 1];
            Mark(); m[1, 1] = 0.1;
            Mark(); m[2, 2] += 0.2;
            Mark(); total += m.Column("x");
            Mark(); total += m.Column("Z");
            Mark();
        }
        for (int i = 1; i < marks.Length; i++) Console.Write($"{marks[i] - marks[i - 1]} ");
        Console.WriteLine(total);
    }
}
