// A plugin of another version, whose entry point must not be called.
#include <cstdint>
#include <cstdlib>

extern "C" const uint32_t funargPluginVersion = 999;
extern "C" void funargDescribePlugin() { std::abort(); }
