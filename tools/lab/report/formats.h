// The forms that a report can take. Each has a file of its name.
#pragma once

#include "tools/lab/report/outline.h"

namespace funarg::lab {

void writeTerminal(llvm::raw_ostream& out, const Outline& outline);
void writeMarkdown(llvm::raw_ostream& out, const Outline& outline);
void writeHtml(llvm::raw_ostream& out, const Outline& outline, const Machine& machine);
void writeJson(llvm::raw_ostream& out, const Report& report);
void writeCsv(llvm::raw_ostream& out, const Report& report);
void writeHtml(llvm::raw_ostream& out, const Report& report);

} // namespace funarg::lab
