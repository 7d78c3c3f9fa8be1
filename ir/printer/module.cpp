#include "ir/printer.h"

#include <llvm/Support/ErrorHandling.h>

namespace funarg::ir {

std::string print(const Module&) { llvm::report_fatal_error("printing a module is not implemented yet"); }

} // namespace funarg::ir
