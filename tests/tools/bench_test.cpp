// `funarg bench`, and `--dotnet`.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class Bench : public Shell {
protected:
  /// Each benchmark's name and bytes.
  std::vector<std::pair<std::string, double>> bytesOf(const std::string& arguments) {
    report = parseJson(output("funarg bench --runs 2 --format json " + arguments));
    std::vector<std::pair<std::string, double>> bytes;
    for (const auto& each : *at(report, "benchmarks").getAsArray())
      bytes.emplace_back(textAt(each, "name"), numberAt(each, "bytes_per_op"));
    return bytes;
  }

  llvm::json::Value report = nullptr;
};

constexpr const char* closures = "tests/tools/reports/closure_benchmarks.cs";

TEST_F(Bench, RehearsesEachBenchmarkForAdaptive) {
  EXPECT_THAT(bytesOf(std::string("-s roslyn,adaptive --filter Capturing ") + closures),
              ElementsAre(Pair("Capturing", 88), Pair("Capturing", testing::Lt(88))));
}

TEST_F(Bench, GivesDotnetsBytesForEachOperation) {
  EXPECT_THAT(bytesOf(closures),
              ElementsAre(Pair("Capturing", 88), Pair("StaticWithState", 0), Pair("LocalFunction", 0)));
  EXPECT_EQ(textAt(report, "benchmarks/0/parameters/N"), "16");
  EXPECT_EQ(numberAt(report, "benchmarks/0/ratio/median"), 1);
  EXPECT_EQ(at(report, "benchmarks/2/time_ns/samples").getAsArray()->size(), 2U);
  EXPECT_THAT(bytesOf(closures + std::string(" -s roslyn,best --filter 'Capt*'")),
              ElementsAre(Pair("Capturing", 88), Pair("Capturing", 0)));
}

TEST_F(Bench, RunsAProjectAsBenchmarkDotNetWould) {
  output("mkdir app");
  write("app/app.csproj", R"(<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
    <PackageReference Include="BenchmarkDotNet" Version="0.15.0" /></ItemGroup></Project>)");
  write("app/Program.cs",
        "using BenchmarkDotNet.Running;\nBenchmarkSwitcher.FromAssembly(typeof(Program).Assembly).Run(args);");
  write("app/Lists.cs", R"cs(using BenchmarkDotNet.Attributes;
    using BenchmarkDotNet.Configs;
    using BenchmarkDotNet.Engines;
    namespace Shop;
    public abstract class Basics {
      protected int length;
      [GlobalSetup] public void Fill() => length = 10;
      [Benchmark] public int[] Inherited() => new int[length];
    }
    [MemoryDiagnoser, Config(typeof(Quick))]
    public class Lists : Basics {
      class Quick : ManualConfig { public Quick() => AddJob(Job.Dry); }
      const int Few = 2;
      readonly Consumer consumer = new();
      Stack<int> stack;
      [Benchmark, Arguments(Few)] [Arguments(4)] public long[] Given(int n) => new long[n];
      public static IEnumerable<object[]> Rows() => [[new[] { 1, 2 }, 3L]];
      [Benchmark, ArgumentsSource(nameof(Rows))] public long[] Sourced(int[] all, long more) => new long[all.Length + more];
      [Benchmark] public async Task<int> Waits() { await Task.Yield(); Console.Write("noise"); return 1; }
      [Benchmark(OperationsPerInvoke = 4)] public void Four() { for (int i = 0; i < 4; i++) consumer.Consume(new object()); }
      [IterationSetup(Target = nameof(Pop))] public void Refill() => stack = new([1]);
      [Benchmark] public int Pop() => stack.Pop();
    })cs");
  EXPECT_THAT(bytesOf("app/app.csproj"),
              ElementsAre(Pair("Inherited", 24 + 40), Pair("Given", 24 + 16), Pair("Given", 24 + 32),
                          Pair("Sourced", 24 + 40), Pair("Waits", testing::Ge(96)), Pair("Four", 24), Pair("Pop", 0)));
}

TEST_F(Bench, TakesEachCombinationOfParameters) {
  write("a.cs", R"(public enum Width { Narrow = 1, Wide = 2 }
    public class A {
      [ParamsSource(nameof(Sizes))] public int Size;
      [ParamsAllValues] public Width Width { get; init; }
      public int[] Sizes => [1, 3];
      [Benchmark] public long[] Make() => new long[Size * (int)Width];
      static void Main() => BenchmarkRunner.Run<A>();
    })");
  EXPECT_THAT(bytesOf("a.cs"), ElementsAre(Pair("Make", 32), Pair("Make", 40), Pair("Make", 48), Pair("Make", 72)));
  EXPECT_EQ(textAt(report, "benchmarks/1/parameters/Width"), "Wide");
}

