#include "tests/support/traces.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count)
{
    broadscope::test::exerciseTrace({bytes, bytes + count});
    return 0;
}
