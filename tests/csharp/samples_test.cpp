// Every C# program in this folder, against what .NET does with it. See README.md.
#include "tests/support/samples.h"

namespace {

[[maybe_unused]] const int samples = funarg::test::registerSamples("tests/csharp");

} // namespace
