#include "ui/panels/debug/faults_panel.h"

#include "core/faults/faults.h"
#include "ui/theme/wording.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace broadscope::ui {

FaultsPanel::FaultsPanel(Session& session)
{
    setAccessibleName(tr("Faults"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 2, 8, 6);
    grid->setVerticalSpacing(0);
    QLabel* note = paragraph();
    grid->addWidget(note, 0, 0, 1, 2);
    connect(&session, &Session::setupChanged, note, [&session, note] {
        note->setText(session.faultsAreHidden() ? tr("A fault is hidden. Hover a name to read what that one does.")
                                                : tr("Real mistakes, made on purpose. The audit is not told which."));
    });
    for (const std::string_view name : namesOf(FaultKind{})) {
        const FaultKind fault = fromName<FaultKind>(name).value();
        auto* box = new QCheckBox(qs(name));
        box->setAccessibleName(qs(name));
        box->setToolTip(plainTip(qs(mistakeOf(fault))));
        connect(box, &QCheckBox::clicked, this, [&session, fault](bool on) {
            session.document.editSetup(tr("Switch fault"), [&](Setup& setup) {
                if (on) setup.faults.insert(fault);
                if (!on) setup.faults.erase(fault);
            });
        });
        connect(&session, &Session::setupChanged, box, [&session, box, fault] {
            box->setChecked(!session.faultsAreHidden() && session.setup().faults.contains(fault));
            box->setEnabled(!session.faultsAreHidden());
        });
        auto* example = new QToolButton;
        example->setText(tr("Example"));
        example->setAccessibleName(tr("Example of %1").arg(qs(name)));
        example->setToolTip(tr("Open a small level that shows it"));
        example->setAutoRaise(true);
        connect(example, &QToolButton::clicked, this, [&session, fault] { Q_EMIT session.exampleRequested(fault); });
        // It would open another level, and so end the lesson.
        connect(&session.document, &Document::originChanged, example,
                [&session, example] { example->setHidden(session.document.origin().scratch); });

        const int row = grid->rowCount();
        grid->addWidget(box, row, 0);
        grid->addWidget(example, row, 1);
    }
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(grid->rowCount(), 1);
}

}  // namespace broadscope::ui
