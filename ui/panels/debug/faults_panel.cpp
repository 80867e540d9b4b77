#include "core/faults/faults.h"
#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/state/debug_requests.h"
#include "ui/state/spoilers.h"
#include "ui/theme/wording.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <QWidget>

namespace broadscope::ui {

/// Switches the engine's deliberate faults on and off.
class FaultsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FaultsPanel)

public:
    FaultsPanel(Document& document, Spoilers& spoilers, DebugRequests& requests);
};

FaultsPanel::FaultsPanel(Document& document, Spoilers& spoilers, DebugRequests& requests)
{
    setAccessibleName(tr("Faults"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 2, 8, 6);
    grid->setVerticalSpacing(0);
    QLabel* note = paragraph();
    grid->addWidget(note, 0, 0, 1, 2);
    const auto onChange = [this, &document, &spoilers](const std::function<void()>& update) {
        connect(&document, &Document::setupChanged, this, update);
        connect(&spoilers, &Spoilers::changed, this, update);
    };
    onChange([&spoilers, note] {
        note->setText(spoilers.faultsAreHidden()
                          ? tr("A fault is hidden. Hover over a name to read what that fault does.")
                          : tr("Each fault is a real bug, switched on deliberately. The audit is not told which."));
    });

    for (const std::string_view name : namesOf(FaultKind{})) {
        const FaultKind fault = fromName<FaultKind>(name).value();
        auto* box = new QCheckBox(qs(name));
        box->setAccessibleName(qs(name));
        box->setToolTip(plainTip(qs(mistakeOf(fault))));
        connect(box, &QCheckBox::clicked, this, [&document, fault](bool on) {
            document.editSetup(tr("Switch fault"), [&](Setup& setup) {
                if (on) setup.faults.insert(fault);
                if (!on) setup.faults.erase(fault);
            });
        });
        onChange([&document, &spoilers, box, fault] {
            box->setChecked(!spoilers.faultsAreHidden() && document.setup().faults.contains(fault));
            box->setEnabled(!spoilers.faultsAreHidden());
        });
        auto* example = new QToolButton;
        example->setText(tr("Example"));
        example->setAccessibleName(tr("Example of %1").arg(qs(name)));
        example->setToolTip(tr("Open a small level that shows it"));
        example->setAutoRaise(true);
        connect(example, &QToolButton::clicked, this, [&requests, fault] { Q_EMIT requests.exampleRequested(fault); });
        // The button is hidden in a lesson, because opening another level would end the lesson.
        connect(&document, &Document::originChanged, example,
                [&document, example] { example->setHidden(document.origin().scratch); });

        const int row = grid->rowCount();
        grid->addWidget(box, row, 0);
        grid->addWidget(example, row, 1);
    }
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(grid->rowCount(), 1);
}

template QWidget* createPanel<FaultsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
