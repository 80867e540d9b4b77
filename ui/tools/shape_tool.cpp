#include "ui/tools/shape_tool.h"

#include "core/base/text.h"
#include "core/level/edits/reshape.h"
#include "ui/canvas/shape_painting.h"
#include "ui/state/level_editor.h"
#include "ui/theme/wording.h"
#include "ui/tools/crossing.h"

#include <QGuiApplication>

namespace broadscope::ui {

/// Drags out a circle, a rect or a capsule, and changes nothing until the drag ends.
class ShapeTool::Drag final : public Gesture {
public:
    Drag(ShapeTool& tool, const Pointer& start) : m_tool(tool), m_from(tool.settings().snap.point(start)), m_to(m_from)
    {}

    void drag(const Pointer& pointer) override { m_to = m_tool.settings().snap.point(pointer); }
    void finish(const Pointer& /*pointer*/) override { m_tool.add(m_tool.partBetween(m_from, m_to)); }
    void cancel() override {}
    [[nodiscard]] bool hidesTool() const override { return true; }

    void paint(const Painting& painting) const override
    {
        const ShapePart part = m_tool.partBetween(m_from, m_to);
        const Result<TrueShape> shape = checkedShape({part});
        if (m_from == m_to || !shape) return;
        drawTrueShape(painting, *shape, {}, previewLook(m_tool.colourToMake(painting)));
        QString size = qs(roughly(part.size.x) + " × " + roughly(part.size.y));
        if (part.kind == ShapePart::Kind::Circle) size = QObject::tr("Radius %1").arg(qs(roughly(part.radius)));
        if (part.kind == ShapePart::Kind::Capsule)
            size = QObject::tr("Length %1").arg(qs(roughly(length(m_to - m_from))));
        painting.label(painting.camera.toScreen(m_to) + QPointF(12, -8), size, painting.theme.accent);
    }

private:
    ShapeTool& m_tool;
    Vec2 m_from;
    Vec2 m_to;
};

std::unique_ptr<Gesture> ShapeTool::press(const Pointer& pointer)
{
    if (!typeToMake()) return nullptr;
    if (!takesClicks()) {
        m_draft.clear();
        return std::make_unique<Drag>(*this, pointer);
    }
    pointer.button == Qt::RightButton ? finishDraft(false) : addCorner(pointer);
    return nullptr;
}

bool ShapeTool::wantsKey(const QKeyEvent& event) const
{
    constexpr std::array keys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Escape, Qt::Key_Backspace, Qt::Key_Delete};
    return isDrafting() && (std::ranges::count(keys, event.key()) > 0 || event.matches(QKeySequence::Undo));
}

void ShapeTool::pressKey(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) return finishDraft(false);
    m_draft.resize(event.key() == Qt::Key_Escape ? 0 : m_draft.size() - 1);
}

void ShapeTool::paint(const Painting& painting) const
{
    if (takesClicks()) return paintDraft(painting);
    if (!painting.focus.pointer) return;
    const Vec2 at =
        settings().snap.point({painting.camera, *painting.focus.pointer, QGuiApplication::keyboardModifiers()});
    if (const Result<TrueShape> shape = checkedShape({partBetween(at, at)}))
        drawTrueShape(painting, *shape, {}, previewLook(colourToMake(painting)));
}

bool ShapeTool::takesClicks() const
{
    return settings().shapeKind == ShapePart::Kind::Polygon || settings().shapeKind == ShapePart::Kind::Chain;
}

bool ShapeTool::closesDraft(const Pointer& pointer) const
{
    if (m_draft.size() < 3) return false;
    return settings().snap.point(pointer) == m_draft.front() ||
           QLineF(pointer.camera.toScreen(m_draft.front()), pointer.screen).length() <= 6;
}

