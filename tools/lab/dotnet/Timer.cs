// Times a program on .NET, for `compare --dotnet`.
//
//   ASSEMBLY RUNS SECONDS [ARG...]
//
// After a first run, it times up to RUNS more, and stops after SECONDS once it has two. Each loads the assembly anew,
// so static fields start fresh, as they do in funarg. It prints the first run's exit status and the SHA-1 of its
// output, and then the nanoseconds and the bytes of each other run, a line each.
using System.Diagnostics;
using System.Reflection;
using System.Runtime;
using System.Runtime.Loader;
using System.Security.Cryptography;
using System.Text;

TextWriter answers = Console.Out;
using var digest = SHA1.Create();
using (var hashing = new CryptoStream(Stream.Null, digest, CryptoStreamMode.Write)) answers.Write(Run(hashing).Status);
answers.WriteLine(" " + Convert.ToHexString(digest.Hash));

var spent = Stopwatch.StartNew();
for (int run = 0; run < int.Parse(args[1]) && (run < 2 || spent.Elapsed.TotalSeconds < double.Parse(args[2])); run++)
{
    var (_, time, bytes) = Run(Stream.Null);
    answers.WriteLine(time + " " + bytes);
}

(int Status, long Time, long Bytes) Run(Stream output)
{
    using var writer = new StreamWriter(output, new UTF8Encoding(false), leaveOpen: true);
    Console.SetOut(writer);
    MethodInfo main = new AssemblyLoadContext(null).LoadFromAssemblyPath(args[0]).EntryPoint;
    object[] arguments = main.GetParameters().Length == 0 ? null : new object[] { args[3..] };
    GC.Collect();

    long bytes = GC.GetTotalAllocatedBytes(precise: true);
    TimeSpan compiling = JitInfo.GetCompilationTime(currentThread: true);
    long start = Stopwatch.GetTimestamp();
    object status = main.Invoke(null, arguments);
    long time = Stopwatch.GetTimestamp() - start; // On Linux a tick is a nanosecond.
    compiling = JitInfo.GetCompilationTime(currentThread: true) - compiling;
    bytes = GC.GetTotalAllocatedBytes(precise: true) - bytes;
    return (status as int? ?? 0, Math.Max(1, time - (long)compiling.TotalNanoseconds), bytes);
}
