#include "ui/tools/tool_options.h"

#include "ui/document/document.h"
#include "ui/theme/icons.h"
#include "ui/theme/number_field.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QComboBox>
#include <QToolButton>

namespace broadscope::ui {

template <typename Number>
QAction* ToolOptions::addNumber(const QString& name, double least, double most, Number& target)
{
    auto* field = new NumberField(
        name, least, most, std::is_integral_v<Number> ? NumberField::Kind::Whole : NumberField::Kind::Fractional);
    field->setToolTip(name);
    field->display(static_cast<double>(target));
    connect(field, &NumberField::entered, this, [&target](double value) { target = static_cast<Number>(value); });
    return m_bar.addWidget(field);
}

template <typename Enum>
QAction* ToolOptions::addChoice(const QString& name, const QString& tip, const QStringList& items, Enum& target)
{
    auto* combo = new QComboBox;
    combo->setAccessibleName(name);
    combo->setToolTip(plainTip(tip));
    combo->setFocusPolicy(Qt::TabFocus);
    combo->addItems(items);
    connect(combo, &QComboBox::activated, this, [this, &target](int place) {
        target = static_cast<Enum>(place);
        showOnly(m_wanted);
    });
    return m_bar.addWidget(combo);
}

ToolOptions::ToolOptions(Document& document, ToolSettings& settings, QToolBar& bar)
    : QObject(&bar), m_bar(bar), m_settings(settings)
{
    constexpr double largest = 100'000;
    type = {addTypeChoice(document)};
    role = {addChoice(tr("Role"),
                      tr("The body and behaviour of new objects. Automatic copies the newest object of the type, or "
                         "guesses from the type's name."),
                      {tr("Automatic"), tr("Solid"), tr("Still, no body"), tr("Falling crate"), tr("Patrolling walker"),
                       tr("Wandering flyer"), tr("Chaser"), tr("Platform player"), tr("Top-down player")},
                      settings.role)};
    shape = {addChoice(tr("Shape to draw"),
                       tr("Drag out a circle, a rect or a capsule. Click the corners of a polygon, or of a chain, "
                          "which has no inside."),
                       {tr("Circle"), tr("Rect"), tr("Capsule"), tr("Polygon"), tr("Chain")}, settings.shapeKind),
             addLabel(tr("Radius")), addNumber(tr("Capsule radius"), 0, largest, settings.capsuleRadius)};
    probe = {addChoice(tr("Probe to drag"), tr("The kind of query that a drag makes."),
                       {tr("Ray"), tr("Box"), tr("Circle")}, settings.probeKind)};
    tileSize = {addLabel(tr("Tile size")), addNumber(tr("Tile size"), 1, largest, settings.tileSize)};
    Scatter& how = settings.scatter;
    scatter = {addLabel(tr("Count")),
               addNumber(tr("Scatter count"), 1, limits::objects, how.count),
               addLabel(tr("Size")),
               addNumber(tr("Smallest size"), 0, largest, how.smallest),
               addNumber(tr("Largest size"), 0, largest, how.largest),
               addLabel(tr("Speed")),
               addNumber(tr("Slowest speed"), 0, largest, how.slowest),
               addNumber(tr("Fastest speed"), 0, largest, how.fastest),
               addLabel(tr("Seed")),
               addNumber(tr("Seed"), 0, 1e9, how.seed)};

    snapSwitch = new QAction(tr("S&nap"), this);
    snapSwitch->setObjectName("Snap");
    snapSwitch->setCheckable(true);
    snapSwitch->setChecked(settings.snap.on);
    snapSwitch->setShortcut(Qt::Key_G);
    explain(*snapSwitch, tr("Snap to a grid. Hold Ctrl to suspend it."));
    connect(snapSwitch, &QAction::toggled, this, [&settings](bool on) { settings.snap.on = on; });
    // The bar gets a separate button, so that hiding it does not hide the action in the menu.
    auto* button = new QToolButton;
    button->setDefaultAction(snapSwitch);
    snap = {bar.addWidget(button), addNumber(tr("Snap step"), 1, largest, settings.snap.step)};

    // The bar has the same height for every tool, so that the canvas does not jump when the tool changes.
    bar.setFixedHeight(bar.widgetForAction(type.front())->sizeHint().height() + 8);
}

void ToolOptions::showOnly(const QList<QAction*>& wanted)
{
    m_wanted = wanted;
    const QList<QAction*> unused = m_settings.shapeKind == ShapePart::Kind::Capsule ? QList<QAction*>() : shape.mid(1);
    for (QAction* option : type + role + shape + probe + tileSize + scatter + snap)
        option->setVisible(wanted.contains(option) && !unused.contains(option));
}

QAction* ToolOptions::addLabel(const QString& text)
{
    QLabel* label = plainLabel(text, Tone::Muted);
    label->setIndent(4);
    return m_bar.addWidget(label);
}

QAction* ToolOptions::addTypeChoice(Document& document)
{
    auto* combo = new QComboBox;
    combo->setAccessibleName(tr("Type to make"));
    combo->setToolTip(tr("The type to make"));
    combo->setFocusPolicy(Qt::TabFocus);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(8);
    const auto show = [combo, &document] {
        combo->clear();
        for (std::size_t i = 0; i < document.setup().types.size(); ++i) {
            combo->addItem(swatch(Theme::of(QApplication::palette()).shown(document.setup().colourOf(typeAt(i)))),
                           qs(document.setup().types[i].name));
        }
        if (const auto current = document.currentType()) combo->setCurrentIndex(static_cast<int>(indexOf(*current)));
    };
    connect(&document, &Document::setupChanged, this, show);
    connect(&document, &Document::currentTypeChanged, this, show);
    connect(combo, &QComboBox::activated, this,
            [&document](int place) { document.setCurrentType(static_cast<TypeId>(place)); });
    return m_bar.addWidget(combo);
}

}  // namespace broadscope::ui
