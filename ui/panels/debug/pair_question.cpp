#include "ui/panels/debug/pair_question.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/debug/object_field.h"
#include "ui/playback/playback.h"
#include "ui/state/navigator.h"
#include "ui/state/run_copy.h"
#include "ui/theme/wording.h"

#include <QCompleter>
#include <QGridLayout>

namespace broadscope::ui {

PairQuestion::PairQuestion(const Document& document, const Selection& selection, Playback& playback,
                           Navigator& navigator, const SourceLoader& loader)
    : m_selection(selection), m_playback(playback), m_navigator(navigator), m_loader(loader),
      m_first(new ObjectField(tr("First type or object"), playback)),
      m_second(new ObjectField(tr("Second type or object"), playback)), m_find(new QPushButton), m_note(paragraph())
{
    m_find->setToolTip(plainTip(tr("Searches the whole run, and goes to the frame on which these two go wrong, first "
                                   "collide, or come closest.")));
    m_find->setFixedWidth(fontMetrics().horizontalAdvance(tr("Cancel")) + 18);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(4);
    grid->addWidget(m_first, 0, 0);
    grid->addWidget(m_second, 0, 1);
    grid->addWidget(m_find, 0, 2);
    grid->addWidget(m_note, 1, 0, 1, 3);

    connect(m_find, &QPushButton::clicked, this, [this] { m_job.isRunning() ? forget() : ask(); });
    for (ObjectField* field : {m_first, m_second}) {
        connect(field, &QLineEdit::returnPressed, this, &PairQuestion::ask, Qt::QueuedConnection);
        connect(field->completer(), qOverload<const QString&>(&QCompleter::activated), this, &PairQuestion::ask,
                Qt::QueuedConnection);
        connect(field, &QLineEdit::textEdited, this, [this] { m_selectionIsNew = false; });
    }
    connect(&m_job, &BackgroundJob::progressed, this, [this](double done) {
        m_progress = done;
        refresh();
    });
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const QString& why) { m_failure = tr("The run could not be searched: %1.").arg(why); });
    connect(&m_job, &BackgroundJob::ended, this, &PairQuestion::refresh);
    connect(&selection, &Selection::changed, this, [this] {
        m_selectionIsNew = true;
        m_failure.clear();
    });
    connect(&document, &Document::edited, this, &PairQuestion::forget);
    connect(&document, &Document::opened, this, [this] {
        m_first->clear();
        m_second->clear();
        forget();
    });
    refresh();
}

void PairQuestion::startTyping()
{
    m_first->setFocus();
    m_first->selectAll();
}

void PairQuestion::refresh()
{
    if (m_selectionIsNew) followSelection();
    m_find->setText(m_job.isRunning() ? tr("Cancel") : tr("Find"));
    m_find->setEnabled(m_playback.frame() != nullptr);
    m_note->setText(note());
    m_note->setVisible(!m_note->text().isEmpty());
}

const FoundApproach* PairQuestion::answer() const
{
    const Frame* frame = m_playback.frame().get();
    const std::vector<Identity>& items = m_selection.items();
    if (!m_found || frame == nullptr || items.size() != 2) return nullptr;
    const bool isSelected = std::ranges::is_permutation(std::array{frame->nameOf(items[0]), frame->nameOf(items[1])},
                                                        std::array{m_found->approach.first, m_found->approach.second});
    return isSelected ? &*m_found : nullptr;
}

void PairQuestion::ask()
{
    for (ObjectField* field : {m_first, m_second}) {
        if (field->word().empty()) return field->setFocus();
    }
    if (m_playback.frame() == nullptr) return;
    m_playback.setPlaying(false);
    forget();
    m_job.run([run = RunCopy::ofOpenRun(m_playback, m_loader), words = WordPair(m_first->word(), m_second->word())](
                  const Progress& progress) { return searchForApproach(run, words, progress); },
              [this](Result<FoundApproach> found) { take(std::move(found)); });
    refresh();
}

void PairQuestion::forget()
{
    m_job.cancel();
    m_progress = 0;
    m_found.reset();
    m_failure.clear();
    refresh();
}

void PairQuestion::take(Result<FoundApproach> found)
{
    if (!found) {
        m_navigator.selectNothing();
        m_failure = qs(found.error().cause);
        return;
    }
    m_found = std::move(*found);
    m_navigator.goTo(m_found->approach.frame, {m_found->approach.first, m_found->approach.second});
    // The keys go back to playing and stepping, which is what comes next.
    if (m_first->hasFocus() || m_second->hasFocus()) m_find->setFocus();
}

/// A finding's objects are selected before its frame is shown, so this tries again until the frame has them.
void PairQuestion::followSelection()
{
    const Frame* frame = m_playback.frame().get();
    const std::vector<Identity>& items = m_selection.items();
    if (items.empty() || items.size() > 2 || answer() != nullptr) {
        m_selectionIsNew = false;
        return;
    }
    if (frame == nullptr || !frame->names->knows(items.back().key)) return;
    m_first->setWord(wordForObject(*frame, items.front()));
    m_second->setWord(items.size() == 2 ? wordForObject(*frame, items.back()) : std::string());
    m_selectionIsNew = !std::ranges::all_of(items, [&](Identity item) { return frame->slotOf(item).has_value(); });
}

QString PairQuestion::note() const
{
    if (m_job.isRunning()) return tr("Searching the run: %1%").arg(qRound(100 * m_progress));
    const FoundApproach* found = answer();
    if (found == nullptr || found->approach.frame != m_playback.frame()->number) return m_failure;
    switch (found->approach.reason) {
    case ApproachFinder::Approach::Reason::Finding: return tr("This is where it goes wrong.");
    case ApproachFinder::Approach::Reason::FirstReport: return tr("They do collide. This is the first time.");
    case ApproachFinder::Approach::Reason::Nearest: break;
    }
    return tr("Their closest approach in frames %1 to %2.").arg(found->searched.first).arg(found->searched.last);
}

}  // namespace broadscope::ui
