#pragma once

#include "ui/jobs/background_job.h"

#include <QWidget>

#include <optional>
#include <type_traits>
#include <utility>

namespace broadscope::ui {

/// Waits for a running job, behind a dialog with a Cancel button if it takes a while. Tells the user if the job fails.
/// `activity` names the work, as in "Opening cave.json".
void waitWithProgressDialog(QWidget* parent, const QString& activity, BackgroundJob& job);

/// Runs `work(progress)` as a `BackgroundJob`, and waits for it as `waitWithProgressDialog` does.
/// Returns nothing if the user cancelled it, or if it threw.
template <typename Work>
auto runWithProgressDialog(QWidget* parent, const QString& activity, Work work)
{
    using Value = std::invoke_result_t<Work, Progress>;
    std::optional<Value> result;
    BackgroundJob job;
    job.run(std::move(work), [&result](Value value) { result.emplace(std::move(value)); });
    waitWithProgressDialog(parent, activity, job);
    return result;
}

}  // namespace broadscope::ui
