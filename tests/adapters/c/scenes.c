/* The scenes that every C and C++ engine can play, and the program that plays one: SCENE [plain]. */
#include "stage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int thingCount;

Thing boxAt(const char* type, Kind kind, float x, float y, float width, float height)
{
    return (Thing){.type = type, .kind = kind, .at = {x, y}, .size = {width, height}, .category = 1};
}

Thing ballAt(const char* type, Kind kind, float x, float y, float radius)
{
    return (Thing){.type = type, .kind = kind, .at = {x, y}, .radius = radius, .category = 1};
}

int add(Thing thing)
{
    makeThing(thingCount, &thing);
    return thingCount++;
}

int addGround(void)
{
    return add(boxAt("ground", Static, 0, -0.5F, 60, 1));
}

static Thing playerAt(float x)
{
    Thing player = boxAt("player", Dynamic, x, 0.52F, 0.8F, 1);
    player.upright = player.slippery = 1;
    return player;
}

void addPlayer(void)
{
    add(playerAt(-4));
}

void walk(int frame)
{
    (void)frame;
    pushThing(0, (Point){4, velocityOf(0).y});
}

static Thing coinAt(const char* type, float x)
{
    Thing coin = ballAt(type, Static, x, 0.5F, 0.25F);
    coin.sensor = 1;
    return coin;
}

static Thing bulletAt(float x, float y, float speed)
{
    Thing bullet = ballAt("bullet", Dynamic, x, y, 0.1F);
    bullet.weightless = 1;
    bullet.velocity.x = speed;
    return bullet;
}

static void heap(int count, int columns)
{
    const float half = 0.55F * (float)columns;
    addGround();
    add(boxAt("wall", Static, -half - 1, 20, 1, 40));
    add(boxAt("wall", Static, half + 1, 20, 1, 40));
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const float x = 1.1F * (float)(i % columns) - half + 0.4F + 0.1F * (float)(row % 3);
        const float y = 0.6F + 1.1F * (float)row;
        add(i % 4 == 3 && count > 100 ? ballAt("ball", Dynamic, x, y, 0.45F)
                                      : boxAt("crate", Dynamic, x, y, 0.9F, 0.9F));
    }
}

static void buildPile(void)
{
    heap(12, 4);
}

static void wakePile(int frame)
{
    if (frame == 150) add(ballAt("ball", Dynamic, 0.2F, 5, 0.5F));
}

static void buildCrowd(void)
{
    heap(1000, 50);
}

static void buildJoints(void)
{
    int last = add(boxAt("post", Static, -4.5F, 3, 1, 1));
    for (int i = 0; i < 8; ++i) {
        const int plank = add(boxAt("plank", Dynamic, (float)i - 3.5F, 3, 1.2F, 0.3F));
        pinThings(last, plank, (Point){(float)i - 4, 3});
        last = plank;
    }
    pinThings(last, add(boxAt("post", Static, 4.5F, 3, 1, 1)), (Point){4, 3});
    add(boxAt("crate", Dynamic, 0.3F, 4.5F, 0.8F, 0.8F));
    addGround();
}

static float hillAt(float x)
{
    return 0.4F * sinf(x) + 0.03F * x * x;
}

static void makeHills(int solidOnTop)
{
    Point points[41];
    for (int i = 0; i < 41; ++i) {
        const float x = (solidOnTop ? -0.6F : 0.6F) * (float)(i - 20);
        points[i] = (Point){x, hillAt(x)};
    }
    makeTerrain(points, 41);
}

static void buildTerrain(void)
{
    makeHills(1);
    for (int i = 0; i < 6; ++i) {
        const float x = 3 * (float)i - 8;
        const float y = hillAt(x) + 1;
        add(i % 2 ? ballAt("wheel", Dynamic, x, y, 0.5F) : boxAt("crate", Dynamic, x, y, 0.9F, 0.7F));
    }
}

static void buildWinding(void)
{
    makeHills(0);
    add(boxAt("crate", Dynamic, 0, 1.5F, 1, 1));
}

static void buildPickups(void)
{
    addPlayer();
    for (int i = 0; i < 6; ++i) add(coinAt(i % 2 ? "gem" : "coin", (float)i - 2));
    addGround();
}

