// The charts of the HTML report. Their colours and sizes are in report.css.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// Bars for time, closure bytes and peak live bytes.
void writeBarCharts(llvm::raw_ostream& out, const Comparison& comparison);
/// Curves of time and of peak live bytes against the swept value.
void writeSweepCharts(llvm::raw_ostream& out, llvm::ArrayRef<Comparison> sweep);

} // namespace funarg::lab
