// Runs the cases of `funarg bench`, on funarg and on .NET alike.
//
//   no arguments                          lists the cases
//   CASE CALLS BATCH_NS WARM_NS SAMPLES   doubles CALLS until a batch takes BATCH_NS, goes on for WARM_NS in all, and
//                                         then measures SAMPLES batches
//
// Each answer is a line that starts with U+0001 and has tabs between its fields. A case is its class, method, category,
// whether it is a baseline, its operations per call, and the name and value of each parameter. A sample is its calls,
// their nanoseconds and bytes, and the nanoseconds with the set-up of each call.
namespace FunargHarness
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;

    internal abstract class Case
    {
        public string Class, Method, Category;
        public bool IsBaseline, HasStepsAroundEachCall;
        public long OperationsPerCall;
        public object[] Parameters;

        public abstract void SetUp();
        public abstract void BeforeCall();
        public abstract void Repeat(long calls);
        public abstract void AfterCall();
        public abstract void CleanUp();
    }

    internal static partial class Harness
    {
        static void Main(string[] args)
        {
            var cases = new List<Case>();
            AddCases(cases);
            if (args.Length == 0)
                foreach (Case each in cases) Describe(each);
            else
                Run(cases[(int)Number(args[0])], Number(args[1]), Number(args[2]), Number(args[3]), Number(args[4]));
        }

        // `long.Parse` would bring in exceptions, which take long to compile.
        static long Number(string digits)
        {
            long value = 0;
            foreach (char digit in digits) value = 10 * value + (digit - '0');
            return value;
        }

        static void Describe(Case each)
        {
            string line = Text(each.Class) + Text(each.Method) + Text(each.Category) + Text(each.IsBaseline) +
                          Text(each.OperationsPerCall);
            foreach (object parameter in each.Parameters) line += Text(parameter);
            Answer(line);
        }

        static string Text(object value)
        {
            string text = value is Array array ? "Array[" + array.Length + "]" : value?.ToString() ?? "null";
            return text.Replace('\t', ' ').Replace('\n', ' ') + "\t";
        }

        static void Answer(string line) => Console.Write("\n\u0001" + line + "\n");

        static void Run(Case chosen, long calls, long batchTime, long warmTime, long samples)
        {
            chosen.SetUp();
            long start = Now();
            for (bool isWarm = false; !isWarm;)
            {
                if (Measure(chosen, calls).WholeTime < batchTime) calls *= 2;
                else isWarm = Now() - start >= warmTime;
            }
            for (; samples > 0; samples--)
            {
                var (time, bytes, wholeTime) = Measure(chosen, calls);
                Answer(calls + "\t" + time + "\t" + bytes + "\t" + wholeTime + "\t");
            }
            chosen.CleanUp();
        }

        static (long Time, long Bytes, long WholeTime) Measure(Case chosen, long calls)
        {
            long time = 0, bytes = 0, start = Now(), step = chosen.HasStepsAroundEachCall ? 1 : calls;
            for (; calls > 0; calls -= step)
            {
                chosen.BeforeCall();
                bytes -= GC.GetAllocatedBytesForCurrentThread();
                time -= Now();
                chosen.Repeat(step);
                time += Now();
                bytes += GC.GetAllocatedBytesForCurrentThread();
                chosen.AfterCall();
            }
            return (time, bytes, Now() - start);
        }

        // On Linux a tick is a nanosecond.
        static long Now() => Stopwatch.GetTimestamp();

        // A source gives the only argument of a method either bare or in an array of one.
        public static T Only<T>(object row) => row is object[] { Length: 1 } list && list[0] is T only ? only : (T)row;
    }
}

namespace BenchmarkDotNet.Engines
{
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    public sealed class Consumer
    {
        static class Latest<T> { public static T Value; }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Consume<T>(T value) => Latest<T>.Value = value;
    }

    public static class ConsumerExtensions
    {
        public static void Consume<T>(this IEnumerable<T> values, Consumer consumer)
        {
            foreach (T value in values) consumer.Consume(value);
        }
    }

    public static class DeadCodeEliminationHelper
    {
        static readonly Consumer consumer = new Consumer();

        public static void KeepAliveWithoutBoxing<T>(T value) => consumer.Consume(value);
    }
}