/* Coins are destroyed, and gems are switched off. */
static void collect(int frame)
{
    walk(frame);
    for (int slot = 1; slot <= 6; ++slot) {
        if (!exists(slot) || fabsf(placeOf(slot).x - placeOf(0).x) > 0.4F) continue;
        if (slot % 2) destroyThing(slot);
        if (slot % 2 == 0) switchThing(slot, 0);
    }
}

static void buildPool(void)
{
    for (int i = 0; i < 3; ++i) switchThing(add(bulletAt(0, -20, 0)), 0);
    add(boxAt("wall", Static, 0, 0, 0.6F, 10));
}

/* Each bullet is fired from one side of the wall and then from the other. */
static void firePool(int frame)
{
    const int shot = frame / 10;
    const float side = shot % 2 ? 1 : -1;
    if (frame % 10 != 0) return;
    switchThing((shot + 1) % 3, 0);
    placeThing(shot % 3, (Point){2 * side, (float)(shot % 3)});
    switchThing(shot % 3, 1);
    pushThing(shot % 3, (Point){-10 * side, 0});
}

static void buildDoor(void)
{
    add(bulletAt(-0.16F, 0, 0));
    add(boxAt("wall", Static, 0, 0, 0.1F, 10));
}

/* The new bullet has the old one's address or id, and is just across the wall from it. */
static void respawn(int frame)
{
    if (frame % 5 != 4) return;
    const Thing bullet = bulletAt(-placeOf(0).x, 0, 0);
    destroyThing(0);
    makeThing(0, &bullet);
}

static void teleport(int frame)
{
    if (frame % 5 == 4) placeThing(0, (Point){(frame % 2 ? 1 : -1) * (frame < 30 ? 0.16F : 3), 0});
}

static void buildBounce(void)
{
    for (int side = -1; side <= 1; side += 2) {
        Thing walls[] = {boxAt("wall", Static, 4.5F * (float)side, 4, 1, 10),
                         boxAt("wall", Static, 0, 4 + 4.5F * (float)side, 10, 1)};
        walls[0].bounce = walls[1].bounce = 1;
        add(walls[0]);
        add(walls[1]);
    }
    for (int i = 0; i < 5; ++i) {
        Thing ball = ballAt("ball", Dynamic, (float)i - 2, 6 + 0.3F * (float)i, 0.3F);
        ball.bounce = 0.95F;
        ball.velocity = (Point){9 - 4 * (float)i, -6};
        add(ball);
    }
    Thing paddle = boxAt("paddle", Kinematic, 0, 3, 3, 0.5F);
    paddle.spin = 1.5F;
    add(paddle);
}

static void buildLedge(void)
{
    Thing ledge = boxAt("ledge", Static, -4, 1.8F, 3, 0.2F);
    ledge.ledge = 1;
    addPlayer();
    add(ledge);
    addGround();
}

static void jump(int frame)
{
    if (frame == 10) pushThing(0, (Point){0, 7.5F});
}

static void buildBullets(void)
{
    for (int i = 0; i < 4; ++i) {
        Thing plank = boxAt("plank", Dynamic, 5, 3 * (float)i, 0.1F, 2);
        Thing bullet = bulletAt(-5 - 0.4F * (float)i, plank.at.y, 90);
        plank.weightless = bullet.bullet = 1;
        bullet.bounce = 0.2F * (float)i;
        add(plank);
        add(bullet);
    }
}

static void buildCoinMask(void)
{
    Thing player = playerAt(-4);
    Thing coin = coinAt("coin", 0);
    coin.category = player.shunned = 4;
    add(player);
    add(coin);
    addGround();
}

static void buildGroup(void)
{
    Thing player = playerAt(-4);
    Thing enemy = boxAt("enemy", Dynamic, 0, 0.52F, 1, 1);
    player.group = enemy.group = 3;
    add(player);
    add(enemy);
    addGround();
}

static void buildDisabled(void)
{
    addPlayer();
    switchThing(add(boxAt("door", Static, 0, 1.1F, 0.4F, 2)), 0);
    addGround();
}

