#pragma once

#include "core/base/text.h"
#include "core/level/unique_ids.h"
#include "ui/panels/inspector/form.h"
#include "ui/playback/session.h"

namespace broadscope::ui {

/// The fields that the forms for objects, weapons and the world have in common.
template <typename Item>
class LevelForm : public Form<Item> {
protected:
    static constexpr double farthest = limits::coordinate;

    explicit LevelForm(Session& session) : m_session(session) {}

    [[nodiscard]] Session& session() const { return m_session; }

    /// Two numbers side by side, from a `Vec2`.
    template <typename... Members>
    std::vector<QWidget*> vector(const QString& name, double least, Members... path)
    {
        return {this->number(name + " x", least, farthest, member(path..., &Vec2::x)),
                this->number(name + " y", least, farthest, member(path..., &Vec2::y))};
    }

    template <typename Member>
    QComboBox* typeChoice(const QString& name, Member at)
    {
        const auto names = [this] {
            QStringList all;
            for (const TypeDef& type : m_session.setup().types) all << qs(type.name);
            return all;
        };
        return this->choiceBy(name, names, at, [at](Item& item, int place) { at(item) = static_cast<TypeId>(place); });
    }

    void addIdRow()
    {
        const auto rename = [this](const std::string& id) {
            const auto all = this->items();
            if (all.size() != 1) return;
            if (const auto objection = idError(m_session.level(), all.front()->key, id)) {
                Q_EMIT m_session.said(qs(*objection));
                return;
            }
            this->change(QObject::tr("Id"), [&](Item& item) { item.id = id; });
        };
        this->addRow(QObject::tr("Id"), QObject::tr("Its name in pairs, scripts and findings."),
                     {this->text(QObject::tr("Id"), {}, member(&Item::id), rename)});
        this->onRefresh([this, row = this->rows().rowCount() - 1](const auto& all) {
            this->rows().setRowVisible(row, all.size() == 1);
        });
    }

    /// Names an object by its id. Left empty, it names none.
    template <typename Member>
    QLineEdit* reference(const QString& name, const QString& whenEmpty, Member at,
                         const std::function<void(Item&, std::optional<Key>)>& set)
    {
        const auto idOf = [this, at](const Item& item) {
            const LevelObject* object = at(item) ? m_session.level().find(*at(item)) : nullptr;
            return object != nullptr ? object->id : std::string();
        };
        return this->text(name, whenEmpty, idOf, [this, name, set](const std::string& id) {
            const LevelObject* object = m_session.level().find(id);
            if (object == nullptr && !id.empty()) {
                Q_EMIT m_session.said(QObject::tr("No object has the id %1.").arg(qs(inQuotes(id))));
                return;
            }
            const std::optional<Key> key = object != nullptr ? std::optional(object->key) : std::nullopt;
            this->change(name, [&](Item& item) { set(item, key); });
        });
    }

    static QString undoText(const QString& what) { return QObject::tr("Set %1").arg(what.toLower()); }

private:
    Session& m_session;
};

/// One file each.
FormBase* makeObjectForm(Session& session);
FormBase* makeWeaponForm(Session& session);
FormBase* makeWorldForm(Session& session);

}  // namespace broadscope::ui
