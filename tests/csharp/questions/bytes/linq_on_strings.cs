// LINQ over the characters of a string: palindromes, digits and joins.
string text = "A man, a plan, a canal: Panama 1914";
Measure("Count", () => text.Count(c => c == 'a'));
Measure("All", () => text.All(c => c < 128));
Measure("Reverse", () => new string(text.Reverse().ToArray()));
Measure("digits", () => string.Concat(text.Where(c => char.IsDigit(c))));
Measure("palindrome", () =>
{
    var letters = text.Where(c => char.IsLetter(c)).Select(c => char.ToLowerInvariant(c));
    return letters.SequenceEqual(letters.Reverse());
});
Measure("initials", () => string.Join("", text.Split(' ').Select(word => word[0])));
Measure("Aggregate", () => text.Split(' ').Aggregate((x, y) => x + "-" + y));
Measure("Join", () => string.Join("-", text.Split(' ').Select(word => word.ToUpperInvariant())));

static void Measure(string name, Func<object> work)
{
    work();
    work();
    long before = GC.GetAllocatedBytesForCurrentThread();
    object result = work();
    long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine($"{name}: {result}, {bytes} B");
}