TEST_F(Bench, ReallyMakesCallsWhoseResultsAreUnused) {
  write("a.cs", R"(public class A {
      int calls, batches;
      [IterationSetup] public void Count() => batches++;
      [Benchmark] public int Step() => ++calls;
      [GlobalCleanup] public void Check() => throw new Exception(calls == batches && calls > 1 ? "all made" : "lost");
    })");
  expectFailure("funarg bench a.cs -s best", 3, "all made");
}

TEST_F(Bench, AFailureLeavesTheOthersMeasured) {
  write("a.cs", "public class A {\n[Benchmark] public int Fine() => 1;\nint zero;\n[Benchmark] public int Broken() => "
                "1 / zero;\n}");
  const Answer answer = sh("funarg bench a.cs --runs 1 --format csv");
  EXPECT_EQ(answer.status, 3);
  EXPECT_THAT(answer.out, AllOf(HasSubstr("A,Fine,,roslyn,ok,0.000,"), HasSubstr("A,Broken,,roslyn,failed,,")));
  EXPECT_THAT(answer.err, HasSubstr("a.cs:4:"));
}

TEST_F(Bench, RefusesWhatItCannotMeasure) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"public int A() => 1;", "no class with a `[Benchmark]`"},
      {"[Benchmark] public int A(int n) => n;", "a.cs:2:24: error: a benchmark with parameters needs"},
      {"[Benchmark, Arguments(1, 2)] public int A(int n) => n;", "do not match"},
      {"[Benchmark, ArgumentsSource(nameof(Lost))] public int A(int n) => n;", "no member"},
      {"[Benchmark] public IEnumerable<int> A() => [];", "left undone"},
      {"[Benchmark] public async void A() { }", "must give a task"},
      {"[Benchmark] public int A() => missing;", "a.cs:2:31: error"}};
  for (const auto& [member, message] : mistakes) {
    write("a.cs", "public class B {\n" + std::string(member) + "\n}");
    expectFailure("funarg bench a.cs", 1, message);
  }
  expectFailure("funarg bench --filter Nothing " + std::string(closures), 2, "fits no benchmark");
}

TEST_F(Bench, SaysOnceWhoseTheFiguresAre) {
  for (const std::string& command :
       {"bench --runs 1 " + std::string(closures),
        std::string("compare --runs 1 -s roslyn examples/csharp/counter.cs examples/csharp/events.cs")})
    EXPECT_EQ(llvm::StringRef(output("funarg " + command)).count("the bytes are .NET's. The times are not"), 1U)
        << command;
}

TEST_F(Bench, GoesOnWithoutDotnet) {
  const Answer answer = sh("DOTNET_ROOT=$PWD funarg bench --runs 1 --dotnet " + std::string(closures));
  EXPECT_EQ(answer.status, 0);
  EXPECT_THAT(answer.err, HasSubstr("no .NET SDK"));
}

class Dotnet : public Bench {
protected:
  void SetUp() override {
    if (sh("test -n \"$DOTNET_ROOT\" || command -v dotnet").status != 0)
      GTEST_SKIP() << "install .NET to test --dotnet";
  }
};

TEST_F(Dotnet, AddsRowsToBench) {
  write("a.cs", "public class A { int n = 3; [Benchmark] public Func<int> Make() { int m = n; return () => m; } }");
  EXPECT_THAT(bytesOf("a.cs --dotnet"), ElementsAre(Pair("Make", 88), Pair("Make", 88)));
  EXPECT_EQ(textAt(report, "benchmarks/1/strategy"), "dotnet");
}

TEST_F(Dotnet, AddsARowToCompareThatStartsFreshEachTime) {
  write("a.cs", R"(class P {
    static byte[] made;
    static void Main(string[] args) { Console.WriteLine("é " + (made ??= new byte[1_000_000]).Length + args[0]); } })");
  report = parseJson(output("funarg compare a.cs -s roslyn --runs 2 --dotnet --format json -- x"));
  EXPECT_EQ(textAt(report, "programs/0/results/1/strategy"), "dotnet");
  EXPECT_EQ(textAt(report, "programs/0/results/1/output"), "same");
  EXPECT_NEAR(numberAt(report, "programs/0/results/1/allocated_bytes"), 1'000'000, 10'000);
}

} // namespace
} // namespace funarg::lab
