#pragma once

#include <QStringList>

#include <vector>

namespace broadscope::ui {

/// How a game on one engine is attached.
struct EngineClient {
    QString title;
    QString page;  ///< Its page in docs/engines, without the extension.
    /// What the user needs from core/capture/client. A name that ends in "/" stands for all that is in that folder.
    QStringList files;
    QString folder;       ///< Where those go in the user's project. It is empty, or ends in "/".
    QString instruction;  ///< Where the code goes.
    QString code;         ///< Empty if the engine needs none.
};

std::vector<EngineClient> engineClients();

}  // namespace broadscope::ui
