/* Frozen: never edit this file. See README.md.
 * A game in C99 that makes every call of the capture client, and misses one pair on frame 1. */
#include "broadscope_capture.h"

int main(int argc, char** argv)
{
    const bsc_options positional = {"C", "shot", 2, 64, {0, 0, 640, 480}, 0, 0, 0, 0, 0, 0};
    const bsc_options designated = {.game = positional.game,
                                    .swept = positional.swept,
                                    .pixels_per_unit = positional.pixels_per_unit,
                                    .node_size = positional.node_size,
                                    .world = {0, 0, positional.world[2], positional.world[3]},
                                    .wraps = 0,
                                    .y_up = 0,
                                    .candidates = 0,
                                    .shared_edges = 0,
                                    .both_directions = 1,
                                    .both_masks = 1};
    const bsc_ending endings[] = {BSC_HIT, BSC_OFFSCREEN, BSC_EXPIRED, BSC_RECYCLED};
    const uint64_t members[] = {1, 2, 3};
    const uint64_t wall_ids[] = {10, 11};
    const float walls[] = {300, 0, 16, 16, 308, 0, 16, 16};
    bsc_capture* capture = bsc_open(argv[argc - 1], &designated);

    bsc_interact(capture, "player", "coin", 1);
    bsc_interact(capture, "wall", "wall", 0);
    for (int frame = 0; frame < 4 && bsc_is_recording(capture); ++frame) {
        bsc_box(capture, 1, "player", 0, 0, 10, 10);
        bsc_jumped(capture);
        bsc_filter(capture, 1, 3);
        bsc_box(capture, 2, "coin", 5, 5, 4, 4);
        bsc_box(capture, 3, "coin", 1, 1, 2, 2);
        bsc_boxes(capture, "wall", wall_ids, walls, 2);
        if (frame != 1) {
            bsc_pair(capture, 1, 2);
            bsc_pair(capture, 2, 1);
        }
        bsc_ignore(capture, 1, 3, "already collected");
        bsc_dirty(capture, 0, 0);
        bsc_pcl(capture, 0, 0, 1, members, 3);
        bsc_pool_capacity(capture, "gun", 1);
        bsc_pool_fire(capture, "gun", 0, 20);
        bsc_pool_refuse(capture, "gun");
        bsc_pool_free(capture, "gun", 0, endings[frame]);
        bsc_note(capture, "a note");
        bsc_timing(capture, "collide", 0.5);
        bsc_end_frame(capture);
    }
    bsc_close(capture);
    return 0;
}
