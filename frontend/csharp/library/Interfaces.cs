// The general interfaces.
namespace System
{
    public interface IDisposable { void Dispose(); }
    public interface ICloneable { object Clone(); }
    public interface IComparable { int CompareTo(object obj); }
    public interface IComparable<in T> { int CompareTo(T other); }
    public interface IEquatable<T> { bool Equals(T other); }
    public interface IFormattable { string ToString(string format, IFormatProvider formatProvider); }
    public interface IFormatProvider { object GetFormat(Type formatType); }
    public interface IServiceProvider { object GetService(Type serviceType); }
    public interface IProgress<in T> { void Report(T value); }
    public interface IObservable<out T> { IDisposable Subscribe(IObserver<T> observer); }

    public interface IObserver<in T>
    {
        void OnNext(T value);
        void OnError(Exception error);
        void OnCompleted();
    }
}

namespace System.ComponentModel
{
    public interface INotifyPropertyChanged { event PropertyChangedEventHandler PropertyChanged; }
    public delegate void PropertyChangedEventHandler(object sender, PropertyChangedEventArgs e);

    public class PropertyChangedEventArgs : EventArgs
    {
        public PropertyChangedEventArgs(string propertyName) => PropertyName = propertyName;

        public virtual string PropertyName { get; }
    }

    public class CancelEventArgs : EventArgs
    {
        public CancelEventArgs() { }
        public CancelEventArgs(bool cancel) => Cancel = cancel;

        public bool Cancel { get; set; }
    }
}
