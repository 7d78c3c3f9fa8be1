// A key with its value.
namespace System.Collections.Generic
{
    public struct KeyValuePair<TKey, TValue> : IKeyed<TKey>
    {
        readonly TKey key;
        internal TValue Slot; // A dictionary hands out references to it.

        public KeyValuePair(TKey key, TValue value)
        {
            this.key = key;
            Slot = value;
        }

        public TKey Key => key;
        public TValue Value => Slot;

        public void Deconstruct(out TKey key, out TValue value)
        {
            key = this.key;
            value = Slot;
        }

        public override string ToString() => string.Format("[{0}, {1}]", key, Slot);
    }

    public static class KeyValuePair
    {
        public static KeyValuePair<TKey, TValue> Create<TKey, TValue>(TKey key, TValue value) =>
            new KeyValuePair<TKey, TValue>(key, value);
    }
}

namespace System.Collections
{
    public struct DictionaryEntry
    {
        public DictionaryEntry(object key, object value)
        {
            Key = key;
            Value = value;
        }

        public object Key { get; set; }
        public object Value { get; set; }

        public void Deconstruct(out object key, out object value)
        {
            key = Key;
            value = Value;
        }

        public override string ToString() => $"[{Key}, {Value}]";
    }
}
