#include "ui/capture/engine_clients.h"

#include <QObject>

namespace broadscope::ui {
namespace {

EngineClient forJavaScript(const QString& title, const QString& page, const QString& function, const QString& call)
{
    return {title,
            page,
            {"js/"},
            "broadscope-capture/",
            QObject::tr("Run \"npm install ./broadscope-capture\". Then add this where the game is set up."),
            QString("import { %1 } from \"broadscope-capture\";\n%2").arg(function, call)};
}

EngineClient forGodot(int version)
{
    return {
        QString("Godot %1").arg(version),
        "godot",
        {QString("godot%1/").arg(version)},
        "addons/broadscope/",
        QObject::tr("In Godot, open Project > Project Settings > Plugins, and enable Broadscope. It needs no code."),
        {}};
}

EngineClient forC(const QString& title, const QString& name, const QString& world)
{
    return {title,
            name,
            {"broadscope_" + name + ".h", "broadscope_capture.h"},
            {},
            QObject::tr("Open a capture once, and call it straight after each step."),
            QString("#include \"broadscope_%1.h\"\nbsc_capture* capture = bsc_open_%1(NULL);\n\nbsc_%1(capture, %2);")
                .arg(name, world)};
}

EngineClient forPython(const QString& name, const QString& instruction, const QString& argument)
{
    return {name, name,        {"broadscope_" + name + ".py", "broadscope_capture.py"},
            {},   instruction, QString("from broadscope_%1 import attach_%1\nattach_%1(%2)").arg(name, argument)};
}

EngineClient forLua(const QString& title, const QString& name)
{
    return {title,
            name,
            {"broadscope_" + name + ".lua", "broadscope_capture.lua"},
            {},
            QObject::tr("Add this once the world exists."),
            QString("require(\"broadscope_%1\").attach(world)").arg(name)};
}

EngineClient forOwnCode(const QString& language, const QString& page, const QString& file, const QString& code)
{
    return {QObject::tr("My own code, in %1").arg(language),
            page,
            {file},
            {},
            QObject::tr("Open a capture once. On each frame, send your objects and pairs as shown below."),
            code};
}

}  // namespace

std::vector<EngineClient> engineClients()
{
    return {
        forGodot(4),
        forGodot(3),
        {"Unity",
         "unity",
         {"unity/", "BroadscopeCapture.cs"},
         "Assets/Broadscope/",
         QObject::tr("In Unity, select one GameObject, and choose Component > Physics 2D > Broadscope."),
         {}},
        forJavaScript("Phaser (Arcade)", "arcade", "attachArcade", "attachArcade(this.physics.world);"),
        forJavaScript("Phaser (Matter)", "matter", "attachPhaserMatter", "attachPhaserMatter(this.matter);"),
        forJavaScript("matter-js", "matter", "attachMatter", "attachMatter(Matter, engine);"),
        forJavaScript("planck", "planck", "attachPlanck", "attachPlanck(world);"),
        forJavaScript("Rapier 2D", "rapier", "attachRapier", "attachRapier(RAPIER, world);"),
        forC("Box2D 2.4", "box2d", "world"),
        forC("Box2D 3", "box2d3", "worldId"),
        forC("Chipmunk", "chipmunk", "space"),
        forPython("pymunk", QObject::tr("Add this once the space exists."), "space"),
        forPython("pygame", QObject::tr("Add this before the main loop."), {}),
        forLua("LÖVE (love.physics)", "love"),
        forLua("bump.lua", "bump"),
        forOwnCode("C or C++", "c", "broadscope_capture.h",
                   "#include \"broadscope_capture.h\"\nbsc_capture* capture = bsc_open(NULL, NULL);"),
        forOwnCode("C#", "csharp", "BroadscopeCapture.cs", "var capture = new Broadscope.Capture();"),
        forJavaScript(QObject::tr("My own code, in JavaScript"), "javascript", "openCapture",
                      "const capture = openCapture();"),
        forOwnCode("Lua", "lua", "broadscope_capture.lua", "local capture = require(\"broadscope_capture\").open()"),
        forOwnCode("Python", "python", "broadscope_capture.py",
                   "from broadscope_capture import Capture\ncapture = Capture()"),
    };
}

}  // namespace broadscope::ui
