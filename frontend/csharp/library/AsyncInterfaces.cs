// What `await using` and `await foreach` work on, and the older pattern of asynchronous calls.
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace System
{
    public interface IAsyncDisposable { ValueTask DisposeAsync(); }

    public delegate void AsyncCallback(IAsyncResult ar);

    public interface IAsyncResult
    {
        object AsyncState { get; }
        WaitHandle AsyncWaitHandle { get; }
        bool CompletedSynchronously { get; }
        bool IsCompleted { get; }
    }
}

namespace System.Collections.Generic
{
    public interface IAsyncEnumerable<out T>
    {
        IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default);
    }

    public interface IAsyncEnumerator<out T> : IAsyncDisposable
    {
        T Current { get; }
        ValueTask<bool> MoveNextAsync();
    }
}

namespace System.Threading.Tasks
{
    public static class TaskAsyncEnumerableExtensions
    {
        public static ConfiguredAsyncDisposable ConfigureAwait(
            this IAsyncDisposable source, bool continueOnCapturedContext) => new(source);

        public static ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait<T>(
            this IAsyncEnumerable<T> source, bool continueOnCapturedContext) => new(source, default);

        public static ConfiguredCancelableAsyncEnumerable<T> WithCancellation<T>(
            this IAsyncEnumerable<T> source, CancellationToken cancellationToken) => new(source, cancellationToken);
    }
}

namespace System.Runtime.CompilerServices
{
    public readonly struct ConfiguredAsyncDisposable
    {
        readonly IAsyncDisposable source;
        readonly bool unused;

        internal ConfiguredAsyncDisposable(IAsyncDisposable source) => this.source = source;

        public ConfiguredValueTaskAwaitable DisposeAsync() => source.DisposeAsync().ConfigureAwait(false);
    }

    public readonly struct ConfiguredCancelableAsyncEnumerable<T>
    {
        readonly IAsyncEnumerable<T> source;
        readonly CancellationToken token;
        readonly bool unused;

        internal ConfiguredCancelableAsyncEnumerable(IAsyncEnumerable<T> source, CancellationToken token) =>
            (this.source, this.token) = (source, token);

        public ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext) => this;
        public Enumerator GetAsyncEnumerator() => new Enumerator(source.GetAsyncEnumerator(token));

        public ConfiguredCancelableAsyncEnumerable<T> WithCancellation(CancellationToken cancellationToken) =>
            new(source, cancellationToken);

        public readonly struct Enumerator
        {
            readonly IAsyncEnumerator<T> source;
            readonly bool unused;

            internal Enumerator(IAsyncEnumerator<T> source) => this.source = source;

            public T Current => source.Current;
            public ConfiguredValueTaskAwaitable<bool> MoveNextAsync() => source.MoveNextAsync().ConfigureAwait(false);
            public ConfiguredValueTaskAwaitable DisposeAsync() => source.DisposeAsync().ConfigureAwait(false);
        }
    }
}
