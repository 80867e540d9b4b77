#include "ui/state/frame_throttle.h"

#include "ui/playback/playback.h"

#include <QTimer>

#include <chrono>
#include <utility>

namespace broadscope::ui {

void onFrameThrottled(const Playback& playback, QObject* receiver, std::function<void()> update)
{
    auto* timer = new QTimer(receiver);
    timer->setSingleShot(true);
    timer->setInterval(std::chrono::milliseconds(100));
    QObject::connect(timer, &QTimer::timeout, receiver, update);
    QObject::connect(&playback, &Playback::frameChanged, receiver, [&playback, timer, update = std::move(update)] {
        if (!playback.isPlaying()) {
            update();
        } else if (!timer->isActive()) {
            timer->start();
        }
    });
}

}  // namespace broadscope::ui
