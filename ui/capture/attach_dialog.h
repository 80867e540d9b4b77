#pragma once

#include "ui/capture/engine_clients.h"

#include <QCoreApplication>
#include <QDialog>

class QLabel;
class QListWidget;
class QPushButton;
class QTextBrowser;

namespace broadscope::ui {

/// Asks for the user's engine, shows the code that attaches it, and saves its client into their project. It is accepted
/// when they choose to start listening.
class AttachDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(AttachDialog)

public:
    explicit AttachDialog(QWidget& window);

private:
    [[nodiscard]] QLayout* makeSteps();
    [[nodiscard]] const EngineClient& chosen() const;
    void showChosen();
    void saveClient();

    std::vector<EngineClient> m_clients = engineClients();
    QListWidget* m_engines;
    QLabel* m_files;
    QLabel* m_instruction;
    QLabel* m_code;
    QPushButton* m_copy;
    QTextBrowser* m_page;
};

}  // namespace broadscope::ui
