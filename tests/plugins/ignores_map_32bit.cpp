// Preloaded, this stands for a system that takes `MAP_32BIT` and does nothing about it.
#include <dlfcn.h>
#include <sys/mman.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" void* mmap(void* hint, size_t bytes, int protection, int flags, int file, off_t offset) noexcept {
  static auto* const real = reinterpret_cast<decltype(&mmap)>(dlsym(RTLD_NEXT, "mmap"));
  return real(hint, bytes, protection, flags & ~MAP_32BIT, file, offset);
}
