#include "ui/panels/game/object_facts.h"

#include "core/analysis/labels.h"
#include "core/base/text.h"
#include "core/frame/captions.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/theme/wording.h"

#include <QStringList>

namespace broadscope::ui {
namespace {

using Facts = std::vector<ObjectFact>;

QString pointFact(Vec2 point)
{
    return QString("%1, %2").arg(point.x).arg(point.y);
}

QString boxFact(const Box& box)
{
    return QObject::tr("%1, size %2 × %3").arg(pointFact(box.position())).arg(box.width).arg(box.height);
}

QString partFact(const ShapePart& part)
{
    QString text = qs(nameOf(part.kind));
    if (part.kind == ShapePart::Kind::Rect) text += QString(" %1 × %2").arg(part.size.x).arg(part.size.y);
    if (part.points.size() == 2)
        text += QObject::tr(" from %1 to %2").arg(pointFact(part.points[0]), pointFact(part.points[1]));
    if (part.points.size() > 2) text += QObject::tr(" of %1 points").arg(part.points.size());
    if (part.loop) text += QObject::tr(", a loop");
    if (part.radius != 0) text += QObject::tr(", radius %1").arg(part.radius);
    if (part.centre != Vec2{}) text += QObject::tr(", centre %1").arg(pointFact(part.centre));
    return text;
}

QString valueFact(const GameValue& value)
{
    if (const auto* number = std::get_if<double>(&value.value)) return QString::number(*number, 'g', 10);
    if (const auto* flag = std::get_if<bool>(&value.value)) return *flag ? "true" : "false";
    return qs(std::get<std::string>(value.value));
}

void addStateFacts(Facts& facts, const GameObject& sent)
{
    QStringList words;
    if (sent.body) words << qs(nameOf(*sent.body));
    if (sent.sensor) words << QObject::tr("sensor");
    if (sent.asleep) words << QObject::tr("asleep");
    if (sent.oneWay) words << QObject::tr("one-way");
    if (!words.isEmpty()) facts.push_back({"body", words.join(", ")});
    if (!sent.partOf.empty()) facts.push_back({"partOf", qs(sent.partOf)});
    const auto addReason = [&](const char* key, const std::optional<std::string>& reason) {
        if (reason) facts.push_back({key, reason->empty() ? QObject::tr("no reason given") : qs(*reason)});
    };
    addReason("off", sent.off);
    addReason("blind", sent.blind);
    addReason("deaf", sent.deaf);
    if (sent.partial) facts.push_back({"partial", QObject::tr("its list of contacts is cut short")});
}

void addPlaceFacts(Facts& facts, const GameObject& sent)
{
    constexpr std::size_t mostParts = 4;
    if (sent.shape) facts.push_back({"at", pointFact(sent.at)});
    if (sent.angle) facts.push_back({"angle", QString("%1°").arg(*sent.angle)});
    if (sent.radians) facts.push_back({"radians", QString::number(sent.radians->value)});
    if (sent.velocity) facts.push_back({"velocity", pointFact(*sent.velocity)});
    if (sent.from) facts.push_back({"from", pointFact(*sent.from)});
    if (sent.jumped) facts.push_back({"jumped", "true"});
    const std::span<const ShapePart> parts = sent.shape.parts();
    QStringList lines;
    for (const ShapePart& part : parts.first(std::min(mostParts, parts.size()))) lines << partFact(part);
    if (parts.size() > mostParts) lines << QObject::tr("and %1 more").arg(parts.size() - mostParts);
    if (sent.shape) facts.push_back({"shape", lines.join('\n')});
    if (sent.box) facts.push_back({"box", boxFact(*sent.box)});
    if (sent.drawn) facts.push_back({"drawn", boxFact(*sent.drawn)});
}

void addFilterFacts(Facts& facts, const Frame& frame, const GameObject& sent)
{
    if (sent.category) facts.push_back({"category", qs(bitsText(frame, *sent.category))});
    if (sent.mask) facts.push_back({"mask", qs(bitsText(frame, *sent.mask))});
    if (sent.group != 0) facts.push_back({"group", QString::number(sent.group)});
    if (sent.never) facts.push_back({"never", sent.never->empty() ? QObject::tr("none") : neverText(*sent.never)});
}

void addPairFacts(Facts& facts, const Frame& frame, Slot slot)
{
    constexpr qsizetype mostNamed = 6;
    QStringList others;
    qsizetype count = 0;
    for (const FramePair& pair : frame.pairs) {
        if ((pair.slotA == slot || pair.slotB == slot) && ++count <= mostNamed)
            others << qs(captionOf(frame, pair.slotA == slot ? pair.slotB : pair.slotA));
    }
    if (count > mostNamed) others << QObject::tr("and %1 more").arg(count - mostNamed);
    if (count > 0) facts.push_back({"pairs", others.join(", ")});
}

}  // namespace

std::vector<ObjectFact> factsOfObject(const Frame& frame, Slot slot)
{
    constexpr std::size_t mostValues = 100;
    const FrameObject& object = frame.objects[slot];
    Facts facts{{"id", qs(frame.nameOf(object.identity))}, {"type", qs((*frame.setup)[object.type].name)}};
    if (!frame.engine) {
        facts.push_back(
            {"box", object.active ? boxFact(frame.game->rules.inGameUnits(object.box)) : QObject::tr("not valid")});
        if (const auto filter = frame.rules->of(slot).filter)
            addFilterFacts(facts, frame, {.category = filter->category, .mask = filter->mask});
        addPairFacts(facts, frame, slot);
        return facts;
    }
    const GameObject& sent = *frame.engine->objects[slot].sent;
    addStateFacts(facts, sent);
    addPlaceFacts(facts, sent);
    addFilterFacts(facts, frame, sent);
    addPairFacts(facts, frame, slot);
    for (const GameValue& value : std::span(sent.values).first(std::min(mostValues, sent.values.size())))
        facts.push_back({qs(value.name), valueFact(value)});
    return facts;
}

QString stateOfObject(const Frame& frame, Slot slot)
{
    if (!frame.engine) return {};
    const GameObject& sent = *frame.engine->objects[slot].sent;
    if (sent.off) return QObject::tr("off");
    if (sent.sensor) return QObject::tr("sensor");
    if (sent.oneWay) return QObject::tr("one-way");
    if (sent.asleep && sent.body != BodyWord::Static) return QObject::tr("asleep");
    return sent.body ? qs(nameOf(*sent.body)) : QString();
}

QString neverText(NeverList never)
{
    QStringList pairs;
    never.forEach(
        [&](BodyWord a, BodyWord b) { pairs << QObject::tr("%1 with %2").arg(qs(nameOf(a)), qs(nameOf(b))); });
    return pairs.join(", ");
}

}  // namespace broadscope::ui
