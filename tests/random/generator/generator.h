// Random `.lam` programs that are well-typed, end soon, and are rich in closures.
#pragma once

#include <cstdint>
#include <string>

namespace funarg::test {

/// One seed always gives one program. It may start with a `// flags:` line, as a sample does.
/// An odd seed gives a lowered program, which also has classes, addresses, exceptions and every type of number.
std::string generateProgram(uint64_t seed);

} // namespace funarg::test
