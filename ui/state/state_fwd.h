#pragma once

namespace broadscope::ui {

// Headers that only hold references to the shared state include this, which keeps rebuilds short.
class DebugRequests;
class Document;
class Highlight;
class LessonRunner;
class LevelEditor;
class LevelSurvey;
class Navigator;
class Playback;
class Selection;
class SourceLoader;
class Spoilers;
class StatusMessages;

}  // namespace broadscope::ui
