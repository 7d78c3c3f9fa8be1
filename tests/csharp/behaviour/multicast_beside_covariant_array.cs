// Delegates still combine and compare in a program that also holds an array of them as an array of objects.
Func<int> one = () => 1, two = () => 2;
object[] items = new Func<int>[] { one, two };
Func<int> both = one + two;
Console.WriteLine($"{both()} {(both - two)()} {both == (Func<int>)items[0] + (Func<int>)items[1]}");
