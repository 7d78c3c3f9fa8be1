// Errors as JSON, for editors and scripts.
#pragma once

#include <llvm/Support/Error.h>

namespace funarg::lab {

/// `errors` holds `CommandError`s, or none. Gives their number.
size_t writeErrorsAsJson(llvm::raw_ostream& out, llvm::Error errors);

} // namespace funarg::lab
