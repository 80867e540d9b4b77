/* What the scenes need of an engine. Each of the three C and C++ engines has a file that provides it, so that they all
 * play the same scenes. Lengths are in metres, and y points up. */
#ifndef STAGE_H
#define STAGE_H

/* NOLINTBEGIN(modernize-*): this is C. */

#ifdef __cplusplus
extern "C" {
#endif

enum { MostThings = 1200 };

typedef enum Kind { Static, Kinematic, Dynamic } Kind;

typedef struct Point {
    float x, y;
} Point;

/* A body with one shape: a circle if it has a radius, and otherwise a box. */
typedef struct Thing {
    const char* type;
    Kind kind;
    Point at, velocity, size;
    float radius, bounce, spin;
    unsigned category, shunned; /* It collides with every category but the shunned ones. */
    int group;                  /* Two with the same group never collide. */
    int sensor, bullet, weightless, slippery, upright;
    int ledge; /* The game's callback lets things through it unless they are above it. */
} Thing;

typedef struct Scene {
    const char* name;
    const char* expect;
    int frames;
    int rate; /* Steps a second. */
    void (*build)(void);
    void (*beforeStep)(int frame);
} Scene;

/* The scenes that only this engine plays. The last has no name. */
extern const Scene ownScenes[];

void openStage(int withAdapter);
void stepWorld(float seconds);
void sendWorld(void);
/* Closes the capture, and then steps once more to show that the world has no need of it. */
void closeStage(void);
/* Returns the number of contacts whose start the game has been told of. */
int beginCount(void);

/* Things are known by their slots, from 0 to MostThings. */
void makeThing(int slot, const Thing* thing);
/* Makes static ground through the points, which is solid on its right. */
void makeTerrain(const Point* points, int count);
void destroyThing(int slot);
void switchThing(int slot, int on);
void placeThing(int slot, Point at);
void pushThing(int slot, Point velocity);
/* Joins two things at a point, and keeps them from colliding. */
void pinThings(int slot, int other, Point at);
int exists(int slot);
Point placeOf(int slot);
Point velocityOf(int slot);

/* These are in scenes.c, for an engine's own scenes to use too. */
Thing boxAt(const char* type, Kind kind, float x, float y, float width, float height);
Thing ballAt(const char* type, Kind kind, float x, float y, float radius);
int add(Thing thing);
int addGround(void);
/* Adds a player in slot 0, on the ground at x = -4. */
void addPlayer(void);
/* Walks the player to the right. */
void walk(int frame);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
