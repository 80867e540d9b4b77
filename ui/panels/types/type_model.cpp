#include "ui/panels/types/type_model.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/status_messages.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>

namespace broadscope::ui {
namespace {

struct TypeSwitch {
    bool TypeDef::*flag = nullptr;
    const char* onIcon = nullptr;
    const char* offIcon = nullptr;
    QString onText;
    QString offText;
    QString undoText;
};

TypeSwitch switchIn(TypeModel::Column column)
{
    if (column == TypeModel::Swept) {
        return {&TypeDef::swept,
                "swept",
                "unswept",
                TypeModel::tr("Swept: tested all along its path, so it cannot jump over anything"),
                TypeModel::tr("Not swept: tested only at its position in each frame. Click to test its whole path"),
                TypeModel::tr("Switch sweeping")};
    }
    if (column == TypeModel::Hidden) {
        return {&TypeDef::hidden,
                "hidden",
                "shown",
                TypeModel::tr("Hidden: not drawn, but it still collides"),
                TypeModel::tr("Shown. Click to hide it"),
                TypeModel::tr("Hide or show type")};
    }
    return {&TypeDef::locked,
            "locked",
            "unlocked",
            TypeModel::tr("Locked: it cannot be selected on the canvas"),
            TypeModel::tr("Unlocked. Click to lock it"),
            TypeModel::tr("Lock or unlock type")};
}

}  // namespace

TypeModel::TypeModel(Document& document, Playback& playback, StatusMessages& messages, QObject* parent)
    : QAbstractTableModel(parent), m_document(document), m_playback(playback), m_messages(messages)
{
    connect(&document, &Document::levelChanged, this, &TypeModel::handleLevelChange);
    onFrameThrottled(playback, this, [this] {
        if (!m_playback.source().can.edit) handleLevelChange();
    });
    handleLevelChange();
}

int TypeModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_counts.size());
}

int TypeModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant TypeModel::data(const QModelIndex& index, int role) const
{
    const auto row = static_cast<std::size_t>(index.row());
    if (row >= m_document.setup().types.size()) return {};
    const TypeDef& type = m_document.setup().types[row];
    const Theme& theme = Theme::of(QGuiApplication::palette());
    if (index.column() == Name) {
        if (role == Qt::DisplayRole || role == Qt::EditRole) return qs(type.name);
        if (role == Qt::DecorationRole) return swatch(theme.shown(m_document.setup().colourOf(typeAt(row))));
        if (role == Qt::ToolTipRole)
            return plainTip(tr("%1\nRole: %2\nDouble-click to rename; right-click for more.")
                                .arg(qs(type.name), type.role ? qs(nameOf(*type.role)) : tr("none")));
        return {};
    }
    if (index.column() != Objects) return switchData(type, static_cast<Column>(index.column()), role);
    if (role == Qt::DisplayRole) return briefFigure(m_counts[row]);
    if (role == Qt::ToolTipRole) return tr("%1 objects and pool slots").arg(figure(m_counts[row]));
    if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    return role == Qt::ForegroundRole ? theme.muted : QVariant();
}

Qt::ItemFlags TypeModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable,
                                                     index.column() == Name && m_playback.source().can.edit);
}

bool TypeModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || index.column() != Name) return false;
    const TypeId type = typeAt(static_cast<std::size_t>(index.row()));
    const std::string name = value.toString().trimmed().toStdString();
    if (name.empty() || m_document.setup().findType(name).value_or(type) != type) {
        m_messages.show(name.empty() ? tr("A type needs a name.")
                                     : tr("There is already a type called “%1”.").arg(qs(name)));
        return false;
    }
    m_document.editSetup(tr("Rename type"), [&](Setup& setup) { setup[type].name = name; });
    return true;
}

void TypeModel::toggle(TypeId type, Column column)
{
    const TypeSwitch flipped = switchIn(column);
    m_document.editSetup(flipped.undoText,
                         [&](Setup& setup) { setup[type].*flipped.flag = !(setup[type].*flipped.flag); });
}

void TypeModel::handleLevelChange()
{
    std::vector<std::size_t> counts(m_document.setup().types.size());
    for (const LevelObject& object : m_document.level().objects) ++counts[indexOf(object.type)];
    for (const Weapon& weapon : m_document.setup().weapons) counts[indexOf(weapon.pool.type)] += weapon.pool.capacity;
    if (const Frame* frame = m_playback.frame().get();
        frame != nullptr && !m_playback.source().can.edit && frame->setup->types.size() <= counts.size()) {
        for (const FrameObject& object : frame->objects) ++counts[indexOf(object.type)];
    }
    const bool reshaped = counts.size() != m_counts.size();
    if (reshaped) beginResetModel();
    m_counts = std::move(counts);
    if (reshaped) endResetModel();
    if (!m_counts.empty()) Q_EMIT dataChanged(index(0, 0), index(TypeModel::rowCount() - 1, ColumnCount - 1));
}

QVariant TypeModel::switchData(const TypeDef& type, Column column, int role)
{
    if (role != Qt::DecorationRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole) return {};
    const TypeSwitch shown = switchIn(column);
    const bool on = type.*shown.flag;
    if (role == Qt::DecorationRole) return icon(on ? shown.onIcon : shown.offIcon, on ? Ink::Accent : Ink::Faint);
    return on ? shown.onText : shown.offText;
}

}  // namespace broadscope::ui
