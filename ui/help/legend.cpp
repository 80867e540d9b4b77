#include "ui/help/legend.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QGridLayout>
#include <QPainter>
#include <QScrollArea>
#include <QSvgRenderer>

namespace broadscope::ui {
namespace {

/// Shows a 64 by 32 SVG drawing, in which a name such as @pcl stands for that colour of the theme.
class Sample : public QWidget {
public:
    explicit Sample(QString shapes) : m_shapes(std::move(shapes)) { setFixedSize(64, 32); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::of(QApplication::palette());
        const QString svg = theme.filledIn(
            "<svg viewBox='0 0 64 32'><rect width='64' height='32' rx='3' fill='@world'/><g fill='none'>" + m_shapes +
            "</g></svg>");
        QPainter painter(this);
        QSvgRenderer(svg.toUtf8()).render(&painter);
    }

private:
    QString m_shapes;
};

struct LegendEntry {
    const char* shapes = nullptr;
    QString term;
    QString meaning;
};

std::vector<LegendEntry> legendEntries()
{
    return {
        {"<rect x='5' y='9' width='14' height='14' fill='#e87d52'/><rect x='25' y='9' width='14' height='14' "
         "fill='#e87d52' opacity='.5'/>"
         "<rect x='45.5' y='9.5' width='13' height='13' stroke='#e87d52' stroke-dasharray='3 2'/>",
         QObject::tr("Object"),
         QObject::tr("Drawn in its type's colour: bright if it moved, dim if still, dashed if inactive. An object "
                     "searches for pairs only if it is active, has moved, and its type interacts with some type. Such "
                     "an object is called curious.")},
        {"<circle cx='17' cy='16' r='10' fill='#e87d52'/><path d='M17 16l8-5' stroke='@world'/><path d='M35 "
         "26l23-20v20z' fill='#e87d52' opacity='.5'/><path d='M35 6h23v20H35z' stroke='@muted'/>",
         QObject::tr("True shape"),
         QObject::tr(
             "A circle, rect, capsule, polygon or chain, which collides by its own outline. The line in a circle shows "
             "how it is turned. The grey box is its bounds, which are all that the broad phase sees.")},
        {"<path d='M8 11h48v11H8z' fill='#e87d52' opacity='.5'/><path d='M12 18l4-4 4 4M28 18l4-4 4 4M44 18l4-4 4 4' "
         "stroke='@text'/>",
         QObject::tr("One-way"),
         QObject::tr("It holds what comes down on it from above, and lets everything else through.")},
        {"<path d='M4.5 8.5h15v15h-15z' fill='#e87d52'/><path d='M24.5 8.5h15v15h-15zM24.5 16l7.5-7.5M24.5 "
         "23.5l15-15M32 "
         "23.5l7.5-7.5' stroke='#e87d52'/><path d='M44.5 8.5h15v15h-15z' fill='#e87d52' fill-opacity='.25' "
         "stroke='#e87d52' stroke-opacity='.7'/>",
         QObject::tr("Kind of body"),
         QObject::tr("In a captured game: solid if dynamic, hatched if kinematic, and faint if static.")},
        {"<path d='M4.5 8.5h15v15h-15z' stroke='#e87d52' stroke-dasharray='4 2'/><path d='M24.5 8.5h15v15h-15z' "
         "fill='@muted' fill-opacity='.45' stroke='#e87d52'/><path d='M29.5 13.5h5l-5 5h5' stroke='@text'/><path "
         "d='M44.5 8.5h15v15h-15z' stroke='@muted' stroke-dasharray='1 2'/>",
         QObject::tr("Sensor, asleep, off"),
         QObject::tr("In a captured game: a sensor is dashed, a sleeping body has a z, and an object that is switched "
                     "off is a dotted grey outline.")},
        {"<circle cx='12' cy='20' r='3' fill='@contact'/><path d='M12 20V8' stroke='@contact'/><circle cx='32' cy='16' "
         "r='3' stroke='@contact'/><path d='M52 12l4 4-4 4-4-4z' stroke='@contact'/>",
         QObject::tr("Game's contact"),
         QObject::tr("A dot is a point that the game reported, with a tick along its normal. A ring is a sensor's. A "
                     "diamond is a pair that came with no point. A grey mark was held open without a test.")},
        {"<path d='M5 26q16-26 42-12' stroke='#e87d52' opacity='.6'/><circle cx='52' cy='17' r='6' fill='#e87d52'/>",
         QObject::tr("Trail"),
         QObject::tr("The way by which a game's object came. A selected object's has a dot for each step.")},
        {"<path d='M4 16h34M40.5 5.5h12v21h-12z' stroke='@accent'/><path d='M42 16h20' stroke='@accent' "
         "stroke-dasharray='1 2'/><circle cx='40' cy='16' r='3' fill='@contact'/>",
         QObject::tr("Game's query"),
         QObject::tr("A ray or an area that the game asked about. What it hit is outlined, with a dot where a ray "
                     "enters. A ray is dotted past its nearest hit.")},
        {"<circle cx='16' cy='16' r='7' fill='#e87d52'/><path d='M5.5 4.5h21v23h-21z' stroke='@text' "
         "stroke-dasharray='4 2 1 2'/><circle cx='47' cy='16' r='7' fill='#e87d52'/><path d='M38.5 7.5h17v17h-17z' "
         "stroke='@body'/>",
         QObject::tr("Sprite, game's bounds"),
         QObject::tr("The broken box is where the game draws an object. The solid one is the bounding box that the "
                     "game used for it.")},
        {"<path d='M18.5 0v32M46.5 0v32M0 2.5h64M0 29.5h64' stroke='@line'/><text x='22' y='15' font-size='10' "
         "fill='@muted'>3</text>",
         QObject::tr("Node"),
         QObject::tr("A square of the grid, showing how many objects are stored in it. An object's root node is the "
                     "one that holds its centre. An object larger than a node is stored in several.")},
        {"<path d='M19.5 3.5h25v25h-25zM19.5 12l9-9M19.5 20l17-17M20 28l24-24M28 28l16-16M36 28l8-8' "
         "stroke='@dirty'/><path d='M36 3h9v9z' fill='@dirty'/>",
         QObject::tr("Dirty node"),
         QObject::tr("A node that an object has just entered or left. Moving inside a node does not make it dirty. The "
                     "mark fades over half a second.")},
        {"<path d='M6.5 2.5h51v27h-51zM32 16 14 9M32 16l18 7' stroke='@pcl'/><path d='M24.5 10.5h15v11h-15z' "
         "stroke='@pcl' stroke-dasharray='3 2'/>",
         QObject::tr("PCL"),
         QObject::tr("A potential collision list: everything in one node and the eight around it. Hover over a node or "
                     "an object to see the list's outline, a line to each member, and its age in frames.")},
        {"<circle cx='14' cy='16' r='3' fill='@pcl'/><path d='M32 10l6 6-6 6-6-6z' fill='@pcl'/><circle cx='50' "
         "cy='16' r='3' stroke='@pcl'/>",
         QObject::tr("Cached PCL"),
         QObject::tr("Dot: a cache hit, reused this frame. Diamond: rebuilt this frame. Ring: still valid, but not "
                     "used this frame.")},
        {"<path d='M4 26h22M34 26h24M16 20h26M22 14h8' stroke='#e87d52' stroke-width='4'/>", QObject::tr("Intervals"),
         QObject::tr("With the Sweep strategy: the range that each object covers along the sorted axis. Stacked ranges "
                     "overlap, so their objects are tested.")},
        {"<path d='M8.5 2.5h48v26h-48zM32.5 2v27M8 15.5h49M20.5 2v13' stroke='@muted'/><path d='M33 16h23v12h-23z' "
         "stroke='@pcl' stroke-width='2'/>",
         QObject::tr("Cells and squares"),
         QObject::tr("With the spatial hash or the quadtree: where objects are filed. The violet ones hold the object "
                     "under the pointer.")},
        {"<path d='M4.5 2.5h55v27h-55z' stroke='@pcl'/><path d='M8.5 6.5h18v14h-18z' stroke='@muted'/><path d='M36.5 "
         "10.5h19v15h-19z' stroke='@dirty'/>",
         QObject::tr("Fat box"),
         QObject::tr("With Box2D's tree: the area in which an object can move without being reinserted. It is amber "
                     "when new. Violet boxes are the tree's branches.")},
        {"<path d='M0 4.5h64M0 27.5h64' stroke='@pcl'/><path d='M0 16.5h64' stroke='@muted' stroke-dasharray='1 2'/>",
         QObject::tr("Row"),
         QObject::tr("With the Packed strategy: a strip whose objects are sorted from left to right. Solid lines "
                     "separate the rows of moving objects, and dotted lines the rows of still objects.")},
        {"<rect x='28' y='13' width='8' height='6' fill='@contact'/><circle cx='32' cy='16' r='12' stroke='@contact'/>",
         QObject::tr("Contact"),
         QObject::tr(
             "The area where two boxes overlap, or the points where two true shapes touch. A pair is two active "
             "objects whose types interact and whose shapes overlap. An expanding ring marks a new contact.")},
        {"<circle cx='20' cy='16' r='3' fill='@contact'/><path d='M20 16h24M38 12l6 4-6 4' stroke='@contact' "
         "stroke-width='1.5'/>",
         QObject::tr("Normal"),
         QObject::tr("The way to move a pair's second object to part it from the first. The depth is how far.")},
        {"<circle cx='23' cy='11' r='9' fill='#e87d52' opacity='.5'/><circle cx='39' cy='22' r='8' fill='#e87d52' "
         "opacity='.5'/><path d='M28 12h7v9h-7z' stroke='@pcl' fill='@pcl' fill-opacity='.3'/>",
         QObject::tr("Rejected candidate"),
         QObject::tr("A candidate is two objects whose bounds overlap. If their shapes do not, the narrow phase "
                     "rejects it. The box is where the bounds overlap, and the line crosses the gap.")},
        {"<path d='M4 16h56' stroke='@text'/><path d='M8 13h19' stroke='#e87d52' stroke-width='4'/><path d='M36 19h20' "
         "stroke='@accent' stroke-width='4'/><path d='M27 2v11M36 2v17' stroke='@text' stroke-dasharray='1 2'/>",
         QObject::tr("Separating axis"),
         QObject::tr("Why? draws it for two convex shapes, with the range that each covers along it. A gap between the "
                     "ranges proves that the shapes do not overlap. Dots mark their nearest points.")},
        {"<path d='M4.5 4.5h18v23h-18zM22.5 4.5h18v23h-18z' stroke='@pcl' fill='@pcl' fill-opacity='.15'/><path d='M8 "
         "20l50-8' stroke='@accent' stroke-width='2'/><circle cx='33' cy='16' r='3' fill='@contact'/>",
         QObject::tr("Probe"),
         QObject::tr("A query that you drag with the Probe tool. Its hits have the colour of contacts. The nodes that "
                     "were searched, and the objects that were looked at but missed, are violet.")},
        {"<circle cx='18' cy='16' r='11' stroke='@finding' stroke-width='2'/><circle cx='46' cy='16' r='11' "
         "stroke='@finding' stroke-width='2' stroke-dasharray='5 3'/>",
         QObject::tr("Finding"),
         QObject::tr("A problem found by the audit, which checks each frame's pairs independently. A solid ring is an "
                     "error, such as a missed pair. A dashed ring is a warning, such as tunnelling. The timeline shows "
                     "them as filled and hollow triangles, and shows unchecked frames as a dotted band.")},
        {"<circle cx='32' cy='16' r='5' stroke='@text'/><path d='M32 8v6M32 18v6M24 16h6M34 16h6' stroke='@text'/>",
         QObject::tr("Weapon"),
         QObject::tr("Drawn where it stands, or above the object that carries it. Click it to edit it.")},
        {"<path d='M8.5 5.5h47v21h-47z' stroke='@muted' stroke-dasharray='4 2'/>", QObject::tr("View"),
         QObject::tr("The game's visible area. A bullet wholly outside it goes back to its pool.")},
        {"<path d='M10.5 9.5h13v13h-13z' stroke='@body'/><path d='M38.5 9.5h13v13h-13z' stroke='@body' "
         "stroke-dasharray='1 2'/>",
         QObject::tr("Box2D shape"),
         QObject::tr("Solid if the body is awake, dotted if static or asleep. It is slightly smaller than its object's "
                     "box, so that touching bodies count as a pair.")},
        {"<path d='M6 3h26v26H6z' fill='@heat' opacity='.25'/><path d='M32 3h26v26H32z' fill='@heat' opacity='.7'/>",
         QObject::tr("Heat"), QObject::tr("How many overlap tests the objects in a node needed.")},
        {"<path d='M6 3h26v26H6z' fill='@contact' opacity='.3'/><path d='M32 3h26v26H32z' fill='@finding' "
         "opacity='.3'/>"
         "<path d='M32 16 45 3M32 29 58 3M45 29l13-13' stroke='@finding'/>",
         QObject::tr("Reach"),
         QObject::tr("The player can get to what is shaded. Where it is hatched too, the player would be trapped.")},
        {"<path d='M4 26q12-34 24-4t16-8' stroke='@accent'/><path d='m43 8 10 10m0-10-10 10' stroke='@finding' "
         "stroke-width='2'/>",
         QObject::tr("Player's trail"),
         QObject::tr("Where the player has gone. At a cross, a hazard or a fall sent it back.")},
        {"<rect x='5' y='8' width='16' height='16' rx='3' fill='@accent'/><rect x='24' y='8' width='16' height='16' "
         "rx='3' fill='@muted' opacity='.4'/>"
         "<rect x='43.5' y='8.5' width='15' height='15' rx='3' stroke='@muted'/>",
         QObject::tr("Pool slot"),
         QObject::tr("Filled while its bullet is in flight, grey when free, hollow if never used. The number says how "
                     "often it has been used. The tick on the gauge marks the most bullets in flight at once.")},
        {"<rect x='9' y='6' width='20' height='20' rx='3' fill='@edge'/><path d='M22 7h6v6z' fill='@text'/><rect "
         "x='35' y='6' width='20' height='20' rx='3' fill='@raised'/>",
         QObject::tr("Matrix cell"),
         QObject::tr("Coloured if its two types interact, and shows this frame's number of tests. A corner mark means "
                     "that it has a reaction. Hover over it to see its tests and pairs on the canvas.")},
    };
}

}  // namespace

QWidget* makeLegend()
{
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setSpacing(10);
    grid->setColumnStretch(2, 1);
    int row = 0;
    for (const LegendEntry& entry : legendEntries()) {
        grid->addWidget(new Sample(entry.shapes), row, 0);
        grid->addWidget(plainLabel(entry.term, Tone::Heading), row, 1);
        grid->addWidget(paragraph(entry.meaning, Tone::Normal), row++, 2);
    }
    auto* area = new QScrollArea;
    area->setAccessibleName(QObject::tr("Legend"));
    area->setWidget(page);
    area->setWidgetResizable(true);
    return area;
}

}  // namespace broadscope::ui
