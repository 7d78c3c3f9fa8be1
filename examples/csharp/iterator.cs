// An iterator's parameters and the locals that outlive a `yield` move to an object, which is made by the call.
// That object is also the first enumerator, so `Digits` costs 40 bytes a call however many items it gives.
// `Nested` calls itself, and pays 48 bytes for each digit.
long total = 0;
for (int i = 100_000; i < 300_000; i++)
{
    foreach (int digit in Digits(i)) total += digit;
    foreach (int digit in Nested(i)) total += digit;
}
Console.WriteLine(total);

static IEnumerable<int> Digits(int number)
{
    for (; number > 0; number /= 10) yield return number % 10;
}

static IEnumerable<int> Nested(int number)
{
    yield return number % 10;
    if (number < 10) yield break;
    foreach (int digit in Nested(number / 10)) yield return digit;
}
