#include "core/formats/map/art.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QTimer>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace broadscope::ui {

/// Lists the layers of the level's map, the top one first, and shows or hides each.
class LayersPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LayersPanel)

public:
    LayersPanel(Document& document, Selection& selection) : m_document(document), m_selection(selection)
    {
        m_list->setAccessibleName(tr("Layers"));
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFrameShape(QFrame::NoFrame);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 2, 4, 4);
        layout->addWidget(m_hint, 0, Qt::AlignTop);
        layout->addWidget(m_list, 1);

        // The list is filled again later, because a tick in it is what makes the edit.
        m_later.setSingleShot(true);
        connect(&m_later, &QTimer::timeout, this, &LayersPanel::fill);
        connect(&document, &Document::levelChanged, &m_later, qOverload<>(&QTimer::start));
        connect(&document, &Document::artChanged, &m_later, qOverload<>(&QTimer::start));
        connect(m_list, &QTreeWidget::itemChanged, this, &LayersPanel::applyTick);
        connect(m_list, &QTreeWidget::itemDoubleClicked, this, &LayersPanel::selectObjects);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { fill(); }

private:
    struct Row {
        std::string name;
        std::size_t objects = 0;
        bool hidden = false;

        friend bool operator==(const Row&, const Row&) = default;
    };

    [[nodiscard]] std::vector<Row> rows() const
    {
        std::vector<Row> all;
        std::map<std::string_view, std::size_t> places;
        const auto rowOf = [&](const std::string& name) -> Row& {
            const auto [place, isNew] = places.try_emplace(name, all.size());
            if (isNew) all.push_back({name, 0, m_document.setup().hiddenLayers.contains(name)});
            return all[place->second];
        };
        if (const Art* art = m_document.art().get())
            std::for_each(art->layers.rbegin(), art->layers.rend(),
                          [&](const Art::Layer& layer) { rowOf(layer.name); });
        for (const LevelObject& object : m_document.level().objects) {
            if (object.source) ++rowOf(object.source->layer).objects;
        }
        return all;
    }

    void fill()
    {
        if (!isVisible()) return;
        const std::vector<Row> before = std::exchange(m_rows, rows());
        m_hint->setVisible(m_rows.empty());
        m_list->setVisible(!m_rows.empty());
        if (before == m_rows) return;
        const QSignalBlocker quiet(m_list);
        if (before.size() != m_rows.size()) m_list->clear();
        for (std::size_t index = 0; index < m_rows.size(); ++index) {
            const Row& row = m_rows[index];
            QTreeWidgetItem* item = before.size() != m_rows.size() ? new QTreeWidgetItem(m_list)
                                                                   : m_list->topLevelItem(static_cast<int>(index));
            item->setText(0, row.name.empty() ? tr("Unnamed layer") : qs(row.name).simplified());
            item->setToolTip(
                0, plainTip(
                       tr("%1\nA hidden layer still collides. Double-click to select its objects.").arg(qs(row.name))));
            item->setCheckState(0, row.hidden ? Qt::Unchecked : Qt::Checked);
            item->setText(1, row.objects > 0 ? briefFigure(row.objects) : tr("art"));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
    }

    [[nodiscard]] const std::string& nameOf(QTreeWidgetItem* item) const
    {
        return m_rows.at(static_cast<std::size_t>(m_list->indexOfTopLevelItem(item))).name;
    }

    void applyTick(QTreeWidgetItem* item)
    {
        m_document.editSetup(tr("Hide or show layer"), [&](Setup& setup) {
            setup.hiddenLayers.erase(nameOf(item));
            if (item->checkState(0) == Qt::Unchecked) setup.hiddenLayers.insert(nameOf(item));
        });
    }

    void selectObjects(QTreeWidgetItem* item)
    {
        std::vector<Key> keys;
        for (const LevelObject& object : m_document.level().objects) {
            if (object.source && object.source->layer == nameOf(item)) keys.push_back(object.key);
        }
        m_selection.setKeys(keys);
        m_selection.reveal();
    }

    Document& m_document;
    Selection& m_selection;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_hint =
        paragraph(tr("Open a Tiled map, an LDtk project or a Godot scene, and its layers are listed here."));
    std::vector<Row> m_rows;
    QTimer m_later;
};

template QWidget* createPanel<LayersPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
