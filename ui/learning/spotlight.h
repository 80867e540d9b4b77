#pragma once

#include "core/course/lesson.h"
#include "ui/canvas/canvas.h"

#include <QPointer>
#include <QTimer>

namespace broadscope::ui {

/// Draws a ring round each thing that a lesson asks the user to use, and brings its panel to the front.
class Spotlight : public QObject {
    Q_OBJECT

public:
    Spotlight(Playback& playback, Canvas& canvas);
    ~Spotlight() override { pointAt({}); }
    Spotlight(const Spotlight&) = delete;
    Spotlight& operator=(const Spotlight&) = delete;

    void pointAt(const std::vector<HighlightTarget>& spots);

    /// Returns the first highlighted control, or the next one if that has the keyboard. Returns null if there is none.
    [[nodiscard]] QWidget* nextControl() const;

private:
    struct Target {
        HighlightTarget spot;
        QPointer<QWidget> ring;
        bool scrolledTo = false;
    };

    [[nodiscard]] QWidget* widgetOf(const HighlightTarget& spot) const;
    [[nodiscard]] QRect placeOn(const QWidget& widget, const HighlightTarget& spot) const;
    void moveRings();

    Playback& m_playback;
    Canvas& m_canvas;
    std::vector<Target> m_targets;
    QTimer m_timer;
};

}  // namespace broadscope::ui
