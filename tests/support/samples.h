// Makes tests of sample programs, from what each says about itself.
//
//   NAME.out                                    every strategy prints this
//   NAME.cs10.out                               ...but `roslyn10` prints this
//   // strategies: roslyn best                  only these are tried
//   // flags: --max-stack 1M                    limits for the run
//   // objects: flat=1000 cache<=1              heap objects of the kinds closure, environment and cell together
//   // prints: flat=true,false display=true     one strategy's output, with a comma for a line break
//   // expect: exit 3 line 4 mentions index     the program is refused (exit 1, the default) or fails as it runs;
//   // expect: CS8820 line 9                    without `mentions`, the message contains the first word
//
// A `.cs` file in a folder named `bytes` or `retention` prints what .NET allocates or retains, so its `.out` holds
// under `roslyn` and `roslyn10` only.
#pragma once

#include "ir/execution.h"
#include "ir/source.h"

namespace funarg::test {

/// Registers a test for each `.lam` or `.cs` file at or below `folder`, which is named from the
/// project's top folder. Returns their number, so that a suite can be one line: `const int n = registerSamples(...)`.
int registerSamples(const std::string& folder);

/// The limits that a `// flags:` line in `file` asks for.
ir::Invocation invocationFor(const ir::SourceFile& file);

} // namespace funarg::test
