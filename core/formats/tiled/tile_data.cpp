#include "core/formats/tiled/tile_data.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#define ZLIB_CONST
#include "core/formats/base64.h"

#include <fmt/format.h>

#include <charconv>
#include <zlib.h>
#include <zstd.h>

namespace broadscope {
namespace {

constexpr std::int64_t largestGid = 0xffffffff;
constexpr std::size_t inflatedPiece = std::size_t{1} << 16U;
using Bytes = std::vector<unsigned char>;

/// Decodes a layer's tile data. Decoding stops once there is more than the layer can hold, so that a small file cannot
/// decompress into a huge one.
class TileDecoder {
public:
    TileDecoder(const TiledNode& holder, std::size_t cells, std::string layer)
        : m_holder(holder), m_cells(cells), m_layer(std::move(layer))
    {}

    [[noreturn]] void fail(const std::string& cause) const
    {
        m_holder.fail(fmt::format("the layer {} {}", inQuotes(m_layer), cause));
    }

    [[nodiscard]] std::vector<Gid> fromCsv(std::string_view text) const
    {
        std::vector<Gid> gids;
        constexpr std::string_view separators = ", \t\r\n";
        for (std::size_t at = text.find_first_not_of(separators);
             at != std::string_view::npos && gids.size() <= m_cells;) {
            const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
            const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), gids.emplace_back().bits);
            if (error != std::errc() || end != word.data() + word.size())
                fail(fmt::format("has {} for cell {}, which is not a tile number", inQuotes(word),
                                 grouped(gids.size())));
            at = text.find_first_not_of(separators, at + word.size());
        }
        return gids;
    }

    [[nodiscard]] std::vector<Gid> fromBase64(std::string_view text, const std::string& compression) const
    {
        Bytes bytes = decodedBase64(text);
        if (compression == "zlib" || compression == "gzip") {
            bytes = inflated(bytes, compression);
        } else if (compression == "zstd") {
            bytes = fromZstd(bytes);
        } else if (!compression.empty()) {
            fail("has the compression " + inQuotes(compression) + "; it must be zlib, gzip or zstd");
        }
        if (bytes.size() % 4 != 0 && bytes.size() < 4 * m_cells) fail("has data that ends in the middle of a cell");
        std::vector<Gid> gids((bytes.size() + 3) / 4);
        for (std::size_t i = 0; i < bytes.size(); ++i) gids[i / 4].bits |= std::uint32_t{bytes[i]} << (8 * (i % 4));
        return gids;
    }

private:
    [[nodiscard]] Bytes decodedBase64(std::string_view text) const
    {
        std::optional<Bytes> bytes = decodeBase64(text);
        if (!bytes) fail("has data that is not base64");
        return std::move(*bytes);
    }

    [[nodiscard]] Bytes inflated(const Bytes& packed, const std::string& compression) const
    {
        constexpr int eitherHeader = MAX_WBITS + 32;
        z_stream stream{};
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        int status = inflateInit2_(&stream, eitherHeader, ZLIB_VERSION, sizeof(z_stream));
        const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
        Bytes bytes;
        while (status == Z_OK && bytes.size() <= 4 * m_cells) {
            bytes.resize(bytes.size() + inflatedPiece);
            stream.next_out = bytes.data() + bytes.size() - inflatedPiece;
            stream.avail_out = inflatedPiece;
            status = inflate(&stream, Z_NO_FLUSH);
            bytes.resize(bytes.size() - stream.avail_out);
        }
        if (status != Z_OK && status != Z_STREAM_END)
            fail(fmt::format("has corrupt {} data: {}", compression,
                             stream.msg != nullptr ? stream.msg : "it ends too soon"));
        return bytes;
    }

    [[nodiscard]] Bytes fromZstd(const Bytes& packed) const
    {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
        ZSTD_inBuffer input{packed.data(), packed.size(), 0};
        Bytes bytes;
        for (std::size_t wanted = 1; wanted != 0 && bytes.size() <= 4 * m_cells;) {
            bytes.resize(bytes.size() + inflatedPiece);
            ZSTD_outBuffer output{bytes.data() + bytes.size() - inflatedPiece, inflatedPiece, 0};
            wanted = ZSTD_decompressStream(context.get(), &output, &input);
            if (ZSTD_isError(wanted) != 0) fail("has corrupt zstd data: " + lowerCase(ZSTD_getErrorName(wanted)));
            if (wanted != 0 && input.pos == input.size && output.pos < inflatedPiece)
                fail("has corrupt zstd data: it ends too soon");
            bytes.resize(bytes.size() - inflatedPiece + output.pos);
        }
        return bytes;
    }

    const TiledNode& m_holder;
    std::size_t m_cells;
    std::string m_layer;
};

}  // namespace

std::vector<Gid> readTileData(const TiledNode& format, const TiledNode& holder, std::size_t columns, std::size_t rows,
                              const std::string& layerName)
{
    const TileDecoder decoder(holder, columns * rows, layerName);
    const std::optional<Field> data = holder.json() ? std::optional((*holder.json())["data"]) : std::nullopt;
    const std::string encoding = format.text("encoding");
    std::vector<Gid> gids;
    if (data && data->isList()) {
        for (const Field& item : data->items())
            gids.push_back({static_cast<std::uint32_t>(item.integer(0, largestGid))});
    } else if (encoding == "base64" || data) {
        gids = decoder.fromBase64(data ? data->textView() : holder.content(), format.text("compression"));
    } else if (encoding == "csv") {
        gids = decoder.fromCsv(holder.content());
    } else if (encoding.empty()) {
        for (const TiledNode& tile : holder.children("tile", ""))
            gids.push_back({static_cast<std::uint32_t>(tile.integer("gid", 0, largestGid, 0))});
    } else {
        decoder.fail("has the encoding " + inQuotes(encoding) + "; it must be csv or base64");
    }
    if (gids.size() == columns * rows) return gids;
    const std::string size = std::to_string(columns) + " x " + std::to_string(rows);
    decoder.fail(gids.size() > columns * rows ? "has data for more cells than its " + size
                                              : fmt::format("has {}, but is {}", counted(gids.size(), "cell"), size));
}

}  // namespace broadscope
