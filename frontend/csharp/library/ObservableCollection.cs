// A list that raises an event for each change.
using System.Collections.Generic;
using System.Collections.Specialized;
using System.ComponentModel;

namespace System.Collections.Specialized
{
    public enum NotifyCollectionChangedAction { Add, Remove, Replace, Move, Reset }
    public interface INotifyCollectionChanged { event NotifyCollectionChangedEventHandler CollectionChanged; }
    public delegate void NotifyCollectionChangedEventHandler(object sender, NotifyCollectionChangedEventArgs e);

    public class NotifyCollectionChangedEventArgs : EventArgs
    {
        internal NotifyCollectionChangedEventArgs(
            NotifyCollectionChangedAction action, IList newItems, int newIndex, IList oldItems, int oldIndex)
        {
            Action = action;
            NewItems = newItems;
            NewStartingIndex = newIndex;
            OldItems = oldItems;
            OldStartingIndex = oldIndex;
        }

        public NotifyCollectionChangedAction Action { get; }
        public IList NewItems { get; }
        public IList OldItems { get; }
        public int NewStartingIndex { get; }
        public int OldStartingIndex { get; }
    }

    internal sealed class ChangedItem(object item) : IList
    {
        public int Count => 1;
        public bool IsFixedSize => true;
        public bool IsReadOnly => true;
        public bool IsSynchronized => false;
        public object SyncRoot => this;

        public object this[int index]
        {
            get
            {
                Require.Index(index, 1);
                return item;
            }
            set => throw Untyped.ReadOnly();
        }

        public bool Contains(object value) => Equals(item, value);
        public int IndexOf(object value) => Contains(value) ? 0 : -1;
        public void CopyTo(Array array, int index) => array.SetValue(item, index);
        public int Add(object value) => throw Untyped.ReadOnly();
        public void Clear() => throw Untyped.ReadOnly();
        public void Insert(int index, object value) => throw Untyped.ReadOnly();
        public void Remove(object value) => throw Untyped.ReadOnly();
        public void RemoveAt(int index) => throw Untyped.ReadOnly();

        public IEnumerator GetEnumerator()
        {
            yield return item;
        }
    }
}

namespace System.Collections.ObjectModel
{
    public class ObservableCollection<T> : Collection<T>, INotifyCollectionChanged, INotifyPropertyChanged
    {
        readonly long unused; // Gives the object .NET's size.
        int raisingDepth;

        public ObservableCollection() { }
        public ObservableCollection(IEnumerable<T> collection) : base(new List<T>(collection)) { }
        public ObservableCollection(List<T> list) : base(new List<T>(Require.NotNull(list, "list"))) { }

        public virtual event NotifyCollectionChangedEventHandler CollectionChanged;
        protected virtual event PropertyChangedEventHandler PropertyChanged;

        event PropertyChangedEventHandler INotifyPropertyChanged.PropertyChanged
        {
            add => PropertyChanged += value;
            remove => PropertyChanged -= value;
        }

        public void Move(int oldIndex, int newIndex) => MoveItem(oldIndex, newIndex);

        protected override void InsertItem(int index, T item)
        {
            CheckReentrancy();
            base.InsertItem(index, item);
            Announce(new(NotifyCollectionChangedAction.Add, new ChangedItem(item), index, null, -1));
        }

        protected override void RemoveItem(int index)
        {
            CheckReentrancy();
            T item = this[index];
            base.RemoveItem(index);
            Announce(new(NotifyCollectionChangedAction.Remove, null, -1, new ChangedItem(item), index));
        }

        protected override void SetItem(int index, T item)
        {
            CheckReentrancy();
            var old = new ChangedItem(this[index]);
            base.SetItem(index, item);
            Announce(new(NotifyCollectionChangedAction.Replace, new ChangedItem(item), index, old, index));
        }

        protected virtual void MoveItem(int oldIndex, int newIndex)
        {
            CheckReentrancy();
            T item = this[oldIndex];
            base.RemoveItem(oldIndex);
            base.InsertItem(newIndex, item);
            var moved = new ChangedItem(item);
            Announce(new(NotifyCollectionChangedAction.Move, moved, newIndex, moved, oldIndex));
        }

        protected override void ClearItems()
        {
            CheckReentrancy();
            base.ClearItems();
            Announce(SharedChanges.Reset);
        }

        protected virtual void OnPropertyChanged(PropertyChangedEventArgs e) => PropertyChanged?.Invoke(this, e);

        protected virtual void OnCollectionChanged(NotifyCollectionChangedEventArgs e)
        {
            raisingDepth++;
            try
            {
                CollectionChanged?.Invoke(this, e);
            }
            finally
            {
                raisingDepth--;
            }
        }

        // A lone handler may change the list, since no other is left with a stale event.
        protected void CheckReentrancy()
        {
            if (raisingDepth > 0 && CollectionChanged?.GetInvocationList().Length > 1)
                Intrinsics.Raise("InvalidOperationException",
                                 "Cannot change ObservableCollection during a CollectionChanged event.");
        }

        void Announce(NotifyCollectionChangedEventArgs change)
        {
            if (change.Action is not (NotifyCollectionChangedAction.Replace or NotifyCollectionChangedAction.Move))
                OnPropertyChanged(SharedChanges.Count);
            OnPropertyChanged(SharedChanges.Indexer);
            OnCollectionChanged(change);
        }
    }

    internal static class SharedChanges
    {
        public static readonly PropertyChangedEventArgs Count = new("Count"), Indexer = new("Item[]");

        public static readonly NotifyCollectionChangedEventArgs Reset =
            new(NotifyCollectionChangedAction.Reset, null, -1, null, -1);
    }
}
