#pragma once

#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"
#include "ui/state/state_fwd.h"

#include <QLineEdit>
#include <QStringListModel>

namespace broadscope::ui {

/// Takes a type, a name or an id. Clicking it lists those of the frame on show, and typing narrows the list.
class ObjectField : public QLineEdit {
public:
    ObjectField(const QString& name, const Playback& playback);

    [[nodiscard]] std::string word() const { return text().trimmed().toStdString(); }
    void setWord(const std::string& word);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void listWords();

    const Playback& m_playback;
    QStringListModel* m_words;
};

/// Returns a word for one object alone: its name, or its id if it has no name of its own.
std::string wordForObject(const Frame& frame, Identity object);

/// Returns a word for an object and its like: its type. Where the game has named no type, it stands for itself alone.
std::string wordForKind(const Frame& frame, Identity object);

}  // namespace broadscope::ui
