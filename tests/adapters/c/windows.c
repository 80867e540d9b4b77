/* A Windows game with winsock2.h, and so windows.h, before or after the client, or with raylib's names instead. */
#ifdef WINDOWS_FIRST
#include <winsock2.h>
#endif

#include "broadscope_capture.h"

#ifdef WINDOWS_LAST
#include <winsock2.h>
#endif

#ifdef RAYLIB
typedef struct Rectangle {
    float x;
} Rectangle;
void CloseWindow(void);
void ShowCursor(void);
#endif

int main(void)
{
    bsc_capture* capture = bsc_open(NULL, NULL);
    bsc_end_frame(capture);
    bsc_close(capture);
    return 0;
}
