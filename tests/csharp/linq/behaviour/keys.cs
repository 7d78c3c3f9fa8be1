// Ordering, grouping and joining, with ties and null keys.
string[] words = { "pear", "Fig", "plum", "kiwi", "fig", "apple" };
string[] initials = { "p", null, "z" };

Show(words.OrderBy(w => w.Length));
Show(words.OrderByDescending(w => w.Length).ThenBy(w => w[^1]).Skip(1).Take(3));
Show(words.Order());
Console.WriteLine($"{words.OrderBy(w => w.Length).First()} {words.OrderBy(w => w.Length % 2).Last()}");
Console.WriteLine($"{words.MinBy(w => w.Length)} {words.MaxBy(w => w.Length % 2)} {initials.Min()}");
Show(words.GroupBy(w => w[..1], StringComparer.OrdinalIgnoreCase).Select(g => g.Key + g.Count()));
Show(words.CountBy(w => w.Length).Select(pair => $"{pair.Key}:{pair.Value}"));
Show(initials.ToLookup(i => i, i => i ?? "none")[null]);
Show(initials.LeftJoin(words, i => i, w => w[..1], (i, w) => $"{i}/{w}"));
Show(initials.Join(initials, i => i, i => i, (a, b) => a + b));
Show(initials.GroupJoin(words, i => i, w => w[..1], (i, matches) => $"{i}{matches.Count()}"));

static void Show(IEnumerable<string> items) => Console.WriteLine(string.Join(" ", items));
