// `funarg explain`.
#include "tests/tools/shell.h"

namespace funarg::lab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Explain : public Shell {
protected:
  std::string explain(const std::string& source, const std::string& options, const std::string& file = "a.lam") {
    write(file, source);
    return output("funarg explain " + file + " " + options);
  }
};

TEST_F(Explain, GivesEachLambdasCostCostliestFirst) {
  const auto report = parseJson(explain(R"(fn call(f) { f() }
fn main() {
  for i in 0..3 { call(() => i); }
  for i in 0..5 { call(() => i); }
})",
                                        "-s flat --format json"));
  EXPECT_EQ(numberAt(report, "closures/objects"), 8);
  EXPECT_EQ(numberAt(report, "lines/0/line"), 4);
  EXPECT_EQ(textAt(report, "lines/0/items/0/kind"), "lambda");
  EXPECT_EQ(textAt(report, "lines/0/items/0/lives/0"), "heap");
  EXPECT_EQ(numberAt(report, "lines/0/items/0/bytes"), 5 * 24); // A header, the code and `i`.
  EXPECT_EQ(numberAt(report, "lines/1/line"), 3);
  EXPECT_EQ(numberAt(report, "lines/2/indirect_calls"), 8);
}

constexpr const char* threeCaptures = R"(fn make(outer) {
  own => {
    var count = 0;
    () => { count += outer + own; count }
  }
}
fn main() { print(make(1)(2)()); })";

TEST_F(Explain, SaysHowEachCaptureIsHeld) {
  EXPECT_THAT(explain(threeCaptures, "-s linked"),
              AllOf(HasSubstr("`count`, in a cell"), HasSubstr("`own`, copied"), HasSubstr("`outer`, through a link")));
  EXPECT_THAT(explain(threeCaptures, "-s display"), HasSubstr("`outer`, in a shared environment (line 1)"));
  EXPECT_THAT(explain("fn main() { let n = arg(0, 1); fn get() { n } print(get()); }", "-s lift"),
              AllOf(HasSubstr("local function get: no object"), HasSubstr("`n`, passed as an argument")));
}

constexpr const char* waitingServers = R"(class P {
  static TaskCompletionSource stop = new();
  static async Task Serve(int id, Task ready) {
    var buffer = new byte[100_000];
    await ready;
    int size = buffer.Length;
    await stop.Task;
    Console.WriteLine(id + size);
  }
  static void Main() { for (int i = 0; i < 20; i++) _ = Serve(i, Task.CompletedTask); }
})";

TEST_F(Explain, ShowsWhatAStateMachineHoldsAcrossEachWait) {
  EXPECT_THAT(explain(waitingServers, "", "a.cs"),
              AllOf(HasSubstr("state machine of Serve: on the heap; 20 objects"),
                    HasSubstr("across line 5, holds `id` and `buffer`, with a temporary; also `ready`, not read"),
                    HasSubstr("across line 7, holds `id` and `size`, with a temporary; also `ready` and `buffer`")));
  EXPECT_THAT(explain(waitingServers, "-s flat", "a.cs"), Not(HasSubstr("not read again")));
}

TEST_F(Explain, FollowsHiddenReferencesThroughAStateMachine) {
  EXPECT_THAT(explain(waitingServers, "", "a.cs"),
              AllOf(HasSubstr("state machine of Serve → buffer: 2.00 MB, over 20 such paths"),
                    HasSubstr("needless: state machine of Serve never uses `buffer` after line 7")));
  EXPECT_THAT(explain(waitingServers, "-s flat", "a.cs"), Not(HasSubstr("→ buffer")));
}

TEST_F(Explain, ChargesLinqsObjectsToTheUsersLineApartFromItsClosures) {
  const auto report = parseJson(explain(R"(int[] numbers = { 1, 2, 3 };
int floor = 1, sum = 0;
for (int i = 0; i < 10; i++) sum += numbers.Where(number => number > floor + i).Sum();
return sum - 8;)",
                                        "--format json", "a.cs"));
  EXPECT_EQ(numberAt(report, "lines/0/line"), 3);
  EXPECT_EQ(numberAt(report, "lines/0/data/bytes"), 10 * 48); // The size of .NET's iterator over an array.
}

TEST_F(Explain, QuotesThePasses) {
  EXPECT_THAT(explain(adders, "-s cache"), HasSubstr("not cached: captures `n`"));
  EXPECT_THAT(explain(adders, "-s defunc"), HasSubstr("lambda: unboxed"));
  EXPECT_THAT(explain("var kept = () => 0;\nfn main() { let n = arg(0, 1); kept = () => n; }", "-s stack"),
              HasSubstr("escapes through the store on line 2"));
}

TEST_F(Explain, AdvisesStaticOnlyWhereItIsAllowedAndMissing) {
  const auto advises = [&](const std::string& lambda) {
    const std::string text = explain("fn main() { let n = arg(0, 1); let f = " + lambda + "; print(f()); }", "-s flat");
    return text.find("could be `static`") != std::string::npos;
  };
  EXPECT_TRUE(advises("() => 1"));
  EXPECT_FALSE(advises("static () => 1"));
  EXPECT_FALSE(advises("() => n"));
}

