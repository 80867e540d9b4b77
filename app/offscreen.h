#pragma once

#include "app/commands.h"
#include "ui/state/run_copy.h"

#include <QGuiApplication>

/// What the commands that draw have in common.
namespace broadscope::app {

/// Text needs an application, but no display. Keep one of these for as long as anything is drawn.
class OffscreenApplication {
public:
    explicit OffscreenApplication(char* program);

private:
    int m_argumentCount = 1;
    char* m_program;
    std::optional<QGuiApplication> m_application;
};

/// Returns the art of the map that a level is, or was imported from. It is null if there is none.
std::shared_ptr<const Art> artOf(const LoadedLevel& loaded);

/// Returns the input, and the image files that its art is drawn from. An output must replace none of them.
std::vector<std::filesystem::path> filesBehind(const Input& input, const Art* art);

/// Prints a note for each reason that some of the art cannot be drawn.
void printArtProblems(const Input& input, const Art* art);

/// Returns a run that can be read many times: the level, or with null the input's trace.
ui::RunCopy runOf(const Input& input, const LoadedLevel* loaded);

}  // namespace broadscope::app
