#pragma once

#include "core/level/edits/reshape.h"
#include "ui/panels/inspector/level_form.h"

namespace broadscope::ui {

/// Provides the fields of a true shape, for the forms of objects and of weapons.
template <typename Item>
class ShapeForm : public LevelForm<Item> {
protected:
    using LevelForm<Item>::LevelForm;

    /// Returns the item's true shape, which is empty for a plain box.
    [[nodiscard]] virtual const TrueShape& shapeOf(const Item& item) const = 0;
    virtual void setShape(Item& item, const TrueShape& shape) const = 0;

    /// Gives a plain box the true shape that looks the same.
    virtual void giveShape(Item& item) const = 0;

    void addShapeRows()
    {
        using Kind = ShapePart::Kind;
        addKindRows();
        const auto side = [this](const QString& name, float Box::*length) {
            return pieceNumber(
                name, [length](const ShapePart& part) { return coreOf(part).*length; },
                [length](ShapePart& part, float value) {
                    Box core = coreOf(part);
                    const Vec2 centre = core.centre();
                    core.*length = value;
                    part = withCore(part, Box::around(centre, core.size()));
                });
        };
        this->addRow(QObject::tr("Size"), QObject::tr("Width and height in pixels, before it is rounded or turned."),
                     {side(QObject::tr("Shape width"), &Box::width), side(QObject::tr("Shape height"), &Box::height)});
        onlyForPieces({Kind::Rect, Kind::Polygon, Kind::Chain});
        this->addRow(QObject::tr("Length"), QObject::tr("The distance between the centres of its two round ends."),
                     {pieceNumber(QObject::tr("Length"), lengthOf, setLength)});
        onlyForPieces({Kind::Capsule});
        this->addRow(
            QObject::tr("Radius"),
            QObject::tr("The radius of a circle or a capsule. Any other shape is rounded outward by this much."),
            {pieceNumber(QObject::tr("Radius"), member(&ShapePart::radius),
                         [](ShapePart& part, float radius) { part.radius = radius; })});
        this->onlyIf([this](const Item& item) { return pieceOf(item) != nullptr; });
        this->addRow(
            {}, QObject::tr("Joins the chain's last point to its first. It still has no inside."),
            {this->flagBy(
                QObject::tr("Loop"),
                [this](const Item& item) { return pieceOf(item) != nullptr && pieceOf(item)->loop; },
                [this](Item& item, bool on) { changePiece(item, [on](ShapePart& part) { part.loop = on; }); })});
        onlyForPieces({Kind::Chain});
    }

    /// Shows the most recently added row only for plain boxes.
    void onlyForBoxes()
    {
        this->onlyIf([this](const Item& item) { return !shapeOf(item); });
    }

private:
    static float lengthOf(const ShapePart& part)
    {
        return part.points.empty() ? 0 : tidied(length(part.points.back() - part.points.front()));
    }

    static void setLength(ShapePart& capsule, float wanted)
    {
        const Vec2 way = capsule.points.back() - capsule.points.front();
        const Vec2 middle = capsule.points.front() + way / 2;
        const Vec2 half = way == Vec2{} ? Vec2{0, wanted / 2} : withLength(way, wanted / 2);
        capsule.points = {tidied(middle - half), tidied(middle + half)};
    }

    void addKindRows()
    {
        auto* piece = new NumberField(QObject::tr("Piece"), 1, shapes::Collider::mostParts, NumberField::Kind::Whole);
        this->addRow(QObject::tr("Piece"), QObject::tr("Which of the shape's pieces the fields below show."), {piece});
        this->onlyIf([this](const Item& item) { return shapeOf(item).parts().size() > 1; });
        this->onRefresh([this, piece](const auto& all) {
            const std::size_t count = std::max<std::size_t>(shapeOf(*all.front()).parts().size(), 1);
            m_piece = std::min(m_piece, count - 1);
            piece->setSuffix(QObject::tr(" of %1").arg(count));
            piece->display(static_cast<double>(m_piece + 1));
        });
        QObject::connect(piece, &NumberField::entered, this, [this](double number) {
            m_piece = static_cast<std::size_t>(number) - 1;
            this->refresh();
        });

        const auto names = [] {
            return QStringList(QObject::tr("Box")) + Form<Item>::template titlesOf<ShapePart::Kind>();
        };
        const auto get = [this](const Item& item) {
            return pieceOf(item) != nullptr ? static_cast<int>(pieceOf(item)->kind) + 1 : 0;
        };
        const auto set = [this](Item& item, int place) {
            if (place == 0) return setShape(item, {});
            giveShape(item);
            changePiece(item,
                        [place](ShapePart& part) { part = converted(part, static_cast<ShapePart::Kind>(place - 1)); });
        };
        this->addRow(
            QObject::tr("Shape"),
            QObject::tr(
                "A box never turns, and is the quickest to test. Any other shape collides by its true outline."),
            {this->choiceBy(QObject::tr("Shape kind"), names, get, set)});
    }

    [[nodiscard]] std::size_t pieceIndexIn(const TrueShape& shape) const
    {
        return std::min(m_piece, shape.parts().size() - 1);
    }

    /// Returns the piece that the fields show, or null for a plain box.
    [[nodiscard]] const ShapePart* pieceOf(const Item& item) const
    {
        const TrueShape& shape = shapeOf(item);
        return shape ? &shape.parts()[pieceIndexIn(shape)] : nullptr;
    }

    void changePiece(Item& item, const std::function<void(ShapePart&)>& alter) const
    {
        if (pieceOf(item) == nullptr) return;
        ShapePart part = *pieceOf(item);
        alter(part);
        const Result<TrueShape> shape = withPart(shapeOf(item), pieceIndexIn(shapeOf(item)), std::move(part));
        if (!shape) return this->messages().show(qs(shape.error().text()));
        setShape(item, *shape);
    }

    NumberField* pieceNumber(const QString& name, const std::function<float(const ShapePart&)>& get,
                             const std::function<void(ShapePart&, float)>& set)
    {
        return this->numberBy(
            name, 0, limits::coordinate, NumberField::Kind::Fractional,
            [this, get](const Item& item) { return pieceOf(item) != nullptr ? get(*pieceOf(item)) : 0; },
            [this, set](Item& item, double value) {
                changePiece(item, [&](ShapePart& part) { set(part, static_cast<float>(value)); });
            });
    }

    void onlyForPieces(const std::vector<ShapePart::Kind>& kinds)
    {
        this->onlyIf([this, kinds](const Item& item) {
            return pieceOf(item) != nullptr && std::ranges::count(kinds, pieceOf(item)->kind) > 0;
        });
    }

    std::size_t m_piece = 0;
};

}  // namespace broadscope::ui
