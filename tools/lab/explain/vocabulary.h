// Each source language's own words.
#pragma once

#include "ir/source.h"
#include "tools/lab/options.h"

namespace funarg::lab {

/// "closure" or "delegate", "environment" or "display class", "cell", and "data".
std::string wordFor(Language language, ir::ObjectKind kind);
std::string spellType(Language language, const ir::TypeTable& types, ir::TypeId type);
/// "lambda (line 10)"
std::string atLine(const std::string& title, const ir::Sources& sources, ir::SourceLoc where);

} // namespace funarg::lab
