#include "ui/panels/outline/outline_model.h"

#include "ui/document/document.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>

namespace broadscope::ui {

OutlineModel::OutlineModel(Document& document) : m_document(document)
{
    connect(&document, &Document::levelChanged, this, &OutlineModel::handleLevelChange);
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const
{
    const Key key = m_keys.at(static_cast<std::size_t>(index.row()));
    const LevelObject* object = m_document.level().find(key);
    const Weapon* weapon = object == nullptr ? m_document.setup().findWeapon(key) : nullptr;
    if (object == nullptr && weapon == nullptr) return {};
    const Theme& theme = Theme::of(QGuiApplication::palette());
    if (index.column() == Type) {
        if (role == Qt::DisplayRole)
            return object != nullptr ? qs(m_document.setup()[object->type].name) : tr("weapon");
        return role == Qt::ForegroundRole ? theme.muted : QVariant();
    }
    if (role == Qt::DisplayRole) return qs(m_document.level().idOf(key));
    if (role == Qt::ToolTipRole) return plainTip(qs(m_document.level().idOf(key)));
    if (role != Qt::DecorationRole) return {};
    return object != nullptr ? swatch(theme.shown(m_document.setup().colourOf(object->type))) : icon("weapon");
}

void OutlineModel::search(const QString& words)
{
    m_words = words.split(' ', Qt::SkipEmptyParts);
    handleLevelChange();
}

void OutlineModel::handleLevelChange()
{
    const Level& level = m_document.level();
    std::vector<QString> typeNames;
    for (const TypeDef& type : level.setup.types)
        typeNames.push_back(qs(type.name) + ' ' + (type.role ? qs(nameOf(*type.role)) : QString()));
    const auto matches = [this](const std::string& id, const QString& kind) {
        return std::ranges::all_of(m_words, [&](const QString& word) {
            return kind.contains(word, Qt::CaseInsensitive) || qs(id).contains(word, Qt::CaseInsensitive);
        });
    };
    std::vector<Key> keys;
    for (const Weapon& weapon : level.setup.weapons) {
        if (matches(weapon.id, tr("weapon"))) keys.push_back(weapon.key);
    }
    for (const LevelObject& object : level.objects) {
        const bool searchesSource = object.source && !m_words.isEmpty();
        const QString& type = typeNames[indexOf(object.type)];
        if (matches(object.id,
                    searchesSource ? type + ' ' + qs(object.source->layer + ' ' + object.source->properties) : type))
            keys.push_back(object.key);
    }
    if (keys != m_keys) {
        beginResetModel();
        m_keys = std::move(keys);
        endResetModel();
    } else if (!m_keys.empty()) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, Type));
    }
}

}  // namespace broadscope::ui
