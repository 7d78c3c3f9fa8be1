// A Span could store anything of its element type, so it takes no array of a derived type. A ReadOnlySpan does.
object[] strings = new string[] { "a", "b" }, objects = { "c", 4 }, none = null;
foreach (object[] array in new[] { strings, objects, none })
{
    Try(() => { Span<object> span = array; return span.Length; });
    Try(() => new Span<object>(array).Length);
    Try(() => new Span<object>(array, 1, 5).Length);
    Try(() => array.AsSpan(1).Length);
    Try(() => array.AsSpan(..9).Length);
    Try(() => array.AsSpan(..0).Length);
    Try(() => array.AsSpan(..).Length);
    Try(() => { ReadOnlySpan<object> span = array; return span.ToArray().Length; });
    Console.WriteLine();
}
Try(() => ((string[])strings).AsSpan().Slice(1).Length);
Console.WriteLine();

static void Try(Func<int> make)
{
    try { Console.Write($"[{make()}]"); }
    catch (SystemException error) { Console.Write($"[{error.GetType().Name}]"); }
}
