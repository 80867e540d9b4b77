#pragma once

#include "core/base/text.h"
#include "core/level/unique_ids.h"
#include "ui/document/document.h"
#include "ui/panels/inspector/form.h"
#include "ui/state/state_fwd.h"
#include "ui/state/status_messages.h"

namespace broadscope::ui {

/// Provides the fields that the forms for objects, weapons and the world have in common.
template <typename Item>
class LevelForm : public Form<Item> {
protected:
    static constexpr double farthest = limits::coordinate;

    LevelForm(Document& document, Selection& selection, StatusMessages& messages)
        : m_document(document), m_selection(selection), m_messages(messages)
    {}

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] Selection& selection() const { return m_selection; }
    [[nodiscard]] StatusMessages& messages() const { return m_messages; }

    /// Creates two number fields for the x and y of a `Vec2`.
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
            for (const TypeDef& type : m_document.setup().types) all << qs(type.name);
            return all;
        };
        return this->choiceBy(name, names, at, [at](Item& item, int place) { at(item) = static_cast<TypeId>(place); });
    }

    void addIdRow()
    {
        const auto rename = [this](const std::string& id) {
            const auto all = this->items();
            if (all.size() != 1) return;
            if (const auto objection = idError(m_document.level(), all.front()->key, id)) {
                m_messages.show(qs(*objection));
                return;
            }
            this->change(QObject::tr("Id"), [&](Item& item) { item.id = id; });
        };
        this->addRow(QObject::tr("Id"), QObject::tr("The name that identifies it in pairs, scripts and findings."),
                     {this->text(QObject::tr("Id"), {}, member(&Item::id), rename)});
        this->onRefresh([this, row = this->rows().rowCount() - 1](const auto& all) {
            this->rows().setRowVisible(row, all.size() == 1);
        });
    }

    /// Creates a field that refers to an object by its id. An empty field refers to no object.
    template <typename Member>
    QLineEdit* reference(const QString& name, const QString& whenEmpty, Member at,
                         const std::function<void(Item&, std::optional<Key>)>& set)
    {
        const auto idOf = [this, at](const Item& item) {
            const LevelObject* object = at(item) ? m_document.level().find(*at(item)) : nullptr;
            return object != nullptr ? object->id : std::string();
        };
        return this->text(name, whenEmpty, idOf, [this, name, set](const std::string& id) {
            const LevelObject* object = m_document.level().find(id);
            if (object == nullptr && !id.empty()) {
                m_messages.show(QObject::tr("No object has the id %1.").arg(qs(inQuotes(id))));
                return;
            }
            const std::optional<Key> key = object != nullptr ? std::optional(object->key) : std::nullopt;
            this->change(name, [&](Item& item) { set(item, key); });
        });
    }

    static QString undoText(const QString& what) { return QObject::tr("Set %1").arg(what.toLower()); }

private:
    Document& m_document;
    Selection& m_selection;
    StatusMessages& m_messages;
};

/// These functions create the three forms. Each is defined in a file of its own.
FormBase* makeObjectForm(Document& document, Selection& selection, StatusMessages& messages);
FormBase* makeWeaponForm(Document& document, Selection& selection, StatusMessages& messages);
FormBase* makeWorldForm(Document& document, Selection& selection, StatusMessages& messages);

}  // namespace broadscope::ui
