// Every kind of comparison, over text where the kinds disagree.
string[] words = { "a", "A", "ａ", "B", "é", "e\u0301", "ß", "ss", "ſ", "S", "ı", "あ", "ア", "𐐀", "𐐨", "a\u00ADb", "abc", "abcd" };
for (var kind = StringComparison.InvariantCulture; kind <= StringComparison.OrdinalIgnoreCase; kind++)
    foreach (string left in words)
    {
        foreach (string right in words)
            Console.Write($"{string.Compare(left, right, kind)}/{left.IndexOf(right, kind)} ");
        Console.WriteLine();
    }
foreach (string word in words) Console.WriteLine(word.ToUpper() + " " + word.ToLower());
