#include "core/history/frame_packing.h"

#include "core/history/frame_fields.h"

#include <stdexcept>
#include <zstd.h>

namespace broadscope {
namespace {

std::size_t checkedSize(std::size_t result)
{
    if (ZSTD_isError(result) != 0) throw std::runtime_error(ZSTD_getErrorName(result));
    return result;
}

}  // namespace

std::vector<std::byte> packFrame(const Frame& frame, const Frame& base)
{
    Packer packer;
    packer.put<FrameState>(frame, base);
    for (const std::uint32_t time : frame.phaseTimes) packer.put(time, 0U);
    std::vector<std::byte> packed(ZSTD_compressBound(packer.bytes().size()));
    constexpr int quickest = 1;
    packed.resize(checkedSize(
        ZSTD_compress(packed.data(), packed.size(), packer.bytes().data(), packer.bytes().size(), quickest)));
    packed.shrink_to_fit();
    return packed;
}

void unpackFrame(std::span<const std::byte> packed, const Frame& base, Frame& frame)
{
    std::vector<std::uint8_t> bytes(ZSTD_getFrameContentSize(packed.data(), packed.size()));
    checkedSize(ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()));
    Unpacker unpacker(bytes);
    unpacker.get<FrameState>(frame, base);
    for (std::uint32_t& time : frame.phaseTimes) unpacker.get(time, 0U);
}

}  // namespace broadscope
