#include "core/history/frame_fields.h"

namespace broadscope {

// How a frame's objects are stored against those of the frame before. Most either have not changed, or have moved on at
// about the same velocity, and then only the error of that guess is stored. Each kind of number has a column of its
// own, in which nearly all are small and alike, so that it compresses well.

namespace {

enum class PackedForm : std::uint8_t { Same, Moved, MovedAndFiled, Other };

Vec2 guessAfter(const FrameObject& before)
{
    return before.box.position() + (before.box.position() - before.from);
}

/// Returns how many floats lie between a value and its guess, with the sign in the lowest bit.
std::uint32_t errorOfGuess(float value, float guess)
{
    const std::uint32_t steps = std::bit_cast<std::uint32_t>(value) - std::bit_cast<std::uint32_t>(guess);
    return steps << 1U ^ (0U - (steps >> 31U));
}

float correctedGuess(float guess, std::uint32_t error)
{
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(guess) + (error >> 1U ^ (0U - (error & 1U))));
}

PackedForm formOf(const FrameObject& object, const FrameObject& before)
{
    const auto restOf = [](const FrameObject& one) {
        return std::tie(one.identity, one.box.width, one.box.height, one.type, one.exists, one.active, one.moved,
                        one.curious, one.pooled);
    };
    if (restOf(object) != restOf(before) || object.from != before.box.position()) return PackedForm::Other;
    if (object.filedAt != before.filedAt) return PackedForm::MovedAndFiled;
    const bool isSame =
        object.box.position() == object.from && object.from == before.from && object.tests == before.tests;
    return isSame ? PackedForm::Same : PackedForm::Moved;
}

}  // namespace

[[gnu::flatten]] void Packer::put(const std::vector<FrameObject>& objects, const std::vector<FrameObject>& base)
{
    Packer forms;
    Packer errors;
    Packer tests;
    Packer others;
    for (std::size_t slot = 0; slot < objects.size(); ++slot) {
        const FrameObject& object = objects[slot];
        if (slot >= base.size()) {
            // A new object is most like the one in the slot before.
            others.put(object, slot > 0 ? objects[slot - 1] : FrameObject());
            continue;
        }
        const PackedForm form = formOf(object, base[slot]);
        forms.put(form, PackedForm::Same);
        if (form == PackedForm::Other) others.put(object, base[slot]);
        if (form == PackedForm::Other || form == PackedForm::Same) continue;
        const Vec2 guess = guessAfter(base[slot]);
        errors.put(errorOfGuess(object.box.x, guess.x), 0U);
        errors.put(errorOfGuess(object.box.y, guess.y), 0U);
        tests.put(object.tests, base[slot].tests);
        if (form == PackedForm::MovedAndFiled) others.put(object.filedAt, base[slot].filedAt);
    }
    put(objects.size(), base.size());
    for (const Packer* column : {&forms, &errors, &tests, &others}) putColumn(*column);
}

[[gnu::flatten]] void Unpacker::get(std::vector<FrameObject>& objects, const std::vector<FrameObject>& base)
{
    std::size_t count = 0;
    get(count, base.size());
    Unpacker forms = getColumn();
    Unpacker errors = getColumn();
    Unpacker tests = getColumn();
    Unpacker others = getColumn();
    objects.reserve(count);
    objects.assign(base.data(), base.data() + std::min(count, base.size()));
    for (std::size_t slot = 0; slot < objects.size(); ++slot) {
        FrameObject& object = objects[slot];
        const auto form = fromBits<PackedForm>(forms.getNumber());
        if (form == PackedForm::Other) others.get(object, base[slot]);
        if (form == PackedForm::Other || form == PackedForm::Same) continue;
        const Vec2 guess = guessAfter(base[slot]);
        object.from = base[slot].box.position();
        object.box.x = correctedGuess(guess.x, static_cast<std::uint32_t>(errors.getNumber()));
        object.box.y = correctedGuess(guess.y, static_cast<std::uint32_t>(errors.getNumber()));
        tests.get(object.tests, base[slot].tests);
        if (form == PackedForm::MovedAndFiled) others.get(object.filedAt, base[slot].filedAt);
    }
    while (objects.size() < count) {
        const FrameObject before = objects.empty() ? FrameObject() : objects.back();
        others.get(objects.emplace_back(), before);
    }
}

}  // namespace broadscope
