#pragma once

#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"
#include "core/objects/ids.h"

#include <QAbstractItemModel>

#include <optional>
#include <vector>

namespace broadscope::ui {

/// Lists the objects of a captured game's frame that match a search: by type, and then by body where one has several
/// parts. It is reset only when its rows change, so playing a frame in which things merely move costs little.
class ObjectTreeModel : public QAbstractItemModel {
public:
    enum Column : std::uint8_t { Name, State, ColumnCount };

    void setFrame(FramePtr frame);

    /// Keeps the objects that match every word, ignoring case. Commas separate alternatives.
    void search(const QString& text);

    /// Returns the objects in a row, or under it. The root has all that match the search.
    [[nodiscard]] std::vector<Identity> objectsIn(const QModelIndex& index) const;
    /// Returns the objects whose id or name is exactly this text.
    [[nodiscard]] std::vector<Identity> objectsCalled(const QString& text) const;
    [[nodiscard]] QModelIndex indexOfObject(Identity object) const;
    /// Returns a text that stands for a type's or a body's row, on any frame.
    [[nodiscard]] QString pathOf(const QModelIndex& group) const;
    [[nodiscard]] std::size_t shownCount() const { return m_nodes.front().objects; }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    using NodeIndex = std::size_t;

    struct Node {
        enum class Kind : std::uint8_t { Root, Type, Body, Object };

        Kind kind = Kind::Root;
        Slot slot = 0;  ///< Of the object, or of a group's first one.
        NodeIndex parent = 0;
        int row = 0;
        std::size_t objects = 0;
        std::vector<NodeIndex> children;
    };

    [[nodiscard]] const Node& nodeOf(const QModelIndex& index) const { return m_nodes[index.internalId()]; }
    [[nodiscard]] QString titleOf(const Node& node) const;
    [[nodiscard]] bool matches(Slot slot) const;
    NodeIndex addNode(Node::Kind kind, Slot slot, NodeIndex parent);
    void rebuild();

    FramePtr m_frame;
    QList<QStringList> m_alternatives;
    std::vector<Node> m_nodes{Node{}};    ///< The root comes first.
    std::vector<NodeIndex> m_nodeBySlot;  ///< 0 for an object that the search leaves out.
};

}  // namespace broadscope::ui
