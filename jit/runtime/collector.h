// The two collections. Each takes the end of the old objects and gives their new end.
#pragma once

#include "jit/runtime/large_objects.h"
#include "jit/runtime/roots.h"
#include "jit/runtime/weak_handles.h"

namespace funarg::jit::runtime {

/// The minor collection: copies all that is live in the nursery to the end of the old objects. It treats a weak handle
/// as a root.
Address evacuateNursery(const Roots& roots, WeakHandles& weak, Address oldEnd);

/// The major collection, for an empty nursery: slides the live old objects together, and frees dead large ones.
Address compactOldObjects(const Roots& roots, WeakHandles& weak, Address oldEnd, LargeObjects& large);

} // namespace funarg::jit::runtime
