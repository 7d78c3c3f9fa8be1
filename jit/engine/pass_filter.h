// Keeps single passes of LLVM's pipelines away from code that they would break or take too long on.
#pragma once

#include <llvm/ADT/Any.h>
#include <llvm/ADT/StringRef.h>

namespace funarg::jit::engine {

/// `unit` is what the pass would run on, as LLVM's instrumentation gives it.
bool mayRun(llvm::StringRef pass, const llvm::Any& unit);

} // namespace funarg::jit::engine
