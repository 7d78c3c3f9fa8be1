funarg_add_library(funarg_frontend)
target_link_libraries(funarg_frontend PUBLIC funarg_ir)
include(csharp/library/embed.cmake)
