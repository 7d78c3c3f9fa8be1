// expect: exit 3 line 5 mentions ArgumentOutOfRangeException
var names = new List<string> { "a", "b" };
Action last = null;
for (int i = 0; i < names.Count; i++)
    last = () => Console.WriteLine(names[i]);
last();