TEST_F(Explain, AdvisesPassingStateOnlyForValuesThatNeverChange) {
  const std::string start = "fn call(f) { f() } fn main() { var sum = 0; for i in 0..3 { ";
  EXPECT_THAT(explain(start + "call(() => i); } }", "-s flat"), HasSubstr("pass `i` through `call` as state"));
  EXPECT_THAT(explain(start + "call(() => { sum += i; }); } }", "-s flat"), Not(HasSubstr("advice")));
}

TEST_F(Explain, NoticesAnEnvironmentMadeOnPathsThatNeverReachItsLambda) {
  const std::string program = R"(fn call(f) { f() }
    fn step(n, limit) { if n < limit { call(() => n) } else { 0 } }
    fn main() { for i in 0..10 { step(i, arg(0, 0)); } })";
  EXPECT_THAT(explain(program, "-s display -- 3"), HasSubstr("never reach a lambda (7 of 10 at least)"));
  EXPECT_THAT(explain(program, "-s display -- 10"), Not(HasSubstr("never reach")));
}

TEST_F(Explain, NoticesALoopsSharedVariableButNotItsCopy) {
  const auto loop = [&](const std::string& body) {
    return explain("let fs = array(3, () => 0); fn main() { var i = 0; while i < 3 { " + body + " i += 1; } }",
                   "-s flat");
  };
  EXPECT_THAT(loop("fs[i] = () => i;"), HasSubstr("every closure of this loop shares one `i`"));
  EXPECT_THAT(loop("let copy = i; fs[i] = () => copy;"), Not(HasSubstr("shares one")));
}

std::string hiddenReferences(const std::string& text) { return text.substr(text.find("Hidden references")); }

TEST_F(Explain, NamesAHiddenReferenceAndTheLambdaThatHoldsIt) {
  const std::string command = "funarg explain tests/samples/retention/sibling.lam -s ";
  EXPECT_THAT(hiddenReferences(output(command + "display")),
              AllOf(HasSubstr("long_lived → lambda (line 10) → environment of remember → big: 8.00 MB"),
                    HasSubstr("lambda (line 10) never uses `big`")));
  EXPECT_THAT(hiddenReferences(output(command + "flat")), Not(HasSubstr("big")));
}

TEST_F(Explain, AddsUpWhatManySmallClosuresHold) {
  const auto report = parseJson(output("funarg explain examples/hidden_reference.lam -s display --format json"));
  EXPECT_EQ(textAt(report, "hidden_references/0/path/0"), "handlers");
  EXPECT_EQ(numberAt(report, "hidden_references/0/count"), 200);
  EXPECT_EQ(numberAt(report, "hidden_references/0/bytes"), 200 * (16 + 20'000)); // A header and a length each.
  EXPECT_EQ(textAt(report, "hidden_references/0/never_used/variable"), "buffer");
}

TEST_F(Explain, CountsAChainOfClosuresOnce) {
  const auto report = parseJson(explain(R"(record Link(next: fn() -> int);
    var chain = () => 0;
    fn main() { for _ in 0..10 { let link = Link(chain); chain = () => (link.next)() + 1; } })",
                                        "-s flat --format json"));
  // Ten links of 16 bytes, the nine closures of 24 between them, and the first closure, of 16.
  EXPECT_EQ(numberAt(report, "hidden_references/0/bytes"), 10 * 16 + 9 * 24 + 16);
}

TEST_F(Explain, FollowsUnboxedClosuresInGlobalsFieldsAndElements) {
  const std::string text = explain(R"(record Box(f: fn() -> int);
    var kept = () => 0; let box = Box(() => 1); let fs = array(3, () => 2); let plain = array(9000, 0);
    fn main() {
      let n = arg(0, 0); let big = array(100_000, 1); let less = array(50_000, 1);
      kept = () => big[n] + less[n] + plain[n];
      let floats = array(20_000, 1.0); let shared = plain;
      box.f = () => int(floats[n]) + shared[n];
      for i in 0..3 { let each = array(1000, i); fs[i] = () => each[n]; }
      print(kept(), (box.f)(), fs[n]());
    })",
                                   "-s defunc");
  EXPECT_THAT(hiddenReferences(text),
              AllOf(HasSubstr("kept → lambda (line 5) → big: 800 kB\n  kept → lambda (line 5) → less: 400 kB"),
                    HasSubstr("box → Box → lambda (line 7) → floats: 160 kB"),
                    HasSubstr("fs → array → lambda (line 8) → each: 24.0 kB, over 3 such paths"),
                    Not(HasSubstr("shared"))));
}

TEST_F(Explain, NamesEveryUnboxedClosureThatCouldHoldTheData) {
  EXPECT_THAT(explain(R"(var kept = () => 0;
    fn main() {
      let a = array(1000, 1); let b = array(1000, 2);
      if arg(0, 0) == 0 { kept = () => a[0]; }
      else { kept = () => b[0]; }
    })",
                      "-s defunc"),
              HasSubstr("kept → lambda (line 4) or lambda (line 5) → a or b: 8.02 kB"));
}

