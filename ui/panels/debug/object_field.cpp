#include "ui/panels/debug/object_field.h"

#include "core/frame/body_words.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/playback/playback.h"
#include "ui/theme/wording.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFocusEvent>

namespace broadscope::ui {

ObjectField::ObjectField(const QString& name, const Playback& playback)
    : m_playback(playback), m_words(new QStringListModel(this))
{
    setAccessibleName(name);
    setPlaceholderText(QObject::tr("Type or name"));
    setToolTip(QObject::tr("A type, or one object's name or id"));
    auto* choices = new QCompleter(m_words, this);
    choices->setCaseSensitivity(Qt::CaseInsensitive);
    choices->setFilterMode(Qt::MatchContains);
    choices->setMaxVisibleItems(14);
    choices->popup()->setAccessibleName(QObject::tr("Types and names"));
    choices->popup()->setMinimumWidth(fontMetrics().averageCharWidth() * 24);
    // The theme's lists have no border, and this one lies over a panel of its own colour.
    choices->popup()->setStyleSheet("QListView { border: 1px solid palette(highlight); }");
    setCompleter(choices);
}

void ObjectField::setWord(const std::string& word)
{
    setText(qs(word));
    setCursorPosition(0);
}

void ObjectField::focusInEvent(QFocusEvent* event)
{
    if (event->reason() != Qt::PopupFocusReason) listWords();
    QLineEdit::focusInEvent(event);
}

void ObjectField::mouseReleaseEvent(QMouseEvent* event)
{
    QLineEdit::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton || hasSelectedText()) return;
    listWords();
    selectAll();
    completer()->setCompletionPrefix({});
    completer()->complete();
}

void ObjectField::listWords()
{
    // An object that is left out can still be typed in full, or clicked on the canvas.
    constexpr qsizetype mostObjects = 2'000;
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr) return m_words->setStringList({});
    QStringList words;
    for (const TypeDef& type : frame->setup->types) words << qs(type.name);
    words.sort(Qt::CaseInsensitive);
    QStringList objects;
    for (Slot slot = 0; slot < frame->objects.size() && objects.size() < mostObjects; ++slot) {
        if (!frame->objects[slot].isPresent()) continue;
        const std::string name = frame->engine ? frame->engine->objects[slot].sent->name : std::string();
        objects << qs(name.empty() ? frame->nameIn(slot) : name);
    }
    objects.sort(Qt::CaseInsensitive);
    words << objects;
    words.removeDuplicates();
    m_words->setStringList(words);
}

std::string wordForObject(const Frame& frame, Identity object)
{
    const std::optional<Slot> slot = frame.engine ? frame.slotOf(object) : std::nullopt;
    if (!slot) return frame.nameOf(object);
    const std::string& name = frame.engine->objects[*slot].sent->name;
    const auto hasThatName = [&](const EngineObject& each) {
        return each.sent->name == name || each.sent->type == name;
    };
    return !name.empty() && std::ranges::count_if(frame.engine->objects, hasThatName) == 1 ? name
                                                                                           : frame.nameOf(object);
}

std::string wordForKind(const Frame& frame, Identity object)
{
    const std::optional<Slot> slot = frame.slotOf(object);
    if (!slot) return frame.nameOf(object);
    const std::string& type = (*frame.setup)[frame.objects[*slot].type].name;
    // Adapters give the kind of body as the type of whatever has no other.
    const bool isUnnamed = fromName<BodyWord>(type).has_value() || frame.setup->types.size() == 1;
    return isUnnamed ? wordForObject(frame, object) : type;
}

}  // namespace broadscope::ui
