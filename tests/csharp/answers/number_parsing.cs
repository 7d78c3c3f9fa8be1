string[] texts =
{
    "1.", ".5", "1E+5", " 1 ", "-0", "1,000", "1.0,5", "1e", "-infinity", "nan", "1e400", "0x10", "", "1\0", "2147483648",
    "2.4703282292062327e-324", "2.4703282292062328e-324", "9007199254740993", "9007199254740993.0000000000000001",
};
foreach (string text in texts)
    Console.WriteLine($"{double.TryParse(text, out double real)} {real} {int.TryParse(text, out int whole)} {whole}");
