// The parts that the JSON of `compare`, `bench` and `diff` has in common.
#pragma once

#include "tools/lab/measure/results.h"

#include <llvm/Support/JSON.h>

namespace funarg::lab {

void writeSchemaAndMachine(llvm::json::OStream& json, const Machine& machine);
/// Writes `time_ns`.
void writeTime(llvm::json::OStream& json, Estimate time, llvm::ArrayRef<double> samples, int decimals = 0);
/// Writes `ratio`, if there is one.
void writeReferenceCounts(llvm::json::OStream& json, const ir::ReferenceCounts& counts);
void writeRatio(llvm::json::OStream& json, const std::optional<Estimate>& ratio);

} // namespace funarg::lab
