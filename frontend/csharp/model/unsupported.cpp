// The tables of well-known names that lie outside the subset.
#include "frontend/csharp/model/unsupported.h"

#include "frontend/csharp/model/dotnet_api.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

struct Feature {
  const char* subject;
  const char* names; ///< Separated by spaces.
};

constexpr Feature typeFeatures[] = {
    {"interfaces are",
     "IEnumerable IEnumerator ICollection IList IDictionary ISet IReadOnlyList IReadOnlyCollection "
     "IReadOnlyDictionary IComparable IComparer IEquatable IEqualityComparer IDisposable ICloneable IFormattable "
     "IObservable IObserver IProgress INotifyPropertyChanged IAsyncResult IServiceProvider"},
    {"LINQ is", "Enumerable Queryable IQueryable IGrouping IOrderedEnumerable"},
    {"expression trees are", "Expression"},
    {"async code and tasks are", "Task ValueTask TaskCompletionSource CancellationToken CancellationTokenSource"},
    {"threads are", "Thread ThreadPool ThreadStart Parallel Timer Monitor Mutex SemaphoreSlim ThreadLocal "
                    "ConcurrentDictionary ConcurrentQueue ConcurrentBag"},
    {"structs are", "Span ReadOnlySpan Memory ReadOnlyMemory DateTime TimeSpan Guid BigInteger Index Range"},
    {"reflection is", "MethodInfo FieldInfo PropertyInfo BindingFlags Activator Assembly Enum"},
    {"weak references are", "WeakReference ConditionalWeakTable GCHandle"},
    {"`funarg compare` does the timing, so clocks are", "Stopwatch"},
    {"dynamic typing is", "dynamic"},
    {"numbers other than byte, int, long and double are",
     "float decimal short ushort uint ulong sbyte nint nuint Single Decimal Int16 UInt16 UInt32 UInt64 SByte IntPtr "
     "MathF"},
};

constexpr Feature memberFeatures[] = {
    {"LINQ is",
     "Aggregate All Any Append AsEnumerable AsParallel Average Cast Chunk Concat Contains Count DefaultIfEmpty "
     "Distinct DistinctBy ElementAt Except First FirstOrDefault GroupBy Intersect Last LastOrDefault Max MaxBy Min "
     "MinBy OfType Order OrderBy OrderByDescending OrderDescending Prepend Reverse Select SelectMany SequenceEqual "
     "Single SingleOrDefault Skip SkipWhile Sum Take TakeWhile ThenBy ToArray ToDictionary ToHashSet ToList ToLookup "
     "Union Where Zip"},
    {"iterators and enumerators are", "GetEnumerator"},
    {"reflection is", "Method Target DynamicInvoke CreateDelegate GetMethod GetMethods GetField GetFields GetProperty "
                      "GetProperties GetNestedTypes"},
    {"async code and tasks are", "BeginInvoke EndInvoke"},
};

bool lists(llvm::StringRef names, llvm::StringRef name) { return llvm::is_contained(llvm::split(names, ' '), name); }

void refuseListed(llvm::ArrayRef<Feature> features, const std::string& name, SourceLoc where) {
  for (const Feature& feature : features)
    if (lists(feature.names, name)) unsupported(where, quote(name) + " cannot be used: " + feature.subject);
}

} // namespace

void refuseKnownType(const std::string& name, size_t arity, SourceLoc where) {
  refuseListed(typeFeatures, name, where);
  if (isDotnetType(name, arity)) unsupported(where, ".NET's " + quote(name) + " is");
}

void refuseKnownMember(const std::string& name, SourceLoc where) {
  refuseListed(memberFeatures, name, where);
  if (isDotnetExtensionMethod(name)) unsupported(where, "this use of .NET's extension method " + quote(name) + " is");
}

} // namespace funarg::frontend::csharp
