#pragma once

#include "ui/jobs/background_job.h"
#include "ui/panels/debug/approach_search.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QPushButton>

namespace broadscope::ui {

class ObjectField;

/// Takes two objects or types, by name or from the selection, and goes to their closest approach.
class PairQuestion : public QWidget {
    Q_OBJECT

public:
    PairQuestion(const Document& document, const Selection& selection, Playback& playback, Navigator& navigator,
                 const SourceLoader& loader);

    void startTyping();

    /// Brings the fields and the note up to date with the selection and the frame on show.
    void refresh();

    /// Returns what the last search found, while its two objects are selected. Returns null otherwise.
    [[nodiscard]] const FoundApproach* answer() const;

private:
    void ask();
    void forget();
    void take(Result<FoundApproach> found);
    void followSelection();
    [[nodiscard]] QString note() const;

    const Selection& m_selection;
    Playback& m_playback;
    Navigator& m_navigator;
    const SourceLoader& m_loader;
    ObjectField* m_first;
    ObjectField* m_second;
    QPushButton* m_find;
    QLabel* m_note;
    BackgroundJob m_job;
    double m_progress = 0;
    std::optional<FoundApproach> m_found;
    QString m_failure;
    bool m_selectionIsNew = false;  ///< The fields do not show it yet.
};

}  // namespace broadscope::ui
