#include "jit/runtime/allocator.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <mimalloc.h>

namespace funarg::jit::runtime {
namespace {

constexpr uint64_t refillBytes = 4096;

/// Debian's library replaces `malloc` in any program that links it, so it is loaded where only we see it.
struct Mimalloc {
  void* library = dlopen(FUNARG_MIMALLOC, RTLD_NOW | RTLD_LOCAL);

  template <class Function> Function* find(const char* symbol) const {
    return library ? reinterpret_cast<Function*>(dlsym(library, symbol)) : nullptr;
  }
  decltype(&mi_heap_new) newHeap = find<decltype(mi_heap_new)>("mi_heap_new");
  decltype(&mi_heap_destroy) destroyHeap = find<decltype(mi_heap_destroy)>("mi_heap_destroy");
  decltype(&mi_heap_malloc) malloc = find<decltype(mi_heap_malloc)>("mi_heap_malloc");
  decltype(&mi_heap_zalloc) zalloc = find<decltype(mi_heap_zalloc)>("mi_heap_zalloc");
  decltype(&mi_free) free = find<decltype(mi_free)>("mi_free");
  decltype(&mi_option_set) setOption = find<decltype(mi_option_set)>("mi_option_set");
};

const Mimalloc& mimalloc() {
  static const Mimalloc functions;
  return functions;
}

} // namespace

llvm::Error Allocator::load() {
  if (!mimalloc().library)
    return llvm::createStringError("reference counting needs mimalloc, and " FUNARG_MIMALLOC " is not installed");
  // Pages stay warm from run to run, as the collector's do.
#if MI_MALLOC_VERSION >= 212
  mimalloc().setOption(mi_option_purge_delay, -1);
#else
  mimalloc().setOption(mi_option_allow_decommit, 0);
#endif
  return llvm::Error::success();
}

Allocator::Allocator(uint64_t maxBytes) : heap_(mimalloc().newHeap()), maxBytes_(maxBytes) { state_.freeLists = {}; }
Allocator::~Allocator() { mimalloc().destroyHeap(heap_); }

Address Allocator::take(uint64_t bytes, bool isZeroed) {
  if (!heap_ || bytes > maxBytes_ - takenBytes_) return 0;
  void* const block = (isZeroed ? mimalloc().zalloc : mimalloc().malloc)(heap_, bytes);
  if (block) takenBytes_ += bytes;
  return reinterpret_cast<Address>(block);
}

void Allocator::refill(uint64_t bytes) {
  const uint64_t wanted = std::clamp(takenBytes_, bytes, refillBytes); // A brief run pays for few blocks.
  Address* end = &listFor(bytes);
  for (uint64_t listed = 0; listed < wanted && (*end = take(bytes, false)) != 0; listed += bytes) end = &at(*end);
  *end = 0;
}

Address Allocator::allocate(uint64_t bytes, bool isZeroed) {
  const bool isListed = bytes <= counted::maxListedBytes;
  if (!(isListed && listFor(bytes)) && bytes > maxBytes_ - takenBytes_) trim();
  if (!isListed) return take(bytes, isZeroed);
  if (!listFor(bytes)) refill(bytes);
  const Address block = listFor(bytes);
  if (!block) return 0;
  listFor(bytes) = at(block);
  if (isZeroed) std::memset(&at(block), 0, bytes);
  return block;
}

void Allocator::free(Address block, uint64_t bytes) {
  if (bytes <= counted::maxListedBytes) return void(at(block) = std::exchange(listFor(bytes), block));
  takenBytes_ -= bytes;
  mimalloc().free(&at(block));
}

uint64_t Allocator::trim() {
  for (uint64_t bytes = wordBytes; bytes <= counted::maxListedBytes; bytes += wordBytes)
    for (Address& list = listFor(bytes); list; takenBytes_ -= bytes)
      mimalloc().free(&at(std::exchange(list, at(list))));
  return takenBytes_;
}

} // namespace funarg::jit::runtime
