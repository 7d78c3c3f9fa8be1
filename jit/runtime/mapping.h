// Address space taken from the operating system.
#pragma once

#include "jit/runtime/abi.h"
#include "jit/target/target.h"

#include <llvm/Support/Error.h>

#include <utility>

namespace funarg::jit::runtime {

using target::pageBytes;
/// Code, globals and static objects lie below this.
inline constexpr Address lowMemoryEnd = Address{1} << 31;

/// Zeroed, writable memory that costs nothing until it is touched.
class Mapping {
public:
  enum class Where : uint8_t {
    Low,  ///< In the first 2 GB, where the shortest instructions can name an address.
    High, ///< Above those, so that an address tells a heap object from a static one.
  };

  static llvm::Expected<Mapping> reserve(uint64_t bytes, Where where);
  Mapping(Mapping&& other) noexcept : start_(std::exchange(other.start_, 0)), bytes_(other.bytes_) {}
  Mapping& operator=(Mapping&&) = delete;
  ~Mapping();

  Address start() const { return start_; }

private:
  Mapping(Address start, uint64_t bytes) : start_(start), bytes_(bytes) {}

  Address start_;
  uint64_t bytes_;
};

struct Range {
  Address start = 0;
  Address end = 0;

  uint64_t bytes() const { return end - start; }
  bool contains(Address address) const { return address - start < end - start; }
};

} // namespace funarg::jit::runtime