static void buildPlank(void)
{
    Thing plank = boxAt("plank", Dynamic, 0, 0, 0.1F, 2);
    plank.weightless = 1;
    add(plank);
    add(bulletAt(-6.5F, 0, 60));
}

static void buildKinematic(void)
{
    Thing player = playerAt(-2);
    player.kind = Kinematic;
    player.velocity.x = 4;
    add(player);
    add(boxAt("wall", Static, 0, 1, 0.5F, 4));
}

static void buildTiles(void)
{
    addPlayer();
    placeThing(0, (Point){-4, 0.6F});
    for (int i = -5; i < 15; ++i) add(boxAt("tile", Static, (float)i, -0.5F, 1, 1));
}

/* The player speeds up, and hops so that it lands just before a seam sooner or later. */
static void hop(int frame)
{
    const Point velocity = velocityOf(0);
    pushThing(0, (Point){fminf(velocity.x + 0.25F, 2.1F), frame % 37 == 36 ? 1.5F : velocity.y});
}

static const Scene scenes[] = {{"pile", "crate:crate,crate:ground", 240, 60, buildPile, wakePile},
                               {"joints", "crate:plank", 120, 60, buildJoints, NULL},
                               {"terrain", "wheel:terrain,crate:terrain", 200, 60, buildTerrain, NULL},
                               {"pickups", "player:coin,player:gem", 130, 60, buildPickups, collect},
                               {"pool", "bullet:wall", 120, 60, buildPool, firePool},
                               {"respawn", "bullet:wall", 30, 60, buildDoor, respawn},
                               {"teleport", "bullet:wall", 60, 60, buildDoor, teleport},
                               {"bounce", "ball:wall", 200, 60, buildBounce, NULL},
                               {"ledge", "player:ledge", 120, 60, buildLedge, jump},
                               {"bullets", "bullet:plank", 20, 60, buildBullets, NULL},
                               {"coin-mask", "player:coin", 90, 60, buildCoinMask, walk},
                               {"enemy-group", "player:enemy", 90, 60, buildGroup, walk},
                               {"door-disabled", "player:door", 90, 60, buildDisabled, walk},
                               {"chain-winding", "crate:terrain", 60, 60, buildWinding, NULL},
                               {"plank", "", 15, 60, buildPlank, NULL},
                               {"plank-at-long-steps", "", 8, 20, buildPlank, NULL},
                               {"kinematic-player", "player:wall", 60, 60, buildKinematic, NULL},
                               {"tile-seams", "", 240, 60, buildTiles, hop},
                               {"crowd", "", 180, 60, buildCrowd, NULL},
                               {NULL, NULL, 0, 0, NULL, NULL}};

static const Scene* sceneNamed(const Scene* list, const char* name)
{
    while (list->name && strcmp(list->name, name) != 0) ++list;
    return list->name ? list : NULL;
}

static double cpuMilliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

int main(int argc, char** argv)
{
    const char* name = argc > 1 ? argv[1] : "";
    const Scene* scene = sceneNamed(ownScenes, name) ? sceneNamed(ownScenes, name) : sceneNamed(scenes, name);
    if (!scene) {
        fprintf(stderr, "There is no scene called '%s'.\n", name);
        return 2;
    }
    setenv("BROADSCOPE_EXPECT", scene->expect, 0);
    openStage(argc < 3 || strcmp(argv[2], "plain") != 0);
    scene->build();
    double stepping = 0;
    double sending = 0;
    for (int frame = 0; frame < scene->frames; ++frame) {
        if (scene->beforeStep) scene->beforeStep(frame);
        const double start = cpuMilliseconds();
        stepWorld(1 / (float)scene->rate);
        const double stepped = cpuMilliseconds();
        sendWorld();
        stepping += stepped - start;
        sending += cpuMilliseconds() - stepped;
    }
    if (getenv("SCENE_TIMES")) fprintf(stderr, "%f %f\n", stepping / scene->frames, sending / scene->frames);
    for (int slot = 0; slot < thingCount; ++slot) {
        if (exists(slot)) printf("%d: %.9g %.9g\n", slot, (double)placeOf(slot).x, (double)placeOf(slot).y);
    }
    closeStage();
    printf("%d contacts began\n", beginCount());
    return 0;
}
