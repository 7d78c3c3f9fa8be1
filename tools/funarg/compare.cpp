// `funarg compare`.
#include "tools/funarg/commands.h"
#include "tools/funarg/errors.h"

namespace funarg::tools {

llvm::Error compare(const Options&) { return fail(ExitStatus::Usage, "`compare` is not implemented yet"); }

} // namespace funarg::tools
