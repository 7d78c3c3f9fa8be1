// The delegates that take a span, which cannot be a type argument of `Action`.
namespace System.Buffers;

public delegate void SpanAction<T, in TArg>(Span<T> span, TArg arg);
public delegate void ReadOnlySpanAction<T, in TArg>(ReadOnlySpan<T> span, TArg arg);
