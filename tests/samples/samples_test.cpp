// Runs the programs below this folder under every strategy. tests/support/samples.h says how to write one.
#include "tests/support/samples.h"

namespace {

[[maybe_unused]] const int sampleCount = funarg::test::registerSamples("tests/samples");

} // namespace
