// Spans, indices and ranges.
int[] numbers = { 5, 3, 8, 1, 9 };
Span<int> middle = numbers.AsSpan(1, 3);
middle[0] += 10;
foreach (ref int number in middle) number *= 2;
middle.Sort();
middle.Slice(1).Reverse();
Console.WriteLine($"{string.Join(",", numbers)} {middle.IndexOf(16)} {middle.Contains(5)} {middle.ToString()}");
numbers.AsSpan(0, 4).CopyTo(numbers.AsSpan(1));
Console.WriteLine(string.Join(",", numbers));

Span<char> buffer = stackalloc char[4];
buffer.Fill('-');
"ab".AsSpan().CopyTo(buffer[1..]);
Console.WriteLine(new string(buffer) + buffer.ToString() + $"[{buffer}]");

ReadOnlySpan<char> text = "  width=120 ";
text = text.Trim();
int equals = text.IndexOf('=');
Console.WriteLine(text[..equals]);
Console.WriteLine($"{int.Parse(text[(equals + 1)..]) + 1} {text[^1]} {text.StartsWith("wid")} {text.IndexOf("th")}");
Console.WriteLine(string.Concat(text[..2], text[^2..]) + " " + text.Slice(0, 5).Equals("WIDTH", StringComparison.OrdinalIgnoreCase));
Console.WriteLine(Sum([1, 2, 3]) + Sum(numbers) + Sum(default));

Index last = ^1;
Range inner = 1..^1;
Console.WriteLine($"{last} {inner} {Range.All} {numbers[last]} {"hello"[inner]} {inner.GetOffsetAndLength(5)}");

static int Sum(ReadOnlySpan<int> items)
{
    int sum = 0;
    foreach (int item in items) sum += item;
    return sum;
}
