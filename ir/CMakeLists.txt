funarg_add_library(funarg_ir)
funarg_link_llvm(funarg_ir PUBLIC Support)
