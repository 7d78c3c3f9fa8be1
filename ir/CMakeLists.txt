find_package(ICU REQUIRED COMPONENTS i18n uc)

funarg_add_library(funarg_ir)
funarg_link_llvm(funarg_ir PUBLIC Support)
target_link_libraries(funarg_ir PRIVATE ICU::i18n ICU::uc)