TEST_F(Explain, BlamesTheClosureWhoseLinkHoldsTheData) {
  EXPECT_THAT(output("funarg explain tests/samples/retention/nested.lam -s linked"),
              HasSubstr("lambda (line 7) never uses `big`"));
}

TEST_F(Explain, DoesNotBlameALambdaForWhatItUses) {
  EXPECT_THAT(hiddenReferences(output("funarg explain tests/samples/retention/hidden_reference.lam -s display")),
              AllOf(HasSubstr("→ big: 8.00 MB"), Not(HasSubstr("never uses"))));
}

TEST_F(Explain, ShowsDisplayClassesInCSharpsWords) {
  const std::string text = explain(R"(class Program {
  static System.Func<long> kept;
  static long One() => 1;
  static void Run(int count, bool flag) {
    kept = () => flag ? count : 0;
    { long inner = One(); kept = () => inner + count; }
    kept = One;
  }
  static void Main() => Run(1, true);
})",
                                   "-s roslyn", "a.cs");
  EXPECT_THAT(text, AllOf(HasSubstr("display class of Run"), HasSubstr("24 B each"), HasSubstr("4 B  count: int"),
                          HasSubstr("1 B  flag: bool"), HasSubstr("32 B each"),
                          HasSubstr("8 B  parent: display class (line 4)"), HasSubstr("method group One")));
  EXPECT_THAT(text, Not(HasSubstr("environment")));
}

TEST_F(Explain, ListsALocalFunctionOnlyIfItCapturesOrBecomesADelegate) {
  const std::string text = explain(R"(System.Console.WriteLine(Total([1, 2]));
    static int Total(int[] values) {
      int sum = 0;
      System.Array.ForEach(values, Add);
      System.Array.ForEach(values, value => System.Console.WriteLine(values.Length));
      return sum;
      void Add(int value) => sum += value;
    })",
                                   "-s roslyn", "a.cs");
  EXPECT_THAT(text,
              AllOf(HasSubstr("display class of Total:"), HasSubstr("delegate of local function Add: on the heap"),
                    HasSubstr("captures `sum`, in a shared display class"), Not(HasSubstr("local function Total"))));
}

TEST_F(Explain, DoesNotTakeAChainOfDelegatesForTheLambdaThatWasAddedToIt) {
  const std::string text = explain(R"(class P {
      static System.Action chain;
      static void Main(string[] args) { for (int i = 0; i < 2; i++) chain += () => System.GC.KeepAlive(args); }
    })",
                                   "-s flat", "a.cs");
  EXPECT_THAT(hiddenReferences(text), AllOf(HasSubstr("chain → lambda (line 3) → args"), Not(HasSubstr("never uses"))));
}

TEST_F(Explain, DoesNotAdviseChangingTheLibrary) {
  EXPECT_THAT(output("funarg explain examples/csharp/early_return.cs -s roslyn"), Not(HasSubstr("as state")));
}

TEST_F(Explain, ExplainsAProgramThatFailsAndThenSaysSo) {
  write("a.lam", "fn main() { let n = arg(0, 0); let f = () => 1 / n; print(f()); }");
  const Answer answer = sh("funarg explain a.lam -s flat");
  EXPECT_EQ(answer.status, 3);
  EXPECT_THAT(answer.out, HasSubstr("lambda: on the heap; 1 object"));
  EXPECT_THAT(answer.err, HasSubstr("division by zero"));
}

TEST_F(Explain, KeepsSourceTextAsText) {
  const std::string source = "fn main() { let f = () => \"é\\\"\"; print(f()); } // \x1b[31m";
  EXPECT_EQ(textAt(parseJson(explain(source, "-s flat --format json")), "lines/0/text"), source);
  EXPECT_THAT(explain(source, "-s flat"), Not(HasSubstr("\x1b")));
}

TEST_F(Explain, TellsTwoVariablesOfOneNameApart) {
  EXPECT_THAT(output("funarg explain -s display tests/tools/reports/shadowed_name.lam"),
              HasSubstr("needless: lambda (line 8) never uses `buffer`"));
}

TEST_F(Explain, ChargesTheLibrarysWorkToEachLineThatCallsIt) {
  // A list of capacity n holds an array of 24 + 4n bytes, and is 32 itself.
  constexpr int lines = 300;
  std::string source;
  for (int line = 1; line <= lines; ++line)
    source += "GC.KeepAlive(new List<int>(" + std::to_string(2 * line) + "));\n";
  write("a.cs", source);
  const auto report = parseJson(output("funarg explain a.cs --format json"));
  for (int line = 1; line <= lines; ++line) {
    const std::string entry = "lines/" + std::to_string(lines - line);
    ASSERT_EQ(numberAt(report, entry + "/line"), line);
    EXPECT_EQ(numberAt(report, entry + "/data/bytes"), 32 + 24 + 8 * line);
  }
}

} // namespace
} // namespace funarg::lab
