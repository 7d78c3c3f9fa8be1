// A delegate as an object: what `Delegate` offers for one of any type.
using System.Reflection;

namespace System
{
    public abstract class Delegate : ICloneable
    {
        internal abstract Delegate CombineWith(Delegate other);
        internal abstract Delegate Without(Delegate other);
        internal abstract Delegate[] Entries();
        internal abstract object TargetOfLast();
        internal abstract MethodInfo MethodOfLast();
        internal abstract bool IsSingle();
        internal abstract long Weaken();

        public object Target => TargetOfLast();
        public MethodInfo Method => MethodOfLast();
        public bool HasSingleTarget => IsSingle();
        public virtual Delegate[] GetInvocationList() => Entries();

        object ICloneable.Clone()
        {
            Intrinsics.Fail("cloning a delegate is not supported");
            return null;
        }

        public static Delegate Combine(Delegate a, Delegate b) => a is null ? b : b is null ? a : a.CombineWith(b);

        public static Delegate Combine(params Delegate[] delegates)
        {
            Delegate all = null;
            for (int i = 0; i < delegates?.Length; i++) all = Combine(all, delegates[i]);
            return all;
        }

        public static Delegate Remove(Delegate source, Delegate value) =>
            source is null || value is null ? source : source.Without(value);

        public static Delegate RemoveAll(Delegate source, Delegate value)
        {
            for (Delegate before = null; !ReferenceEquals(source, before); source = Remove(source, value))
                before = source;
            return source;
        }
    }

    public abstract class MulticastDelegate : Delegate { }

    // The box of a delegate whose type is exactly D.
    internal sealed class DelegateBox<D> : MulticastDelegate, IStandIn
    {
        readonly D value;

        static Delegate Boxed(D value) => (Delegate)(object)value;

        D OfSameType(Delegate other)
        {
            if (other.GetType() != Type.Of<D>()) Multicast.RejectMixedTypes();
            return (D)(object)other;
        }

        public bool StandsForSameAs(object other) => other is D same && Intrinsics.Same(value, same);
        public override bool Equals(object obj) => obj is D other && Multicast.Equal(value, other);
        public override int GetHashCode() => Multicast.Hash(value);
        public override string ToString() => Type.Of<D>().ToString();

        internal override Delegate CombineWith(Delegate other) => Boxed(Multicast.Combine(value, OfSameType(other)));
        internal override Delegate Without(Delegate other) => Boxed(Multicast.Remove(value, OfSameType(other)));
        internal override bool IsSingle() => Multicast.CountOf(value) == 1;
        internal override long Weaken() => WeakHandle.ToDelegate(value);

        internal override Delegate[] Entries()
        {
            var entries = new Delegate[Multicast.CountOf(value)];
            for (int i = 0; i < entries.Length; i++) entries[i] = Boxed(Multicast.At(value, i));
            return entries;
        }

        [ReportedAtNoLine]
        internal override MethodInfo MethodOfLast()
        {
            long before = Intrinsics.AllocatedBytes();
            var method = new MethodInfo(Multicast.MethodName(Multicast.Last(value)));
            Compiler.Discount(before);
            return method;
        }

        [ReportedAtNoLine]
        internal override object TargetOfLast()
        {
            D last = Multicast.Last(value);
            if (Multicast.ReceiverOf(last) is object receiver) return receiver;
            string owner = Multicast.TargetOwner(last);
            if (owner is null) return null;
            if (owner.Length == 0) Intrinsics.Fail("the target of a delegate made from another is not supported");
            long before = Intrinsics.AllocatedBytes();
            var target = new DisplayClass(owner, Multicast.TargetHash(last), this);
            Compiler.Discount(before);
            return target;
        }
    }

    // The target of a lambda. Only some strategies have such an object, so this stands for it, and keeps the same alive.
    internal sealed class DisplayClass(string owner, int identity, Delegate lambda) : IStandIn
    {
        public Delegate Lambda => lambda;
        string Owner => owner;

        public bool StandsForSameAs(object other) =>
            other is DisplayClass same && same.GetHashCode() == identity && same.Owner == owner;

        public override bool Equals(object obj) => StandsForSameAs(obj);
        public override int GetHashCode() => identity;
    }
}

namespace System.Reflection
{
    public sealed class MethodInfo
    {
        readonly string name;

        internal MethodInfo(string name) { this.name = name; }

        public string Name => name ?? Refuse("the name that the compiler makes up for this method");
        public override string ToString() => Refuse("the signature of a method");
        public override bool Equals(object obj) => Refuse("comparing methods") is null;
        public override int GetHashCode() => Refuse("hashing a method").Length;
        public static bool operator ==(MethodInfo left, MethodInfo right) => Equals(left, right);
        public static bool operator !=(MethodInfo left, MethodInfo right) => !Equals(left, right);

        static string Refuse(string subject)
        {
            Intrinsics.Fail(subject + " needs reflection, which is not supported");
            return null;
        }
    }
}
