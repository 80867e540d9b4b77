/* Built as strict C99, with the capture on and compiled out. */
#include "broadscope_capture.h"

int main(int argc, char** argv)
{
    const bsc_options options = {"C", "shot,ray", 2, 16, {0, 0, 90, 60}, 1, 1, 1, 1, 1, 1};
    const uint64_t members[] = {1, 2};
    const uint64_t others[] = {300, UINT64_MAX};
    const float walls[] = {5, 6, 7, 8, -1, -2, 0.5F, 9};
    bsc_capture* capture = bsc_open(argv[argc - 1], &options);

    bsc_interact(capture, "ship", "shot", 1);
    if (bsc_is_recording(capture)) {
        bsc_box(capture, 1, "ship", 1, 2, 3, 4);
        bsc_jumped(capture);
        bsc_filter(capture, 2, 5);
        bsc_pair(capture, 1, 2);
        bsc_box(capture, 2, "shot", 0.1, 0, 1, 1);
        bsc_boxes(capture, "wall", others, walls, 2);
    }
    bsc_ignore(capture, 2, 1, "shooter");
    bsc_dirty(capture, -1, 3);
    bsc_pcl(capture, 0, -2, 1, members, 2);
    bsc_pool_capacity(capture, "gun", 4);
    bsc_pool_fire(capture, "gun", 3, 2);
    bsc_pool_free(capture, "gun", 3, BSC_OFFSCREEN);
    bsc_pool_refuse(capture, "gun");
    bsc_note(capture, "hello");
    bsc_timing(capture, "collide", 0.5);
    bsc_end_frame(capture);
    bsc_close(capture);
    return 0;
}
