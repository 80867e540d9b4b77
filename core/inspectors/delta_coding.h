#pragma once

#include "core/broadphase/grid/grid_layout.h"
#include "core/frame/strategy_snapshot.h"
#include "core/shapes/collider.h"

#include <bit>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace broadscope {

struct FrameObject;

template <typename Part, typename Wanted>
concept MaybeConst = std::same_as<std::remove_const_t<Part>, Wanted>;

/// Lists the fields of a struct for `Packer` and `Unpacker`. It binds them all by name, so a field that is added to the
/// struct does not compile until it is listed here too.
#define BROADSCOPE_FIELDS(Type, ...)                                                                                   \
    template <MaybeConst<Type> Part>                                                                                   \
    auto fieldsOf(Part& part)                                                                                          \
    {                                                                                                                  \
        auto& [__VA_ARGS__] = part;                                                                                    \
        return std::tie(__VA_ARGS__);                                                                                  \
    }

BROADSCOPE_FIELDS(Vec2, x, y)
BROADSCOPE_FIELDS(Box, x, y, width, height)
BROADSCOPE_FIELDS(Space, bounds, edges)
BROADSCOPE_FIELDS(shapes::Pose, at, angle)

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename T>
concept Keyed = requires(const T& item)
{
    sortKeyOf(item);
};

template <Scalar T>
std::uint64_t bitsOf(T value)
{
    if constexpr (std::same_as<T, float>) {
        return std::bit_cast<std::uint32_t>(value);
    } else {
        return static_cast<std::uint64_t>(value);
    }
}

template <Scalar T>
T fromBits(std::uint64_t bits)
{
    if constexpr (std::same_as<T, float>) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    } else {
        return static_cast<T>(bits);
    }
}

/// Calls `visit(field, the same field of base)` for each field.
template <typename Part, typename Visit>
void forEachField(Part& part, const std::remove_const_t<Part>& base, Visit visit)
{
    const auto fields = fieldsOf(part);
    const auto baseFields = fieldsOf(base);
    [&]<std::size_t... Index>(std::index_sequence<Index...>)
    {
        (visit(std::get<Index>(fields), std::get<Index>(baseFields)), ...);
    }
    (std::make_index_sequence<std::tuple_size_v<decltype(fields)>>{});
}

/// How an item of a list is stored. The common case is 0, which is what compresses best.
enum class ItemForm : std::uint8_t { Same, Changed, New };
constexpr std::uint64_t itemForms = 3;

/// Stores values as their differences from base values. A number is stored as the bits in which it differs from the
/// base's, seven to a byte. Small changes are then short.
class Packer {
public:
    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {m_bytes.data(), m_size}; }

    template <Scalar T>
    void put(T value, T base)
    {
        putNumber(bitsOf(value) ^ bitsOf(base));
    }

    template <typename T>
    void put(const std::optional<T>& value, const std::optional<T>& base)
    {
        put(value.has_value(), false);
        if (value && base) put(*value, *base);
        if (value && !base) put(*value, T{});
    }

    template <typename T>
    void put(const std::vector<T>& items, const std::vector<T>& base)
    {
        put(items.size(), base.size());
        std::size_t next = 0;
        for (const T& item : items) {
            const std::size_t from = next;
            bool hasBase = next < base.size();
            if constexpr (Keyed<T>) {
                while (next < base.size() && sortKeyOf(base[next]) < sortKeyOf(item)) ++next;
                hasBase = next < base.size() && sortKeyOf(base[next]) == sortKeyOf(item);
            }
            const bool same = hasBase && item == base[next];
            const ItemForm differing = hasBase ? ItemForm::Changed : ItemForm::New;
            putNumber((next - from) * itemForms + bitsOf(same ? ItemForm::Same : differing));
            if (!hasBase) put(item, T{});
            if (hasBase && !same) put(item, base[next]);
            if (hasBase) ++next;
        }
    }

    void put(const StrategySnapshot& snapshot, const StrategySnapshot& base);
    /// A frame's objects are most of its size, so they are stored in columns: see object_columns.cpp.
    void put(const std::vector<FrameObject>& objects, const std::vector<FrameObject>& base);

    /// Stores another packer's bytes, for `Unpacker::getColumn` to read.
    void putColumn(const Packer& column)
    {
        putNumber(column.m_size);
        m_bytes.resize(m_size);
        m_bytes.insert(m_bytes.end(), column.bytes().begin(), column.bytes().end());
        m_size = m_bytes.size();
    }

    void put(const GridLayout& layout, const GridLayout& base)
    {
        put(layout.cellSize(), base.cellSize());
        put(layout.space(), base.space());
    }

    template <typename Part>
    requires requires(const Part& part) { fieldsOf(part); }
    void put(const Part& part, const Part& base)
    {
        forEachField(part, base, [this](const auto& field, const auto& baseField) { this->put(field, baseField); });
    }

