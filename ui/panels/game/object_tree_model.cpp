#include "ui/panels/game/object_tree_model.h"

#include "core/frame/captions.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/panels/game/object_facts.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QGuiApplication>

#include <map>

namespace broadscope::ui {
namespace {

/// Returns true if two frames would give the same rows. Only a search looks at an object's name and state.
bool listTheSame(const Frame& a, const Frame& b, bool searching)
{
    if (a.objects.size() != b.objects.size() || a.holds.engineDetails != b.holds.engineDetails) return false;
    for (Slot slot = 0; slot < a.objects.size(); ++slot) {
        if (a.objects[slot].identity != b.objects[slot].identity || a.objects[slot].type != b.objects[slot].type)
            return false;
        if (!a.engine) continue;
        const GameObject* one = a.engine->objects[slot].sent.get();
        const GameObject* other = b.engine->objects[slot].sent.get();
        if (one == other) continue;
        if (one->partOf != other->partOf) return false;
        if (searching && (one->name != other->name || stateOfObject(a, slot) != stateOfObject(b, slot))) return false;
    }
    return true;
}

}  // namespace

void ObjectTreeModel::setFrame(FramePtr frame)
{
    if (frame == m_frame) return;
    if (frame && m_frame && listTheSame(*frame, *m_frame, !m_alternatives.isEmpty())) {
        m_frame = std::move(frame);
        return;
    }
    beginResetModel();
    m_frame = std::move(frame);
    rebuild();
    endResetModel();
}

void ObjectTreeModel::search(const QString& text)
{
    beginResetModel();
    m_alternatives.clear();
    for (const QString& alternative : text.split(',')) {
        if (const QStringList words = alternative.split(' ', Qt::SkipEmptyParts); !words.isEmpty())
            m_alternatives << words;
    }
    rebuild();
    endResetModel();
}

std::vector<Identity> ObjectTreeModel::objectsIn(const QModelIndex& index) const
{
    std::vector<Identity> found;
    for (std::vector<NodeIndex> waiting{index.internalId()}; !waiting.empty();) {
        const Node& node = m_nodes[waiting.back()];
        waiting.pop_back();
        if (node.kind == Node::Kind::Object) found.push_back(m_frame->objects[node.slot].identity);
        waiting.insert(waiting.end(), node.children.begin(), node.children.end());
    }
    return found;
}

std::vector<Identity> ObjectTreeModel::objectsCalled(const QString& text) const
{
    const std::string wanted = text.toStdString();
    std::vector<Identity> found;
    for (Slot slot = 0; slot < m_nodeBySlot.size(); ++slot) {
        const Identity object = m_frame->objects[slot].identity;
        if (m_frame->names->has(object.key, wanted)) return {object};
        if (captionOf(*m_frame, slot) == wanted) found.push_back(object);
    }
    return found;
}

QModelIndex ObjectTreeModel::indexOfObject(Identity object) const
{
    const std::optional<Slot> slot = m_frame ? m_frame->slotOf(object) : std::nullopt;
    const NodeIndex node = slot ? m_nodeBySlot[*slot] : 0;
    return node != 0 ? createIndex(m_nodes[node].row, Name, node) : QModelIndex();
}

QString ObjectTreeModel::pathOf(const QModelIndex& group) const
{
    return group.isValid() ? pathOf(group.parent()) + '\n' + titleOf(nodeOf(group)) : QString();
}

QModelIndex ObjectTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column, nodeOf(parent).children[static_cast<std::size_t>(row)]);
}

QModelIndex ObjectTreeModel::parent(const QModelIndex& child) const
{
    const NodeIndex node = nodeOf(child).parent;
    return node != 0 ? createIndex(m_nodes[node].row, Name, node) : QModelIndex();
}

int ObjectTreeModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > Name ? 0 : static_cast<int>(nodeOf(parent).children.size());
}

QVariant ObjectTreeModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) return {};
    const Node& node = nodeOf(index);
    const Theme& theme = Theme::of(QGuiApplication::palette());
    if (index.column() == State) {
        if (role == Qt::DisplayRole)
            return node.kind == Node::Kind::Object ? stateOfObject(*m_frame, node.slot) : figure(node.objects);
        if (role == Qt::TextAlignmentRole) return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        return role == Qt::ForegroundRole ? theme.muted : QVariant();
    }
    if (role == Qt::DisplayRole) return titleOf(node).simplified();
    if (role == Qt::ToolTipRole) return plainTip(titleOf(node));
    if (role != Qt::DecorationRole || node.kind != Node::Kind::Type) return {};
    return swatch(theme.shown(m_frame->setup->colourOf(m_frame->objects[node.slot].type)));
}

QString ObjectTreeModel::titleOf(const Node& node) const
{
    if (node.kind == Node::Kind::Type) return qs((*m_frame->setup)[m_frame->objects[node.slot].type].name);
    if (node.kind == Node::Kind::Body)
        return QObject::tr("body %1").arg(qs(m_frame->engine->objects[node.slot].sent->partOf));
    return qs(captionOf(*m_frame, node.slot));
}

bool ObjectTreeModel::matches(Slot slot) const
{
    if (m_alternatives.isEmpty()) return true;
    const FrameObject& object = m_frame->objects[slot];
    std::string known = m_frame->nameOf(object.identity) + ' ' + (*m_frame->setup)[object.type].name;
    if (m_frame->engine) {
        const GameObject& sent = *m_frame->engine->objects[slot].sent;
        known += ' ' + sent.name + ' ' + sent.partOf;
    }
    const QString text = qs(known) + ' ' + stateOfObject(*m_frame, slot);
    return std::ranges::any_of(m_alternatives, [&](const QStringList& words) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    });
}

ObjectTreeModel::NodeIndex ObjectTreeModel::addNode(Node::Kind kind, Slot slot, NodeIndex parent)
{
    const NodeIndex added = m_nodes.size();
    m_nodes.push_back({kind, slot, parent, static_cast<int>(m_nodes[parent].children.size())});
    m_nodes[parent].children.push_back(added);
    return added;
}

void ObjectTreeModel::rebuild()
{
    m_nodes = {Node{}};
    m_nodeBySlot.assign(m_frame ? m_frame->objects.size() : 0, 0);
    if (!m_frame) return;
    std::map<Key, std::size_t> partsByBody;
    std::vector<std::vector<Slot>> byType(m_frame->setup->types.size());
    for (Slot slot = 0; slot < m_frame->objects.size(); ++slot) {
        if (const std::optional<Key> body = m_frame->rules->of(slot).partOf) ++partsByBody[*body];
        if (matches(slot)) byType[indexOf(m_frame->objects[slot].type)].push_back(slot);
    }
    for (const std::vector<Slot>& members : byType) {
        if (members.empty()) continue;
        const NodeIndex type = addNode(Node::Kind::Type, members.front(), 0);
        m_nodes[type].objects = members.size();
        m_nodes.front().objects += members.size();
        std::map<Key, NodeIndex> bodies;
        for (const Slot slot : members) {
            NodeIndex group = type;
            if (const std::optional<Key> body = m_frame->rules->of(slot).partOf; body && partsByBody[*body] > 1) {
                if (!bodies.contains(*body)) bodies[*body] = addNode(Node::Kind::Body, slot, type);
                group = bodies[*body];
                ++m_nodes[group].objects;
            }
            m_nodeBySlot[slot] = addNode(Node::Kind::Object, slot, group);
        }
    }
}

}  // namespace broadscope::ui
