// Identity hashes. Objects move, so each is given a serial number when it is first asked, and keeps that in its header.
#pragma once

#include "ir/builtins.h"
#include "jit/runtime/abi.h"

#include <vector>

namespace funarg::jit::runtime {

class Identities {
public:
  /// The number takes the place of the object's site, which `keepsSites` then remembers here.
  explicit Identities(bool keepsSites) : keepsSites_(keepsSites) {}

  /// `object` is on the heap or the stack.
  int32_t hashOf(Address object) {
    uint64_t& word = at(object);
    if (!(word & header::numbered)) {
      const uint64_t serial = count_++ % ir::identityCount;
      if (keepsSites_) {
        sites_.resize(std::max(sites_.size(), serial + 1));
        sites_[serial] = header::label(word);
      }
      word = header::shape(word) | serial << header::labelShift | header::numbered;
    }
    return ir::identityHash(header::label(word));
  }

  uint32_t siteOf(Address object) const {
    const uint64_t word = at(object);
    return word & header::numbered ? sites_[header::label(word)] : header::label(word);
  }

private:
  bool keepsSites_;
  uint64_t count_ = 0;
  std::vector<uint32_t> sites_;
};

} // namespace funarg::jit::runtime