/// Returns the piece that a drag draws. A click, whose two points are the same, gives one of a usual size.
ShapePart ShapeTool::partBetween(Vec2 from, Vec2 to) const
{
    constexpr float usual = 16;
    const ShapePart::Kind kind = settings().shapeKind;
    const bool isClick = from == to;
    if (kind == ShapePart::Kind::Circle)
        return {.kind = kind, .centre = from, .radius = isClick ? usual : tidied(length(to - from))};
    if (kind == ShapePart::Kind::Capsule) {
        const Vec2 reach{0, isClick ? usual / 2 : 0};
        return {.kind = kind, .points = {from - reach, to + reach}, .radius = settings().capsuleRadius};
    }
    const Box box = isClick ? Box::at(from, {}).grownBy(usual) : Box::between(from, to);
    // A drag along a straight line makes a thin rect, because the user is unlikely to want one with no thickness.
    const auto thick = [this](float side) { return side > 0 ? side : settings().snap.step; };
    return withCore({.kind = kind}, Box::at(box.position(), {thick(box.width), thick(box.height)}));
}

QColor ShapeTool::colourToMake(const Painting& painting) const
{
    const std::optional<TypeId> type = document().currentType();
    return type ? painting.theme.shown(document().setup().colourOf(*type)) : painting.theme.muted;
}

void ShapeTool::addCorner(const Pointer& pointer)
{
    const Vec2 at = withinLimits(settings().snap.point(pointer));
    if (closesDraft(pointer)) return finishDraft(true);
    if (!m_draft.empty() && (pointer.doubleClick || at == m_draft.back())) return finishDraft(false);
    // The second press of a double click must not start a new shape where the first one finished the last.
    if (pointer.doubleClick) return;
    m_draft.push_back(at);
    messages().show(QObject::tr("Click for each corner. Enter or a double click finishes, Backspace takes a corner "
                                "back, and Escape gives up."));
}

/// A draft that is refused is kept, so that the user can take corners back and finish it another way.
void ShapeTool::finishDraft(bool closed)
{
    const ShapePart::Kind kind = settings().shapeKind;
    if (add({.kind = kind, .points = m_draft, .loop = closed && kind == ShapePart::Kind::Chain})) m_draft.clear();
}

void ShapeTool::paintDraft(const Painting& painting) const
{
    const QColor colour = colourToMake(painting);
    ShapePart part{.kind = settings().shapeKind, .points = m_draft};
    if (painting.focus.pointer) {
        const Pointer pointer{painting.camera, *painting.focus.pointer, QGuiApplication::keyboardModifiers()};
        const Vec2 next = withinLimits(settings().snap.point(pointer));
        part.loop = closesDraft(pointer);
        if (!part.loop && (m_draft.empty() || next != m_draft.back())) part.points.push_back(next);
        if (part.loop) painting.label(pointer.screen + QPointF(12, -8), QObject::tr("Close"), painting.theme.accent);
    }
    Result<TrueShape> shape = checkedShape({part});
    if (!shape) shape = checkedShape({{.kind = ShapePart::Kind::Chain, .points = part.points, .loop = true}});
    if (shape) drawTrueShape(painting, *shape, {}, previewLook(colour));
    paintCrossing(painting, part, {});
    for (const Vec2 point : part.points) painting.dot(painting.camera.toScreen(point), colour);
}

bool ShapeTool::add(const ShapePart& part)
{
    const std::optional<TypeId> type = typeToMake();
    if (!type) return false;
    const Result<TrueShape> shape = checkedShape({part});
    if (!shape) {
        const bool crosses = part.points.size() > 3 && part.crossing();
        messages().show(qs(shape.error().text()) +
                        (crosses ? QObject::tr(" Backspace takes the last corner back.") : QString()));
        return false;
    }
    LevelObject object = newObject(document().level(), *type, settings().role);
    object.setShape(*shape, {});
    moveOrigin(object, tidied(object.box.centre()));
    messages().show({});
    editor().add(QObject::tr("Draw %1").arg(qs(nameOf(part.kind))),
                 addObjects(document().level(), object, {&object.box, 1}));
    return true;
}

}  // namespace broadscope::ui
