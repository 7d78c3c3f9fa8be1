// What test suites share: compile a program, lower it, run it and see what it did.
//
// Each step runs on a large stack, as it does in the command. A step that fails throws, which fails the test with
// the error's text.
#pragma once

#include "ir/source.h"
#include "jit/jit.h"
#include "strategies/registry.h"

#include <ostream>
#include <stdexcept>

namespace funarg::test {

/// Under the sanitizers or an emulator all is many times slower, and the largest suites do a share.
#ifdef FUNARG_FAST_BUILD
inline constexpr bool isFastBuild = true;
#else
inline constexpr bool isFastBuild = false;
#endif

void throwIfFailed(llvm::Error error);

template <class T> T unwrap(llvm::Expected<T> result) {
  throwIfFailed(result.takeError());
  return std::move(*result);
}

/// Runs `work` on a thread with the command's stack size, and passes on what it throws.
void onLargeStack(llvm::function_ref<void()> work);

/// `pattern` for each number below `count`, with that number for `#` and the next for `@`, and `separator` between.
std::string repeat(int count, llvm::StringRef pattern, llvm::StringRef separator = "");

// ---- Compiling ----

/// Compiles and verifies `file`, as C# if its name ends in `.cs`. What the verifier refuses is thrown.
llvm::Expected<ir::Module> tryCompile(const ir::SourceFile& file);
ir::Module compile(llvm::StringRef source, std::string name = "test.lam");
ir::Module compileFile(const std::string& path);

const strategies::Registry& registry();
/// The strategy of that name, or else the passes that `spec` lists with commas between. It may end in any of `+rc`,
/// `+file` and `+function`, which choose the setting.
strategies::Pipeline pipeline(llvm::StringRef spec);
/// The passes of `adaptive`, which here act on whatever a rehearsal sees even once.
inline constexpr const char* eagerlyAdaptive =
    "lift,flat,specialize,shapes:min-calls=1:calls-per-node=0,defunc-some:tree-calls=2:max-methods=2,"
    "guard-seen:min-calls=1:min-percent=0,guard,unbox,simplify,uncurry,unpack,stack-data";
/// The name of every strategy that takes a front end's IR, which is all but `none`.
std::vector<std::string> strategyNames();

ir::Module lower(ir::Module module, const strategies::Pipeline& pipeline);
inline ir::Module lower(ir::Module module, llvm::StringRef spec) { return lower(std::move(module), pipeline(spec)); }

/// `module` as `.lam` text.
std::string dump(const ir::Module& module);
/// Prints a converted module and reads it back, as `dump --emit ir | run - -s none` does.
ir::Module roundTrip(const ir::Module& module);

// ---- Running ----

struct Observation {
  std::string output;
  ir::Outcome outcome;
  ir::Profile profile; ///< From native code, only if it was instrumented.
  /// From native code only: what it took from the heap.
  uint64_t allocatedBytes = 0;

  /// The failure as `line:column: message`, or nothing.
  std::string failure() const;
};

/// Interprets with the module's own layout.
Observation interpret(const ir::Module& module, ir::Invocation invocation = {});

/// With the module's own layout, and LLVM's safepoint verifier on.
jit::Program compileNative(const ir::Module& module, unsigned optLevel, bool instrumented = false);
Observation run(jit::Program& program, jit::RunOptions options = {});
/// Compiles with instrumentation and runs once.
Observation runNative(const ir::Module& module, unsigned optLevel = 2, jit::RunOptions options = {});

} // namespace funarg::test

// GoogleTest shows values through these.
namespace funarg::ir {
std::ostream& operator<<(std::ostream& out, SourceLoc where);
std::ostream& operator<<(std::ostream& out, AllocationCount count);
std::ostream& operator<<(std::ostream& out, const Profile& profile);
} // namespace funarg::ir