private:
    void putNumber(std::uint64_t bits)
    {
        constexpr std::size_t longestNumber = 10;
        if (m_size + longestNumber > m_bytes.size()) m_bytes.resize(m_size + m_size / 4 + 4096);
        std::uint8_t* const first = m_bytes.data();
        std::uint8_t* next = first + m_size;
        for (; bits >= 0x80U; bits >>= 7U) *next++ = static_cast<std::uint8_t>(bits | 0x80U);
        *next++ = static_cast<std::uint8_t>(bits);
        m_size = static_cast<std::size_t>(next - first);
    }

    std::vector<std::uint8_t> m_bytes;
    std::size_t m_size = 0;
};

/// Reads what a `Packer` wrote, given the same base values.
class Unpacker {
public:
    /// The bytes must outlive it.
    explicit Unpacker(std::span<const std::uint8_t> bytes) : m_bytes(bytes) {}

    template <Scalar T>
    void get(T& value, T base)
    {
        value = fromBits<T>(getNumber() ^ bitsOf(base));
    }

    template <typename T>
    void get(std::optional<T>& value, const std::optional<T>& base)
    {
        if (getNumber() == 0) return;
        if (base) get(value.emplace(), *base);
        if (!base) get(value.emplace(), T{});
    }

    template <typename T>
    void get(std::vector<T>& items, const std::vector<T>& base)
    {
        items.resize(getNumber() ^ base.size());
        std::size_t next = 0;
        for (T& item : items) {
            const std::uint64_t header = getNumber();
            next += header / itemForms;
            switch (fromBits<ItemForm>(header % itemForms)) {
            case ItemForm::Same: item = base[next++]; break;
            case ItemForm::Changed: get(item, base[next++]); break;
            case ItemForm::New: get(item, T{}); break;
            }
        }
    }

    void get(StrategySnapshot& snapshot, const StrategySnapshot& base);
    void get(std::vector<FrameObject>& objects, const std::vector<FrameObject>& base);

    Unpacker getColumn()
    {
        const std::size_t size = getNumber();
        return Unpacker(m_bytes.subspan(std::exchange(m_next, m_next + size), size));
    }

    void get(GridLayout& layout, const GridLayout& base)
    {
        float cellSize = 0;
        Space space;
        get(cellSize, base.cellSize());
        get(space, base.space());
        layout = {cellSize, space};
    }

    template <typename Part>
    requires requires(Part& part) { fieldsOf(part); }
    void get(Part& part, const Part& base)
    {
        forEachField(part, base, [this](auto& field, const auto& baseField) { this->get(field, baseField); });
    }

private:
    std::uint64_t getNumber()
    {
        std::uint64_t bits = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint8_t byte = m_bytes[m_next++];
            bits |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80U) return bits;
        }
    }

    std::span<const std::uint8_t> m_bytes;
    std::size_t m_next = 0;
};

}  // namespace broadscope
