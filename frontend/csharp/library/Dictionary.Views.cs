// A dictionary's keys and its values, each as a collection that cannot be changed.
namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>
    {
        readonly Dictionary<TKey, TValue> dictionary;

        public KeyCollection(Dictionary<TKey, TValue> dictionary) => this.dictionary = dictionary;

        public int Count => dictionary.Count;
        public bool Contains(TKey item) => dictionary.ContainsKey(item);
        public Enumerator GetEnumerator() => new Enumerator(dictionary);

        public void CopyTo(TKey[] array, int index)
        {
            Require.Room(array, index, Count);
            foreach (TKey key in this) array[index++] = key;
        }

        bool ICollection<TKey>.IsReadOnly => true;
        void ICollection<TKey>.Add(TKey item) => throw Mutating("key");
        bool ICollection<TKey>.Remove(TKey item) => throw Mutating("key");
        void ICollection<TKey>.Clear() => throw Mutating("key");
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => dictionary;
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<TKey>(this, array, index);
        IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => Boxed();
        IEnumerator IEnumerable.GetEnumerator() => Boxed();
        IEnumerator<TKey> Boxed() => Count == 0 ? EmptyEnumerator<TKey>.Instance : GetEnumerator();

        public struct Enumerator : IEnumerator<TKey>
        {
            readonly Dictionary<TKey, TValue> dictionary;
            readonly int version;
            int next;
            TKey current;

            internal Enumerator(Dictionary<TKey, TValue> dictionary)
            {
                this.dictionary = dictionary;
                version = dictionary.table.Version;
            }

            public TKey Current => current;
            public void Dispose() { }

            public bool MoveNext()
            {
                bool hasMoved = dictionary.Advance(ref next, version, out var pair);
                current = pair.Key;
                return hasMoved;
            }

            object IEnumerator.Current => Untyped.Current(current, next > 0);

            void IEnumerator.Reset()
            {
                Require.Unmodified(dictionary.table.Version, version);
                this = new Enumerator(dictionary);
            }
        }
    }

    public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>
    {
        readonly Dictionary<TKey, TValue> dictionary;

        public ValueCollection(Dictionary<TKey, TValue> dictionary) => this.dictionary = dictionary;

        public int Count => dictionary.Count;
        public Enumerator GetEnumerator() => new Enumerator(dictionary);

        public void CopyTo(TValue[] array, int index)
        {
            Require.Room(array, index, Count);
            foreach (TValue value in this) array[index++] = value;
        }

        bool ICollection<TValue>.IsReadOnly => true;
        bool ICollection<TValue>.Contains(TValue item) => dictionary.ContainsValue(item);
        void ICollection<TValue>.Add(TValue item) => throw Mutating("value");
        bool ICollection<TValue>.Remove(TValue item) => throw Mutating("value");
        void ICollection<TValue>.Clear() => throw Mutating("value");
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => dictionary;
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyTo<TValue>(this, array, index);
        IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => Boxed();
        IEnumerator IEnumerable.GetEnumerator() => Boxed();
        IEnumerator<TValue> Boxed() => Count == 0 ? EmptyEnumerator<TValue>.Instance : GetEnumerator();

        public struct Enumerator : IEnumerator<TValue>
        {
            readonly Dictionary<TKey, TValue> dictionary;
            readonly int version;
            int next;
            TValue current;

            internal Enumerator(Dictionary<TKey, TValue> dictionary)
            {
                this.dictionary = dictionary;
                version = dictionary.table.Version;
            }

            public TValue Current => current;
            public void Dispose() { }

            public bool MoveNext()
            {
                bool hasMoved = dictionary.Advance(ref next, version, out var pair);
                current = pair.Value;
                return hasMoved;
            }

            object IEnumerator.Current => Untyped.Current(current, next > 0);

            void IEnumerator.Reset()
            {
                Require.Unmodified(dictionary.table.Version, version);
                this = new Enumerator(dictionary);
            }
        }
    }

    internal static Exception Mutating(string part) =>
        new NotSupportedException("Mutating a " + part + " collection derived from a dictionary is not allowed.");
}
