#include "ui/document/document.h"
#include "ui/panels/inspector/level_form.h"

#include <QCoreApplication>

namespace broadscope::ui {
namespace {

class WorldForm final : public LevelForm<Setup> {
    Q_DECLARE_TR_FUNCTIONS(WorldForm)

public:
    WorldForm(Document& document, Selection& selection, StatusMessages& messages)
        : LevelForm(document, selection, messages)
    {
        const auto bounds = [this](const QString& name, double least, float Box::*part) {
            return number(name, least, farthest, member(&Setup::space, &Space::bounds, part));
        };
        addRow(tr("Corner"), tr("The world's top-left corner."),
               {bounds(tr("World x"), -farthest, &Box::x), bounds(tr("World y"), -farthest, &Box::y)});
        addRow(tr("Size"), tr("Width and height, in pixels. You can also drag the sides with the World tool."),
               {bounds(tr("World width"), 1, &Box::width), bounds(tr("World height"), 1, &Box::height)});
        addRow(tr("Edges"),
               tr("Open: objects may leave. Bounce: they rebound. Wrap: they come back on the other side."),
               {choice(tr("Edges"), member(&Setup::space, &Space::edges))});
        addRow({}, tr("A platform player that reaches the bottom edge has fallen out, and is sent back to its start."),
               {flag(tr("The bottom is a pit"), member(&Setup::pits))});
        onlyIf([](const Setup& setup) { return setup.space.edges == Edges::Bounce && setup.gravity.y > 0; });
        addRow(tr("Gravity"), tr("In pixels per second squared. It pulls dynamic bodies and platform players."),
               vector(tr("Gravity"), -farthest, &Setup::gravity));
        addViewRows();
    }

private:
    void addViewRows()
    {
        const auto view = [this](const QString& name, double least, float Box::*part) {
            return numberBy(
                name, least, farthest, NumberField::Kind::Fractional,
                [part](const Setup& setup) { return setup.startView().*part; },
                [part](Setup& setup, double value) {
                    setup.view.emplace(setup.startView()).*part = static_cast<float>(value);
                });
        };
        addHeading(tr("View"));
        addRow(tr("Corner"), tr("The game's visible area. A bullet that leaves it returns to its pool."),
               {view(tr("View x"), -farthest, &Box::x), view(tr("View y"), -farthest, &Box::y)});
        onlyIf([](const Setup& setup) { return !setup.viewFollows; });
        addRow(tr("Size"), tr("Width and height, in pixels. You can also drag the sides with the World tool."),
               {view(tr("View width"), 0, &Box::width), view(tr("View height"), 0, &Box::height)});
        QCheckBox* follows = flagBy(
            tr("Follows the player"), [](const Setup& setup) { return setup.viewFollows.has_value(); },
            [this](Setup& setup, bool on) { setup.viewFollows = on ? player() : std::nullopt; });
        addRow(
            {},
            tr("The view keeps the player in its middle, as far as the world's edges allow. The level needs a player."),
            {follows});
        onRefresh([this, follows](const Items& all) { follows->setEnabled(player() || all.front()->viewFollows); });
    }

    [[nodiscard]] std::optional<Key> player() const
    {
        const LevelObject* found = document().level().firstPlayer();
        return found != nullptr ? std::optional(found->key) : std::nullopt;
    }

    [[nodiscard]] Items items() const override { return {&document().setup()}; }
    void change(const QString& what, const Change& change) override { document().editSetup(undoText(what), change); }
};

}  // namespace

FormBase* makeWorldForm(Document& document, Selection& selection, StatusMessages& messages)
{
    return new WorldForm(document, selection, messages);
}

}  // namespace broadscope::ui
