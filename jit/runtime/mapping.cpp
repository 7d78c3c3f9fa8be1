#include "jit/runtime/mapping.h"

#include <sys/mman.h>

namespace funarg::jit::runtime {

llvm::Expected<Mapping> Mapping::reserve(uint64_t bytes, Where where) {
  const bool isLow = where == Where::Low;
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* memory =
      isLow ? target::mapLow(bytes, flags) : mmap(&at(2 * lowMemoryEnd), bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) return llvm::createStringError("the system has no more address space for this process");
  Mapping mapping(reinterpret_cast<Address>(memory), bytes);
  // Some emulators and sandboxes ignore the request, and code that was linked there would use cut-off addresses.
  if (isLow ? mapping.start() + bytes > lowMemoryEnd : mapping.start() < lowMemoryEnd)
    return llvm::createStringError(llvm::Twine("compiled code needs memory ") + (isLow ? "below" : "above") +
                                   " the first 2 GB of addresses, and this system put it elsewhere");
  return mapping;
}

Mapping::~Mapping() {
  if (start_) munmap(&at(start_), bytes_);
}

} // namespace funarg::jit::runtime
