// The members of string, char and StringBuilder.
using System.Text;

string s = "  Hello, World  ", t = s.Trim();
void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

Show(s.TrimStart(), s.TrimEnd(), t.Trim('H', 'd'), t.TrimEnd('d'), t.ToUpper(), "ÉcOLE Ж".ToLower());
Show(t.Substring(7), t.Substring(1, 3), t[^5..], t.Insert(5, "!"), t.Remove(5), t.Remove(0, 7));
Show(t.IndexOf('o'), t.IndexOf('o', 5), t.IndexOf("World"), t.IndexOf("x"), t.IndexOf(""), t.LastIndexOf('l'), t.LastIndexOf("o"));
Show(t.StartsWith("He"), t.EndsWith('d'), t.EndsWith("a longer one than it"), t.Contains("WORLD", StringComparison.OrdinalIgnoreCase));
Show(t.Replace('l', 'L'), "aaaa".Replace("aa", "b"), t.Replace("o", null), "7".PadLeft(3, '0'), "ab".PadRight(4) + ".");
Show("a,,b,".Split(',').Length, string.Join("+", "a, b ,,c".Split(',', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)));
Show(string.Join("+", "a b\tc".Split()), string.Join('+', "a--b".Split("--")), string.Join("+", "a,b;c".Split(',', ';')), "".Split(',').Length);
Show("a".CompareTo("D"), string.Compare("a", "abc"), string.CompareOrdinal("a", "abc"), string.CompareOrdinal("ab", "abcd"), string.Compare("a", "D", true), string.Compare(null, ""));
Show(new string('=', 3), new string(t.ToCharArray(), 7, 5), string.Concat("a", null, "c"), string.Concat(1, 2.5, 'c'), string.IsNullOrWhiteSpace(" \t"));
Show(char.IsDigit('7'), char.IsLetter('é'), char.IsUpper('a'), char.ToUpper('q'), char.IsPunctuation('!'), 'a'.CompareTo('d'));
Show(string.Join(",", new List<double> { 1.5, 2 }), string.Join(",", new[] { 'a', 'b' }), string.Join(",", new int[0]), string.Concat(new[] { 1, 2 }));

var builder = new StringBuilder("start");
for (int i = 0; i < 12; i++) builder.Append(i * 111).Append(',');
Show(builder, builder.Length, builder.Capacity, builder[20]);
builder.Length = 10;
builder[0] = 'S';
Show(builder.AppendFormat("<{0:F1}>", 2.25).Append(true).Insert(0, "^").Replace("art", "op").Remove(1, 1));
Show(builder.Clear().Append('x', 3).AppendLine().Length);

// strategies: best
