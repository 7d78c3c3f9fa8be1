// Address space taken from the operating system.
#pragma once

#include "jit/runtime/abi.h"

#include <utility>

namespace funarg::jit::runtime {

inline constexpr uint64_t pageBytes = 4096;

/// Zeroed, writable memory that costs nothing until it is touched. Tests false if it could not be had.
class Mapping {
public:
  enum class Where : uint8_t {
    Anywhere,
    Low, ///< In the first 2 GB, where an instruction can name an address in 32 bits.
  };

  explicit Mapping(uint64_t bytes, Where where = Where::Anywhere);
  Mapping(Mapping&& other) noexcept : start_(std::exchange(other.start_, 0)), bytes_(other.bytes_) {}
  Mapping& operator=(Mapping&&) = delete;
  ~Mapping();

  explicit operator bool() const { return start_ != 0; }
  Address start() const { return start_; }

private:
  Address start_ = 0;
  uint64_t bytes_;
};

struct Range {
  Address start = 0;
  Address end = 0;

  uint64_t bytes() const { return end - start; }
  bool contains(Address address) const { return address - start < end - start; }
};

} // namespace funarg::jit::runtime
