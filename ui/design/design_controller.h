#pragma once

#include "ui/canvas/canvas.h"
#include "ui/editing/edit_controller.h"
#include "ui/files/file_controller.h"

namespace broadscope::ui {

/// Lets a designer play a map as a game: from any spot, and on through its doors and edges into the next level.
class DesignController : public QObject {
    Q_OBJECT

public:
    DesignController(Document& document, Playback& playback, LevelSurvey& survey, StatusMessages& messages,
                     FileController& files, Banners& banners, Canvas& canvas);

    void addControls(QMenu& menu, EditController& editing);

private:
    /// A way into another level that the player is touching.
    struct Passage {
        std::string level;
        std::string arrivesAt;      ///< The map's id of the object where the player comes out.
        std::optional<Vec2> place;  ///< Where the player's corner comes out, for an edge.
    };

    void playFrom(Vec2 point);
    void watchForPassages();
    [[nodiscard]] std::optional<Passage> passageTouched(const Frame& frame) const;
    void offer(const Passage& passage);
    void travel(const Passage& passage);
    void carryOver(const LevelObject& traveller, Vec2 gravity);

    Document& m_document;
    Playback& m_playback;
    StatusMessages& m_messages;
    FileController& m_files;
    Banners& m_banners;
    Canvas& m_canvas;
    /// False until the player has been clear of every passage, so that it does not go straight back the way it came.
    bool m_mayTravel = false;
};

}  // namespace broadscope::ui
