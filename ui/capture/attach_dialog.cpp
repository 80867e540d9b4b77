#include "ui/capture/attach_dialog.h"

#include "ui/capture/client_files.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/manual_page.h"
#include "ui/theme/wording.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QGuiApplication>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QTextBrowser>

namespace broadscope::ui {
namespace {

constexpr const char* lastEngineKey = "attach/engine";
constexpr const char* lastProjectKey = "attach/project";

QString placeOf(const EngineClient& client)
{
    return client.folder.isEmpty() ? client.files.join(", ") : client.folder;
}

}  // namespace

AttachDialog::AttachDialog(QWidget& window)
    : QDialog(&window), m_engines(new QListWidget), m_files(paragraph()), m_instruction(paragraph({}, Tone::Heading)),
      m_code(plainLabel()), m_copy(new QPushButton(tr("Copy"))), m_page(new QTextBrowser)
{
    setWindowTitle(tr("Attach a game"));
    m_engines->setAccessibleName(tr("Engine"));
    m_engines->setFixedWidth(200);
    m_engines->setSpacing(2);
    for (const EngineClient& client : m_clients) m_engines->addItem(client.title);
    m_page->setAccessibleName(tr("About this engine"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* listen = buttons->addButton(tr("Listen for the game"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(16);
    layout->addWidget(plainLabel(tr("What does your game run on?")), 0, 0);
    layout->addWidget(m_engines, 1, 0);
    layout->addLayout(makeSteps(), 0, 1, 2, 1);
    layout->addWidget(buttons, 2, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    listen->setDefault(true);
    resize(960, 680);

    connect(m_engines, &QListWidget::currentRowChanged, this, &AttachDialog::showChosen);
    const auto last = std::ranges::find(m_clients, QSettings().value(lastEngineKey).toString(), &EngineClient::title);
    m_engines->setCurrentRow(last != m_clients.end() ? static_cast<int>(last - m_clients.begin()) : 0);
    m_engines->setFocus();
}

QLayout* AttachDialog::makeSteps()
{
    auto* save = new QPushButton(tr("Save into my project…"));
    connect(save, &QPushButton::clicked, this, &AttachDialog::saveClient);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(chosen().code);
        m_copy->setText(tr("Copied"));
    });
    m_code->setProperty("code", true);
    m_code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_code->setMargin(6);

    m_files->setIndent(16);
    m_code->setIndent(10);

    auto* steps = new QGridLayout;
    steps->setVerticalSpacing(10);
    steps->addWidget(plainLabel(tr("1. Put the client in your project."), Tone::Heading), 0, 0);
    steps->addWidget(m_files, 1, 0);
    steps->addWidget(save, 0, 1, 2, 1, Qt::AlignTop);
    steps->addWidget(m_instruction, 2, 0);
    steps->addWidget(m_code, 3, 0);
    steps->addWidget(m_copy, 3, 1, Qt::AlignTop);
    steps->addWidget(plainLabel(tr("3. Press Listen for the game, and start your game."), Tone::Heading), 4, 0);
    steps->setRowMinimumHeight(5, 8);
    steps->addWidget(m_page, 6, 0, 1, 2);
    steps->setColumnStretch(0, 1);
    steps->setRowStretch(6, 1);
    return steps;
}

const EngineClient& AttachDialog::chosen() const
{
    return m_clients.at(static_cast<std::size_t>(std::max(0, m_engines->currentRow())));
}

void AttachDialog::showChosen()
{
    const EngineClient& client = chosen();
    QSettings().setValue(lastEngineKey, client.title);
    m_files->setText(placeOf(client));
    m_instruction->setText("2. " + client.instruction);
    m_code->setText(client.code);
    m_code->setVisible(!client.code.isEmpty());
    m_copy->setText(tr("Copy"));
    m_copy->setVisible(!client.code.isEmpty());
    showManualPage(*m_page, "engines/" + client.page);
}

void AttachDialog::saveClient()
{
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Choose your project's folder"),
                                                             QSettings().value(lastProjectKey).toString());
    if (folder.isEmpty()) return;
    QSettings().setValue(lastProjectKey, folder);
    const std::vector<ClientFile> files = filesOf(chosen());
    if (const QStringList differing = differingFiles(files, folder); !differing.isEmpty()) {
        constexpr qsizetype mostListed = 8;
        PlainMessage question(this, QMessageBox::Question, tr("Replace the client?"),
                              tr("The project has other versions of these files. Any changes in them would be lost.") +
                                  "\n\n" + differing.mid(0, mostListed).join('\n') +
                                  (differing.size() > mostListed ? "\n…" : ""),
                              QMessageBox::Cancel);
        const QPushButton* replace = question.addButton(tr("Replace"), QMessageBox::DestructiveRole);
        question.exec();
        if (question.clickedButton() != replace) return;
    }
    if (const std::optional<Diagnostic> error = saveClientFiles(files, folder))
        return showError(this, tr("Not saved"), qs(error->text()));
    m_files->setText(tr("Saved %1 in %2").arg(placeOf(chosen()), QDir::toNativeSeparators(folder)));
}

}  // namespace broadscope::ui
