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
    {"expression trees are", "Expression LambdaExpression Queryable IQueryable"},
    {"threads are", "Thread ThreadPool ThreadStart Parallel ParallelQuery Timer Mutex ThreadLocal"},
    {"reflection is", "FieldInfo PropertyInfo BindingFlags Activator Assembly"},
    {"files and networks are", "File Directory FileStream StreamReader StreamWriter Socket HttpClient"},

    {"dynamic typing is", "dynamic"},
    {"integers of a pointer's size are", "nint nuint IntPtr UIntPtr"},
};

constexpr Feature memberFeatures[] = {
    {"expression trees are", "AsQueryable"},
    {"reflection is", "DynamicInvoke CreateDelegate GetMethod GetMethods GetField GetFields GetProperty "
                      "GetProperties GetNestedTypes"},
    {"threads are", "AsParallel BeginInvoke EndInvoke"},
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
