#include "jit/runtime/mapping.h"

#include <sys/mman.h>

namespace funarg::jit::runtime {

Mapping::Mapping(uint64_t bytes, Where where) : bytes_(bytes) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (where == Where::Low ? MAP_32BIT : 0);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory != MAP_FAILED) start_ = reinterpret_cast<Address>(memory);
}

Mapping::~Mapping() {
  if (start_) munmap(&at(start_), bytes_);
}

} // namespace funarg::jit::runtime
