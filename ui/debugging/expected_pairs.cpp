#include "ui/debugging/expected_pairs.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/playback/playback.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>

namespace broadscope::ui {
namespace {

/// Quotes a word for a shell, if it needs that.
QString forShell(QString word)
{
    static const QRegularExpression plain("\\A[\\w./:+=@%-]+\\z");
    return plain.match(word).hasMatch() ? word : '\'' + word.replace('\'', "'\\''") + '\'';
}

/// Returns a pair as `--expect` takes it, or nothing if it cannot: that splits at each comma, and at the first colon.
std::optional<QString> asArgument(const Expectations::value_type& pair)
{
    QStringList words{qs(pair.first), qs(pair.second)};
    if (words[0].contains(':')) words.swapItemsAt(0, 1);
    if (words[0].contains(':') || words.join("").contains(',')) return std::nullopt;
    return forShell(words.join(':'));
}

QString titleOfExpectation(const Expectations::value_type& pair)
{
    return ExpectedPairs::tr("%1 and %2").arg(qs(pair.first), qs(pair.second));
}

}  // namespace

ExpectedPairs::ExpectedPairs(const Document& document, Playback& playback, StatusMessages& messages, Banners& banners)
    : m_document(document), m_playback(playback), m_messages(messages), m_banners(banners)
{
    connect(&playback, &Playback::optionsChanged, this, &ExpectedPairs::showBanner);
}

void ExpectedPairs::addControls(QMenu& menu)
{
    QAction* action = addCommand(menu, tr("E&xpected pairs…"), {}, [this] { showDialog(); });
    explain(*action, tr("Lists the pairs that a captured game should let collide"));
    connect(&m_document, &Document::opened, action,
            [this, action] { action->setEnabled(m_playback.source().holds.gameDetails); });
}

void ExpectedPairs::showBanner()
{
    const Expectations& expected = m_playback.options().expected;
    if (expected.empty()) return m_banners.withdraw(Banners::Topic::Expectations);
    const QString subject =
        expected.size() == 1 ? titleOfExpectation(expected.front()) : tr("%1 pairs").arg(expected.size());
    QString text = tr("Expecting %1 to collide. In CI: %2").arg(subject, command());
    if (!std::ranges::all_of(expected, [](const auto& pair) { return asArgument(pair).has_value(); }))
        text += tr(" (This leaves out names with a comma or a colon. Put those in the trace's “expect”.)");
    if (text == m_banners.textOn(Banners::Topic::Expectations)) return;
    m_banners.post(Banners::Topic::Expectations, text,
                   {{tr("Copy command"), [this] { copyCommand(); }, false},
                    {tr("Expected pairs…"), [this] { showDialog(); }, false}},
                   Banners::Dismissal::Never);
}

void ExpectedPairs::showDialog()
{
    QDialog dialog(m_banners.window());
    dialog.setWindowTitle(tr("Expected pairs"));
    dialog.setMinimumWidth(460);
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Expected pairs"));
    QLabel* shown = paragraph({}, Tone::Normal);
    shown->setProperty("code", true);
    shown->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* remove = buttons->addButton(tr("Remove"), QDialogButtonBox::ActionRole);
    QPushButton* copy = buttons->addButton(tr("Copy command"), QDialogButtonBox::ActionRole);
    buttons->button(QDialogButtonBox::Close)->setDefault(true);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(paragraph(tr("It is an error if anything keeps one of these pairs apart. To add one, pick it in "
                                   "Why? and click “Expect these to collide”.")));
    layout->addWidget(list, 1);
    layout->addWidget(shown);
    layout->addWidget(buttons);

    const auto addRemark = [list](const QString& text) {
        list->addItem(text);
        list->item(list->count() - 1)->setFlags(Qt::NoItemFlags);
    };
    const auto fill = [&] {
        list->clear();
        for (const auto& pair : m_playback.options().expected) list->addItem(titleOfExpectation(pair));
        remove->setEnabled(list->count() > 0);
        list->setCurrentRow(0);
        if (const FramePtr& frame = m_playback.frame(); frame && frame->engine) {
            for (const auto& pair : frame->engine->rules->expect)
                addRemark(tr("%1, as the game itself asks").arg(titleOfExpectation(pair)));
        }
        if (list->count() == 0) addRemark(tr("No pair is expected yet."));
        shown->setText(command());
    };
    fill();
    connect(remove, &QPushButton::clicked, &dialog, [&] {
        const auto row = static_cast<std::size_t>(list->currentRow());
        m_playback.changeOptions([row](RunOptions& options) {
            if (row < options.expected.size())
                options.expected.erase(options.expected.begin() + static_cast<std::ptrdiff_t>(row));
        });
        fill();
    });
    connect(copy, &QPushButton::clicked, this, &ExpectedPairs::copyCommand);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.exec();
}

void ExpectedPairs::copyCommand()
{
    QGuiApplication::clipboard()->setText(command());
    m_messages.show(tr("Copied: %1").arg(command()));
}

QString ExpectedPairs::command() const
{
    // A live capture has no file until it is saved.
    const QString file = m_playback.source().can.goLive ? "capture.bstrace" : m_document.origin().name;
    QString text = "broadscope check " + forShell(file);
    for (const auto& pair : m_playback.options().expected) {
        if (const std::optional<QString> argument = asArgument(pair)) text += " --expect " + *argument;
    }
    return text;
}

}  // namespace broadscope::ui
