// Runs and refuses programs that are written as lowered `.lam`.
#pragma once

#include "tests/support/support.h"

#include <gtest/gtest.h>

namespace funarg::test {

/// The header is on the first line, so the lines of `code` keep their numbers.
inline ir::Module compileLowered(const std::string& code) { return compile("@format 1; " + code); }

/// What `code` prints, and then `line: message` if it fails. Its dump must read back and print the same.
inline std::string runLowered(const std::string& code, const ir::Invocation& invocation = {}) {
  const ir::Module module = compileLowered(code);
  const Observation seen = interpret(module, invocation);
  EXPECT_EQ(interpret(compile(dump(module)), invocation).output, seen.output) << dump(module);
  const std::optional<ir::Failure>& failure = seen.outcome.failure;
  return seen.output + (failure ? std::to_string(failure->where.line) + ": " + failure->message : "");
}

} // namespace funarg::test
