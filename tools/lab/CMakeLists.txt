find_package(pugixml REQUIRED CONFIG)

funarg_add_library(funarg_lab)
target_link_libraries(funarg_lab PUBLIC funarg_frontend funarg_strategies funarg_jit funarg_ir)
# Each shared library adds to the time to start.
target_link_libraries(funarg_lab PRIVATE $<IF:$<TARGET_EXISTS:pugixml::static>,pugixml::static,pugixml::pugixml>)
target_compile_definitions(funarg_lab PRIVATE FUNARG_VERSION="${PROJECT_VERSION}")

file(READ report/report.css report_style)
file(READ report/report.js report_script)
configure_file(report/assets.h.in report/assets.h @ONLY)
file(READ dotnet/Timer.cs timer_text)
configure_file(dotnet/timer_text.h.in dotnet/timer_text.h @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/report.css report/report.js dotnet/Timer.cs)
target_include_directories(funarg_lab PRIVATE ${PROJECT_BINARY_DIR})
