// `funarg explain`.
#include "tools/funarg/commands.h"
#include "tools/funarg/errors.h"

namespace funarg::tools {

llvm::Error explain(const Options&) { return fail(ExitStatus::Usage, "`explain` is not implemented yet"); }

} // namespace funarg::tools
