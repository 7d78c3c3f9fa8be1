// The extension methods of spans, which an array has too.
namespace System;

public static class MemoryExtensions
{
    public static bool Contains<T>(this T[] span, T value) =>
        span != null && Array.IndexBetween(span, value, 0, span.Length) >= 0;
}
