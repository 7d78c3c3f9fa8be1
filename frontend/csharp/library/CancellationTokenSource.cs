// What cancels tokens: by a call, after a time, or because another token was canceled.
using System.Threading.Tasks;

namespace System.Threading;

public class CancellationTokenSource : IDisposable, IJob, ICancelable
{
    static CancellationTokenSource alreadyCanceled;

    CancelCallbacks callbacks;
    Alarm alarm;
    internal bool IsSet;
    bool isDisposed;
    ManualResetEvent handle;

    public CancellationTokenSource() { }
    public CancellationTokenSource(TimeSpan delay) => CancelFromStart(Timeout.OfAlarm(delay, "delay"));

    public CancellationTokenSource(int millisecondsDelay) =>
        CancelFromStart(Timeout.Checked(millisecondsDelay, "millisecondsDelay"));

    internal static CancellationTokenSource AlreadyCanceled => alreadyCanceled ??= new() { IsSet = true };

    public bool IsCancellationRequested => Scheduler.Polled(IsSet);
    public CancellationToken Token => new CancellationToken(Undisposed());
    internal WaitHandle Handle => Undisposed().handle ??= new ManualResetEvent(IsSet);

    public void Cancel() => Cancel(false);
    public void Cancel(bool throwOnFirstException) => Undisposed().Set(throwOnFirstException);
    public void CancelAfter(TimeSpan delay) => SetAlarm(Timeout.OfAlarm(delay, "delay"));
    public void CancelAfter(int millisecondsDelay) => SetAlarm(Timeout.Checked(millisecondsDelay, "millisecondsDelay"));

    public Task CancelAsync()
    {
        if (isDisposed) return Task.FromException(DisposedException());
        if (!SetFlag() || callbacks == null || callbacks.IsEmpty) return Task.CompletedTask;
        return Task.Factory.StartNew(all => ((CancelCallbacks)all).RunAll(false), callbacks);
    }

    public bool TryReset()
    {
        if (Undisposed().IsSet) return false;
        alarm?.Clear();
        callbacks?.Clear();
        return true;
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        if (!disposing) return;
        isDisposed = true;
        alarm?.Clear();
        alarm = null;
        callbacks = null;
    }

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) =>
        token.CanBeCanceled ? new LinkedToOne(token) : new CancellationTokenSource();

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1, CancellationToken token2) =>
        !token1.CanBeCanceled ? CreateLinkedTokenSource(token2)
        : token2.CanBeCanceled ? new LinkedToTwo(token1, token2) : new LinkedToOne(token1);

    public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens) =>
        CreateLinkedTokenSource(new ReadOnlySpan<CancellationToken>(Require.NotNull(tokens, "tokens")));

    public static CancellationTokenSource CreateLinkedTokenSource(params ReadOnlySpan<CancellationToken> tokens) =>
        tokens.Length switch
        {
            0 => throw new ArgumentException("No tokens were supplied."),
            1 => CreateLinkedTokenSource(tokens[0]),
            2 => CreateLinkedTokenSource(tokens[0], tokens[1]),
            _ => new LinkedToMany(tokens),
        };

    internal CancellationTokenRegistration Add(CancelCallback callback) =>
        isDisposed ? default : (callbacks ??= new CancelCallbacks(this)).Add(callback);

    void IJob.Proceed(Task finished) => Set(false);
    void ICancelable.Cancel(CancellationToken token) => Set(false);

    static Exception DisposedException() =>
        new ObjectDisposedException(null, "The CancellationTokenSource has been disposed.");

    CancellationTokenSource Undisposed() => isDisposed ? throw DisposedException() : this;

    void CancelFromStart(long milliseconds)
    {
        if (milliseconds == 0) IsSet = true;
        else SetAlarm(milliseconds);
    }

    void SetAlarm(long milliseconds)
    {
        if (!Undisposed().IsSet) (alarm ??= new Alarm(this)).Set(milliseconds);
    }

    // Gives false if it was set already.
    bool SetFlag()
    {
        alarm?.Clear();
        handle?.Set();
        return !Interlocked.Exchange(ref IsSet, true);
    }

    void Set(bool stopsAtFirstException)
    {
        if (SetFlag()) callbacks?.RunAll(stopsAtFirstException);
    }

    class LinkedToOne : CancellationTokenSource
    {
        readonly CancellationTokenRegistration link;

        public LinkedToOne(CancellationToken token) => link = token.Notify(this);

        protected override void Dispose(bool disposing)
        {
            link.Dispose();
            base.Dispose(disposing);
        }
    }

    sealed class LinkedToTwo : LinkedToOne
    {
        readonly CancellationTokenRegistration secondLink;

        public LinkedToTwo(CancellationToken first, CancellationToken second) : base(first) =>
            secondLink = second.Notify(this);

        protected override void Dispose(bool disposing)
        {
            secondLink.Dispose();
            base.Dispose(disposing);
        }
    }

    sealed class LinkedToMany : CancellationTokenSource
    {
        readonly CancellationTokenRegistration[] links;

        public LinkedToMany(ReadOnlySpan<CancellationToken> tokens)
        {
            links = new CancellationTokenRegistration[tokens.Length];
            for (int i = 0; i < links.Length; i++) links[i] = tokens[i].Notify(this);
        }

        protected override void Dispose(bool disposing)
        {
            foreach (CancellationTokenRegistration link in links) link.Dispose();
            base.Dispose(disposing);
        }
    }
}
