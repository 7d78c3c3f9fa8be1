// Searching and splitting within limits, reading times and styled numbers, and writers.
using System.Globalization;
using System.IO;

const string Text = "one, two,, One";
Console.WriteLine($"{Text.IndexOf("one", 1, 13, StringComparison.OrdinalIgnoreCase)} {Text.IndexOf('w', 0, 6)}");
Console.WriteLine($"{Text.LastIndexOf("ne", 12)} {Text.LastIndexOfAny(new[] { 'o', 'w' }, 6)}");
Console.WriteLine(string.Compare(Text, 0, Text, 11, 3, ignoreCase: true));
Console.WriteLine(string.Join("|", Text.Split(',', 3)));
Console.WriteLine(string.Join("|", Text.Split(new[] { ',', ' ' }, 3, StringSplitOptions.RemoveEmptyEntries)));
Console.WriteLine(Text.Replace("ONE", "1", StringComparison.OrdinalIgnoreCase) + "a\r\nb\r".ReplaceLineEndings("/"));
Console.WriteLine(string.Create(3, 'x', (span, c) => span.Fill(c)) + ((object)string.Copy(Text) == (object)Text));
Console.WriteLine($"{TimeSpan.Parse("-1.2:03:04.5")} {TimeSpan.Parse("25:00:00")} {TimeSpan.TryParse("1:60", out _)}");
Console.WriteLine(int.Parse("-1,234", NumberStyles.Integer | NumberStyles.AllowThousands));
Console.WriteLine(int.Parse("fffffffe", NumberStyles.HexNumber));

var writer = new StringWriter();
writer.WriteLine("{0}+{1}", 1, 2.5);
Console.Out.Write(writer);
