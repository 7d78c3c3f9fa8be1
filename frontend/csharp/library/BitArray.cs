// A packed array of flags.
using System.Collections.Generic;

namespace System.Collections;

public sealed class BitArray : ICollection, ICloneable
{
    const int WordBits = 32;
    static object boxedTrue, boxedFalse;

    int[] words; // The bits past the length are clear.
    int length, version;

    public BitArray(int length) : this(length, false) { }
    public BitArray(BitArray bits) : this(Require.NotNull(bits, "bits").length) => Or(bits);

    public BitArray(int length, bool defaultValue)
    {
        Require.NotNegative(length, "length");
        words = Sequence.NewArray<int>(WordsFor(length));
        this.length = length;
        if (defaultValue) Not();
    }

    public BitArray(bool[] values) : this(Require.NotNull(values, "values").Length)
    {
        for (int i = 0; i < length; i++) Set(i, values[i]);
    }

    public BitArray(byte[] bytes) : this(Require.NotNull(bytes, "bytes").Length * 8)
    {
        for (int i = 0; i < bytes.Length; i++) words[i / 4] |= bytes[i] << 8 * i;
    }

    public BitArray(int[] values) : this(Require.NotNull(values, "values").Length * WordBits) =>
        Array.Move(values, 0, words, 0, values.Length);

    public int Count => length;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;
    public bool this[int index] { get => Get(index); set => Set(index, value); }

    public int Length
    {
        get => length;
        set
        {
            Require.NotNegative(value, "value");
            if (WordsFor(value) > words.Length) words = Array.Resized(words, WordsFor(value));
            length = value;
            Changed();
        }
    }

    // A shift counts modulo the width of a word.
    public bool Get(int index) => (words[WordOf(index)] >> index & 1) != 0;

    public void Set(int index, bool value)
    {
        int at = WordOf(index);
        words[at] = value ? words[at] | 1 << index : words[at] & ~(1 << index);
        version++;
    }

    public void SetAll(bool value)
    {
        Array.Fill(words, value ? -1 : 0);
        Changed();
    }

    public BitArray Not()
    {
        for (int i = 0; i < words.Length; i++) words[i] = ~words[i];
        return Changed();
    }

    public BitArray And(BitArray value)
    {
        for (int i = SharedWords(value) - 1; i >= 0; i--) words[i] &= value.words[i];
        return Changed();
    }

    public BitArray Or(BitArray value)
    {
        for (int i = SharedWords(value) - 1; i >= 0; i--) words[i] |= value.words[i];
        return Changed();
    }

    public BitArray Xor(BitArray value)
    {
        for (int i = SharedWords(value) - 1; i >= 0; i--) words[i] ^= value.words[i];
        return Changed();
    }

    public BitArray LeftShift(int count)
    {
        Require.NotNegative(count, "count");
        for (int i = length - 1; i >= 0; i--) Set(i, i >= count && Get(i - count));
        return this;
    }

    public BitArray RightShift(int count)
    {
        Require.NotNegative(count, "count");
        for (int i = 0; i < length; i++) Set(i, count < length - i && Get(i + count));
        return this;
    }

    public bool HasAllSet() => !Has(false);
    public bool HasAnySet() => Has(true);
    public object Clone() => new BitArray(this);
    public IEnumerator GetEnumerator() => new Enumerator(this);

    public void CopyTo(Array array, int index)
    {
        int count = array is int[] ? WordsFor(length) : array is byte[] ? (length + 7) / 8 : length;
        Untyped.RequireRoom(array, index, count);
        if (array is int[] integers) Array.Move(words, 0, integers, index, count);
        else if (array is byte[] bytes)
            for (int i = 0; i < count; i++) bytes[index + i] = (byte)(words[i / 4] >> 8 * i);
        else if (array is bool[] flags)
            for (int i = 0; i < count; i++) flags[index + i] = Get(i);
        else
            throw new ArgumentException(
                "Only supported array types for CopyTo on BitArrays are Boolean[], Int32[] and Byte[].", "array");
    }

    static int WordsFor(int bits) => (int)(((long)bits + WordBits - 1) / WordBits);

    int WordOf(int index) =>
        index >= 0 && index < length ? index / WordBits
                                     : throw new ArgumentOutOfRangeException("index", index, Require.BadIndex);

    int SharedWords(BitArray value)
    {
        if (Require.NotNull(value, "value").length != length)
            Intrinsics.Raise("ArgumentException", "Array lengths must be the same.");
        return WordsFor(length);
    }

    bool Has(bool value)
    {
        for (int i = 0; i < length; i++)
            if (Get(i) == value) return true;
        return false;
    }

    BitArray Changed()
    {
        int used = WordsFor(length);
        Array.Erase(words, used, words.Length - used);
        if (length % WordBits != 0) words[used - 1] &= (1 << length) - 1;
        version++;
        return this;
    }

    sealed class Enumerator(BitArray bits) : IndexEnumerator(bits.version)
    {
        protected override int Version => bits.version;
        protected override int Count => bits.length;
        protected override object At(int index) => bits[index] ? boxedTrue ??= true : boxedFalse ??= false;
    }
}
