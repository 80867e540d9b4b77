#include "tests/ui/course_solutions.h"

#include "ui/panels/types/type_model.h"

namespace broadscope::test {
namespace {

using Deed = std::function<void(User&)>;
using Claim = Solution::Claim;

Deed clicking(const QString& name)
{
    return [=](User& user) { user.clickOn(name); };
}

Deed choosing(const QString& box, const QString& item)
{
    return [=](User& user) { user.choose(box, item); };
}

Deed entering(const QString& field, const QString& text)
{
    return [=](User& user) { user.enter(field, text); };
}

Deed pressing(Qt::Key key, int times, Qt::KeyboardModifiers modifiers = {})
{
    return [=](User& user) {
        for (int time = 0; time < times; ++time) user.key(key, modifiers);
    };
}

Deed flipping(const std::string& one, const std::string& other)
{
    return [=](User& user) {
        user.showTab("Interactions");
        user.clickCell(one, other);
    };
}

Deed dragging(const std::string& id, Vec2 by)
{
    return [=](User& user) { user.drag(user.seen(id).box.centre(), user.seen(id).box.centre() + by); };
}

Deed inTurn(const std::vector<Deed>& deeds)
{
    return [=](User& user) {
        for (const Deed& deed : deeds) deed(user);
    };
}

Deed opening(const QString& kind)
{
    return [=](User& user) {
        user.step(200);
        user.clickFinding(kind);
    };
}

/// Times differ from one computer to the next, so this goes by what the race has just shown.
Deed pickingTheWinner(const QString& control, const QStringList& choices)
{
    return [=](User& user) {
        const auto winner = static_cast<qsizetype>(user.window().lessonRunner().attempt()->race().value().winner());
        control == "Node size" ? user.enter(control, choices[winner]) : user.choose(control, choices[winner]);
    };
}

Deed selecting(const std::string& id)
{
    return [=](User& user) { user.click(user.seen(id).box.centre()); };
}

Solution naming(const QString& fault)
{
    return {choosing("The hidden fault", fault)};
}

std::map<QString, std::vector<Solution>> allSolutions()
{
    constexpr LessonCounter tests = LessonCounter::OverlapTests;
    const Deed grid = choosing("Strategy", "Grid");
    const Solution race{pickingTheWinner("Strategy", {"Grid", "Sweep", "Box2D tree"})};
    const auto rung = [](const QString& name) { return choosing("PCL rung", "PCLs: " + name); };
    const auto control = [](Qt::Key key, int times = 1) { return pressing(key, times, Qt::ControlModifier); };
    return {
        {"terms", {{}, {}, {selecting("hero")}}},
        {"hash",
         {{choosing("Strategy", "Spatial hash"), Claim{tests, 0, 0.1}},
          {selecting("hero")},
          {control(Qt::Key_BracketLeft, 3), Claim{LessonCounter::Refiled, 8, 20}}}},
        {"trees", {{choosing("Strategy", "Quadtree"), Claim{tests, 0, 0.2}}, {}, {selecting("hero")}}},
        {"axes",
         {{inTurn({selecting("crate"),
                   [](User& user) {
                       user.click({380, 260}, Qt::ShiftModifier);
                   }})},
          {clicking("one-sided-axes")}}},
        {"rays", {{}, {selecting("crate")}}},
        {"seams",
         {{[](User& user) {
              user.clickOn("seam-snag");
              user.hover({200, 100});
              user.hold(Qt::Key_Right, true);
              user.step(100);
              user.hold(Qt::Key_Right, false);
          }},
          {}}},
        {"own", {{}, {}, {}}},
        {"everything",
         {{pressing(Qt::Key_F11, 7)},
          {inTurn({control(Qt::Key_A), control(Qt::Key_D)}), Claim{tests, 3.9, 4.2}},
          {grid, Claim{tests, 0, 0.2}}}},
        {"active",
         {{clicking("Active filter"), Claim{tests, 0.035, 0.045}},
          {clicking("Active first filter"), Claim{tests, 1, 1}},
          {clicking("Active"), Claim{LessonCounter::Visited, 1.02, 1.03}}}},
        {"movers",
         {{clicking("Moving filter"), Claim{tests, 0.11, 0.14}},
          {clicking("forget-still-pairs"), Claim{LessonCounter::Pairs, 0, 0}},
          {clicking("report-twice"), Claim{tests, 2, 2}}}},
        {"matrix",
         {{clicking("Types interact filter"), Claim{tests, 0, 0.2}},
          {flipping("bullet", "bullet"), Claim{tests, 0, 0.25}},
          {flipping("player", "coin")}}},
        {"grid",
         {{grid, Claim{tests, 0, 0.1}},
          {control(Qt::Key_BracketRight, 2), Claim{tests, 9.5, 16}},
          {control(Qt::Key_BracketLeft, 3), Claim{LessonCounter::DirtyNodes, 5, 500}},
          {pickingTheWinner("Node size", {"4", "48", "512"})}}},
        {"per-node",
         {{rung("per node"), Claim{LessonCounter::PclRebuilds, 0, 0.2}},
          {pressing(Qt::Key_F11, 9)},
          {control(Qt::Key_BracketRight), Claim{tests, 2, 4}}}},
        {"dirty",
         {{rung("dirty flags")}, {dragging("crate", {64, 0})}, {clicking("first-reader-clears")}, {opening("missed")}}},
        {"no-copy",
         {{rung("no copy"), Claim{LessonCounter::ObjectsCopied, 0.4, 0.6}},
          {rung("linked"), Claim{LessonCounter::ObjectsCopied, 0, 0}},
          {pickingTheWinner("PCL rung", {"PCLs: dirty flags", "PCLs: no copy", "PCLs: linked"})}}},
        {"edge", {{selecting("ship")}, {}, {clicking("edge-rebuild-storm")}}},
        {"pool",
         {{clicking("Pooled")},
          {choosing("When full", "Grow"), Claim{LessonCounter::Capacity, 2, 3}},
          {entering("Capacity", "18"), Claim{LessonCounter::Capacity, 0, 0.1}}}},
        {"stale-contacts", {{clicking("stale-contacts")}, {opening("stale-contact")}, {clicking("stale-contacts")}}},
        {"tunnelling", {{opening("tunnelled")}, {entering("Width", "30")}, {[](User& user) {
                            user.clickItem("Types", 0, ui::TypeModel::Swept);
                        }}}},
        {"strategies", {race, race, race}},
        {"budget",
         {{inTurn({grid, clicking("Active filter"), clicking("Moving filter"), entering("Node size", "16")})},
          {inTurn({flipping("bullet", "bullet"), entering("Node size", "16")})},
          {inTurn({entering("Node size", "32"), clicking("Switch off")})}}},
        {"hidden-fault",
         {naming("ignore-size"), naming("side-neighbours-only"), naming("right-edge-only"), naming("no-wrap-seam"),
          naming("skip-empty-nodes")}},
    };
}

}  // namespace

const std::vector<Solution>& solutionsTo(const QString& lesson)
{
    static const std::map<QString, std::vector<Solution>> all = allSolutions();
    return all.at(lesson);
}

}  // namespace broadscope::test
