#include "core/analysis/labels.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {
namespace {

constexpr std::size_t mostSmoothMarks = 600;

/// One place at which the game says that two objects touch.
struct ContactMark {
    Vec2 at;
    bool isGiven = false;  ///< The game sent the point. Otherwise it is only where the two objects' bounds meet.
    const EngineContact* contact = nullptr;
    std::optional<Frames> age;  ///< Of its pair. Only the pair's first mark has it.
};

Vec2 whereBoundsMeet(const Frame& frame, Slot a, Slot b)
{
    const Box& one = frame.objects[a].box;
    return intersection(one, frame.setup->space.nearestCopy(frame.objects[b].box, one)).centre();
}

void addContactMarks(std::vector<ContactMark>& marks, const EngineContact& contact, std::optional<Vec2> otherwise)
{
    for (const Vec2 point : contact.points) marks.push_back({point, true, &contact});
    if (contact.points.empty() && otherwise) marks.push_back({*otherwise, false, &contact});
}

/// Returns the marks in view: one or more for each pair, and for each contact whose pair is not listed.
std::vector<ContactMark> contactMarksOf(const Painting& painting)
{
    const Frame& frame = painting.frame;
    const EngineState& engine = *frame.engine;
    std::vector<ContactMark> marks;
    std::vector<bool> marked(engine.contacts.size());
    for (const FramePair& pair : frame.pairs) {
        const std::size_t first = marks.size();
        const Vec2 meeting = whereBoundsMeet(frame, pair.slotA, pair.slotB);
        for (const KeyPair naming : frame.rules->namingsOf(pair.slotA, pair.slotB)) {
            for (const EngineContact& contact : engine.contactsOf(naming)) {
                const auto index = static_cast<std::size_t>(&contact - engine.contacts.data());
                if (!marked[index]) addContactMarks(marks, contact, meeting);
                marked[index] = true;
            }
        }
        if (marks.size() == first) marks.push_back({meeting});
        marks[first].age = pair.age;
    }
    for (std::size_t index = 0; index < marked.size(); ++index) {
        if (marked[index]) continue;
        const EngineContact& contact = engine.contacts[index];
        const auto a = engine.objectsNamed(contact.a);
        const auto b = engine.objectsNamed(contact.b);
        const bool areSingle = a.size() == 1 && b.size() == 1;
        addContactMarks(marks, contact,
                        areSingle ? std::optional(whereBoundsMeet(frame, a[0].slot, b[0].slot)) : std::nullopt);
    }
    const Box visible = painting.camera.visible();
    std::erase_if(marks, [&](const ContactMark& mark) { return !visible.contains(mark.at); });
    return marks;
}

bool involves(const EngineContact& contact, const CollisionRules::Object& object)
{
    return contact.a == object.id || contact.b == object.id || contact.a == object.bodyName ||
           contact.b == object.bodyName;
}

QColor colourOfMark(const Painting& painting, const ContactMark& mark)
{
    if (mark.contact == nullptr)
        return painting.frame.pairsAreCandidates() ? painting.theme.pcl : painting.theme.contact;
    return mark.contact->held ? painting.theme.muted : painting.theme.contact;
}

void paintContactMark(const Painting& painting, const ContactMark& mark)
{
    const QPointF at = painting.camera.toScreen(mark.at);
    const QColor colour = colourOfMark(painting, mark);
    if (mark.contact != nullptr && mark.contact->normal)
        painting.line(at, at + QPointF(mark.contact->normal->x, mark.contact->normal->y) * 11, QPen(colour, 1.5));
    const bool pushes = mark.contact == nullptr || !mark.contact->sensor;
    if (mark.isGiven && pushes) return painting.dot(at, colour);
    painting.painter.setPen(QPen(colour, 1.5));
    painting.painter.setBrush(painting.theme.world);
    if (mark.isGiven) return painting.painter.drawEllipse(at, 3, 3);
    painting.painter.drawPolygon(
        QPolygonF({at + QPointF(4, 0), at + QPointF(0, 4), at - QPointF(4, 0), at - QPointF(0, 4)}));
}

/// Outlines a contact's two objects where the engine had them when it tested them.
void paintTestedPlaces(const Painting& painting, const EngineContact& contact)
{
    for (std::size_t side = 0; side < contact.testedAt.size(); ++side) {
        const auto named = painting.frame.engine->objectsNamed(side == 0 ? contact.a : contact.b);
        const TrueShape* shape = named.size() == 1 ? painting.frame.trueShapeIn(named[0].slot) : nullptr;
        if (shape != nullptr && contact.testedAt[side] != painting.frame.poses[named[0].slot].now)
            drawTrueShape(painting, *shape, contact.testedAt[side], {QPen(painting.theme.contact, 1, Qt::DotLine)});
    }
}

QString figuresOfContact(const Frame& frame, const EngineContact& contact)
{
    QStringList parts;
    if (contact.depth) parts << QObject::tr("Depth %1").arg(qs(lengthText(frame, *contact.depth)));
    if (contact.impulse) parts << QObject::tr("Impulse %1").arg(*contact.impulse, 0, 'g', 4);
    return parts.join(" · ");
}

}  // namespace

/// Draws the contacts that the game itself reported. None is computed here, because it would hide a wrong one.
void paintGameContacts(const Painting& painting)
{
    const std::vector<ContactMark> marks = contactMarksOf(painting);
    if (marks.size() > mostSmoothMarks) {
        Blocks blocks(painting);
        for (const ContactMark& mark : marks)
            blocks.fill(Box::at(mark.at, {}).grownBy(painting.camera.inWorld(1)), colourOfMark(painting, mark).rgb());
        return;
    }
    const std::optional<Slot> subject = subjectOf(painting);
    for (const ContactMark& mark : marks) {
        if (subject && mark.contact != nullptr && involves(*mark.contact, painting.frame.rules->of(*subject)))
            paintTestedPlaces(painting, *mark.contact);
        paintContactMark(painting, mark);
        if (mark.age) paintFlash(painting, painting.camera.toScreen(mark.at), *mark.age);
    }
}

/// Draws the game's own normals as arrows. The contacts of the hovered object show their depths and impulses.
void paintGameNormals(const Painting& painting)
{
    constexpr std::size_t mostLabels = 6;
    const std::vector<ContactMark> marks = contactMarksOf(painting);
    const std::optional<Slot> subject = subjectOf(painting);
    Blocks blocks(painting);
    std::vector<const ContactMark*> labelled;
    for (const ContactMark& mark : marks) {
        if (mark.contact == nullptr) continue;
        const QPointF at = painting.camera.toScreen(mark.at);
        const QColor colour = colourOfMark(painting, mark);
        const std::optional<Vec2> normal = mark.contact->normal;
        if (normal && marks.size() > mostSmoothMarks) {
            blocks.line(mark.at, mark.at + *normal * painting.camera.inWorld(8), colour.rgb());
        } else if (normal) {
            painting.arrow(at, at + QPointF(normal->x, normal->y) * 24, QPen(colour, 1.5));
        }
        if (subject && involves(*mark.contact, painting.frame.rules->of(*subject)) && labelled.size() < mostLabels &&
            (labelled.empty() || labelled.back()->contact != mark.contact))
            labelled.push_back(&mark);
    }
    for (const ContactMark* mark : labelled) {
        if (const QString text = figuresOfContact(painting.frame, *mark->contact); !text.isEmpty())
            painting.label(painting.camera.toScreen(mark->at) + QPointF(12, 30), text, painting.theme.contact);
    }
}

}  // namespace broadscope::ui
