/* Sends a game's objects and pairs to Broadscope, or to a file that it can open. C99 or C++, with nothing to link but
 * ws2_32 on Windows.
 *
 *     bsc_capture* capture = bsc_open(NULL, NULL);       once
 *     bsc_box(capture, id, "enemy", x, y, w, h);         on each frame, for each object
 *     bsc_pair(capture, id, other_id);                   for each pair that the game found
 *     bsc_end_frame(capture);
 *
 * For true shapes, bodies, contacts, events and queries, see `bsc_open_engine` and the calls after it.
 *
 * No call waits for the viewer: while it is slow or absent, whole frames are dropped. A value that a trace cannot hold
 * is left out, with a warning on standard error and in the trace. Every call accepts a null capture. Use a capture from
 * one thread at a time. Define BROADSCOPE_CAPTURE_OFF, and the calls compile to nothing.
 *
 * Games copy this one file, so it also holds the little that the engines' adapters share.
 */
#ifndef BROADSCOPE_CAPTURE_H
#define BROADSCOPE_CAPTURE_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion): this is C. */

#include <stddef.h>
#include <stdint.h>

typedef struct bsc_capture bsc_capture;

/* Describes the game's conventions. Zero is the default for every member. */
typedef struct bsc_options {
    const char* game;
    const char* swept;      /* The types that the game tests along their whole paths: "bullet,laser". */
    double pixels_per_unit; /* The number of pixels to draw for one of the game's units. */
    double node_size;       /* The cell size of the game's own grid. */
    double world[4];        /* The world's x, y, width and height. */
    int wraps;              /* The world wraps around at its edges. */
    int y_up;
    int candidates;      /* The pairs are broad-phase candidates, so extra ones are not errors. */
    int shared_edges;    /* Boxes that only touch are a pair. */
    int both_directions; /* A pair may be listed once from each side. */
    int both_masks;      /* Each mask must accept the other's category, as in Box2D. */
} bsc_options;

typedef enum bsc_ending { BSC_HIT, BSC_OFFSCREEN, BSC_EXPIRED, BSC_RECYCLED } bsc_ending;

/* The types from here to `bsc_mark` are for version 2 of the trace format, and docs/trace-format.md says what their
 * members mean. Zero is the default for every member, and a null pointer leaves its key out. */

/* BSC_SENSOR is only for BSC_NEVER. */
typedef enum bsc_body { BSC_NO_BODY, BSC_STATIC, BSC_KINEMATIC, BSC_DYNAMIC, BSC_SENSOR } bsc_body;
/* A pair of kinds that the engine never tests. Join several with |. */
#define BSC_NEVER(kind, other_kind) (1U << (4 * ((kind)-1) + (other_kind)-1))

typedef struct bsc_engine {
    const char* name;   /* With its version: "Box2D 2.4.1". */
    double margin;      /* The engine's skin or slop. */
    unsigned lag;       /* A pair or an event may come this many frames late. */
    unsigned never;     /* Made with BSC_NEVER. */
    int begin_events;   /* The game records its begin events. */
    int end_events;     /* The game records its end events. */
    int begins_only;    /* A pair is listed only on the frame that it starts. */
    const char* expect; /* The types or ids that should collide: "player:coin,bullet:wall". */
    const char* layers; /* The names of the mask bits, from the lowest: "world,player,,pickups". */
} bsc_engine;

typedef struct bsc_point {
    double x, y;
} bsc_point;

typedef struct bsc_rect {
    double x, y, width, height;
} bsc_rect;

typedef struct bsc_place {
    bsc_point at;
    double radians;
} bsc_place;

typedef struct bsc_masks {
    uint64_t category, mask;
} bsc_masks;

/* A loop is a chain whose last point joins its first. */
typedef enum bsc_piece_kind { BSC_CIRCLE, BSC_RECT, BSC_CAPSULE, BSC_POLYGON, BSC_CHAIN, BSC_LOOP } bsc_piece_kind;

typedef struct bsc_piece {
    bsc_piece_kind kind;
    double radius;
    bsc_point centre;        /* Of a circle or a rect. */
    bsc_point size;          /* Of a rect. */
    const bsc_point* points; /* Of the other kinds. A capsule has two. */
    size_t point_count;
} bsc_piece;

typedef struct bsc_shape {
    const bsc_piece* pieces;
    size_t piece_count;
    bsc_point at;
    double radians;
} bsc_shape;

typedef enum bsc_value_kind { BSC_NUMBER, BSC_FLAG, BSC_TEXT } bsc_value_kind;

typedef struct bsc_value {
    const char* name;
    bsc_value_kind kind;
    double number; /* A flag is true if this is not zero. */
    const char* text;
} bsc_value;

typedef struct bsc_object {
    uint64_t id;
    const char* type;
    const char* name;
    bsc_shape shape;
    const bsc_rect* box; /* In place of a shape; or beside one, the bounds that the game itself used. */
    const bsc_point* velocity;
    const bsc_point* from;
    bsc_body body;
    uint64_t part_of; /* The id of its body, which no other body's object may have. */
    const bsc_masks* masks;
    int64_t group;
    const unsigned* never;
    const char* off;   /* Why it takes no part. */
    const char* blind; /* Why this sensor sees nothing. */
    const char* deaf;  /* Why nobody hears its events. */
    int sensor, jumped, asleep, one_way, partial;
    const bsc_rect* drawn;
    const bsc_value* values;
    size_t value_count;
} bsc_object;

typedef struct bsc_contact {
    uint64_t id, other_id;
    bsc_point normal; /* From the first to the other. */
    const bsc_point* points;
    size_t point_count;
    double depth, impulse;
    int held;                /* It is kept open without a test. */
    int sensor;              /* The two are not pushed apart. */
    const bsc_place* tested; /* Two places: where each was when it was tested. */
} bsc_contact;

typedef enum bsc_event_kind { BSC_BEGIN, BSC_END } bsc_event_kind;

/* It has one of `ray`, `box` and `shape`. */
typedef struct bsc_query {
    const char* name;
    const bsc_point* ray; /* Its two ends. */
    const bsc_rect* box;
    bsc_shape shape;
    const uint64_t* mask;
    const uint64_t* hits;
    size_t hit_count;
    int nearest; /* The ray asked only for its nearest hit, which is the first of `hits` if there is one. */
    const uint64_t* skip;
    size_t skip_count;
} bsc_query;

/* It has at most one of `line`, `box` and `shape`. A text without them goes at `shape.at`. */
typedef struct bsc_mark {
    const bsc_point* line; /* Its two ends. */
    const bsc_rect* box;
    bsc_shape shape;
    const char* text;
    const char* colour;
} bsc_mark;

#ifdef BROADSCOPE_CAPTURE_OFF

/* A disabled call does not evaluate its arguments, but the compiler still sees them as used. */
#define BSC_NOTHING_(...) ((void)sizeof(bsc_never_(0, __VA_ARGS__)))
int bsc_never_(int, ...);
#ifdef __cplusplus
#define bsc_open(...) (BSC_NOTHING_(__VA_ARGS__), static_cast<bsc_capture*>(NULL))
#else
#define bsc_open(...) (BSC_NOTHING_(__VA_ARGS__), (bsc_capture*)0)
#endif
#define bsc_is_recording(...) (BSC_NOTHING_(__VA_ARGS__), 0)
#define BSC_NO_ID_(...) (BSC_NOTHING_(__VA_ARGS__), UINT64_C(0))
#define bsc_close BSC_NOTHING_
#define bsc_interact BSC_NOTHING_
#define bsc_box BSC_NOTHING_
#define bsc_boxes BSC_NOTHING_
#define bsc_jumped BSC_NOTHING_
#define bsc_filter BSC_NOTHING_
#define bsc_pair BSC_NOTHING_
#define bsc_ignore BSC_NOTHING_
#define bsc_dirty BSC_NOTHING_
#define bsc_pcl BSC_NOTHING_
#define bsc_pool_capacity BSC_NOTHING_
#define bsc_pool_fire BSC_NOTHING_
#define bsc_pool_free BSC_NOTHING_
#define bsc_pool_refuse BSC_NOTHING_
#define bsc_note BSC_NOTHING_
#define bsc_timing BSC_NOTHING_
#define bsc_end_frame BSC_NOTHING_
#define bsc_open_engine bsc_open
#define bsc_step_length BSC_NOTHING_
#define bsc_add_object BSC_NOTHING_
#define bsc_candidate BSC_NOTHING_
#define bsc_add_contact BSC_NOTHING_
#define bsc_event BSC_NOTHING_
#define bsc_add_query BSC_NOTHING_
#define bsc_add_mark BSC_NOTHING_

#else

/* Opens a capture. `target` is "tcp:PORT", "tcp:192.168.1.20:PORT", or the path of a file, which is JSON Lines unless
 * it ends in .bstrace. Null means the environment's BROADSCOPE_TARGET, or else a viewer on this computer. `options` may
 * be null. Returns null if the file cannot be created or the address is invalid. */
static inline bsc_capture* bsc_open(const char* target, const bsc_options* options);
/* Closes the capture. It waits up to a quarter of a second for the viewer to receive the last frames. */
static inline void bsc_close(bsc_capture* c);
/* Returns 0 if the current frame is being dropped, in which case the game can skip its capture loops. */
static inline int bsc_is_recording(const bsc_capture* c);

/* Sets whether two types collide, from this frame on. Until the first call, all types are assumed to collide. */
static inline void bsc_interact(bsc_capture* c, const char* type, const char* other_type, int on);

/* Adds an object's box as it was when the game tested it. `x` and `y` are its smallest coordinates. */
static inline void bsc_box(bsc_capture* c, uint64_t id, const char* type, double x, double y, double width,
                           double height);
/* Marks the last box added as teleported, so that it has no path from the previous frame. */
static inline void bsc_jumped(bsc_capture* c);
/* Sets the collision category and mask of the last box added. */
static inline void bsc_filter(bsc_capture* c, uint64_t category, uint64_t mask);
/* Adds many boxes of one type, more quickly than `bsc_box`. `boxes` has x, y, width and height for each id. */
static inline void bsc_boxes(bsc_capture* c, const char* type, const uint64_t* ids, const float* boxes, size_t count);

/* Adds a pair that the game found on this frame. */
static inline void bsc_pair(bsc_capture* c, uint64_t id, uint64_t other_id);
/* Adds a pair that the game skips on purpose on this frame, such as a bullet and its shooter. */
static inline void bsc_ignore(bsc_capture* c, uint64_t id, uint64_t other_id, const char* reason);

/* Reports a grid node that became dirty on this frame. It needs `node_size` in the options. */
static inline void bsc_dirty(bsc_capture* c, int32_t column, int32_t row);
/* Reports a potential collision list that the game used on this frame. It needs `node_size` in the options. */
static inline void bsc_pcl(bsc_capture* c, int32_t column, int32_t row, int rebuilt, const uint64_t* ids, size_t count);

/* These four report a bullet pool's size, a slot being taken, a slot being freed, and a shot refused by a full pool. */
static inline void bsc_pool_capacity(bsc_capture* c, const char* pool, uint32_t slots);
static inline void bsc_pool_fire(bsc_capture* c, const char* pool, uint32_t slot, uint64_t id);
static inline void bsc_pool_free(bsc_capture* c, const char* pool, uint32_t slot, bsc_ending why);
static inline void bsc_pool_refuse(bsc_capture* c, const char* pool);

/* These two add a note and a measured time to this frame. The viewer shows them on its timeline. */
static inline void bsc_note(bsc_capture* c, const char* text);
static inline void bsc_timing(bsc_capture* c, const char* name, double milliseconds);

/* Sends the current frame, and starts the next. */
static inline void bsc_end_frame(bsc_capture* c);

/* Opens a capture as `bsc_open` does, but in version 2 of the trace format. `engine` may be null. The environment's
 * BROADSCOPE_EXPECT adds to its `expect`. A capture from `bsc_open` stays in version 1, unless that variable is set or
 * the game makes one of the calls below. */
static inline bsc_capture* bsc_open_engine(const char* target, const bsc_options* options, const bsc_engine* engine);
/* Gives the seconds of this frame's step, if they are not 1/60. */
static inline void bsc_step_length(bsc_capture* c, double seconds);
/* Adds an object. Add all of them on every frame: only what has changed is sent. Nothing given is used afterwards. */
static inline void bsc_add_object(bsc_capture* c, const bsc_object* object);
/* Adds a pair that the broad phase proposed. After the first call, a frame without any says that it proposed none. */
static inline void bsc_candidate(bsc_capture* c, uint64_t id, uint64_t other_id);
/* Adds the details of a pair. The pair itself still needs `bsc_pair`. */
static inline void bsc_add_contact(bsc_capture* c, const bsc_contact* contact);
/* Adds an event. Make these calls in the order that the engine raised them. */
static inline void bsc_event(bsc_capture* c, bsc_event_kind kind, uint64_t id, uint64_t other_id);
/* Adds a query that the game made against this frame's objects, with the answer that it got. */
static inline void bsc_add_query(bsc_capture* c, const bsc_query* query);
/* Adds one of the game's own marks, which the viewer draws. */
static inline void bsc_add_mark(bsc_capture* c, const bsc_mark* mark);

/* ---------------------------------------------------------------------------------------------------------------------
 * The rest of this file is the implementation. docs/trace-format.md describes the bytes.
 */

#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif
#endif
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996) /* MSVC calls getenv, _open and inet_addr unsafe. */
#endif

/* ---- Files and sockets ---- */

/* Both members are in the network's byte order. */
typedef struct bsc_address_ {
    uint32_t host;
    unsigned char port[2];
} bsc_address_;

#ifdef _WIN32

#include <io.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif

/* winsock2.h would bring in windows.h, whose names clash with raylib's and whose macros break std::max. So the few
 * calls that are needed are declared here, exactly as they are there, and a game may include either in any order. */
#ifdef __cplusplus
extern "C" {
#endif
struct sockaddr;
struct fd_set;
struct timeval;
struct WSAData;
__declspec(dllimport) int __stdcall WSAStartup(unsigned short, struct WSAData*);
__declspec(dllimport) int __stdcall WSAGetLastError(void);
__declspec(dllimport) uintptr_t __stdcall socket(int, int, int);
__declspec(dllimport) int __stdcall setsockopt(uintptr_t, int, int, const char*, int);
__declspec(dllimport) int __stdcall ioctlsocket(uintptr_t, long, unsigned long*);
__declspec(dllimport) int __stdcall connect(uintptr_t, const struct sockaddr*, int);
__declspec(dllimport) int __stdcall send(uintptr_t, const char*, int, int);
__declspec(dllimport) int __stdcall closesocket(uintptr_t);
__declspec(dllimport) unsigned long __stdcall inet_addr(const char*);
/* MinGW's versions disagree on the last parameter of `select`, so there it is declared under another name. */
#if defined(__GNUC__) && defined(_WIN64)
int bsc_select_(int, struct fd_set*, struct fd_set*, struct fd_set*, const struct timeval*) __asm__("select");
#elif defined(__GNUC__)
int __stdcall bsc_select_(int, struct fd_set*, struct fd_set*, struct fd_set*,
                          const struct timeval*) __asm__("_select@20");
#else
__declspec(dllimport) int __stdcall select(int, struct fd_set*, struct fd_set*, struct fd_set*, const struct timeval*);
#define bsc_select_ select
#endif
#ifdef __cplusplus
}
#endif

enum { BSC_INET_ = 2, BSC_STREAM_ = 1, BSC_TCP_ = 6, BSC_NO_DELAY_ = 1, BSC_WOULD_BLOCK_ = 10035 };
#define BSC_NON_BLOCKING_ 0x8004667eUL

typedef intptr_t bsc_handle_;

/* Winsock's sockaddr_in. */
typedef struct bsc_socket_address_ {
    unsigned short family;
    unsigned char port[2];
    uint32_t host;
    char zero[8];
} bsc_socket_address_;

/* Winsock's fd_set, with room for one socket. */
typedef struct bsc_socket_set_ {
    unsigned count;
    uintptr_t member;
} bsc_socket_set_;

static inline bsc_handle_ bsc_create_(const char* path)
{
    return _open(path, _O_WRONLY | _O_CREAT | _O_TRUNC | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

static inline void bsc_release_(bsc_handle_ handle, int is_socket)
{
    (void)(is_socket ? closesocket((uintptr_t)handle) : _close((int)handle));
}

static inline bsc_handle_ bsc_dial_(const bsc_address_* to)
{
    const bsc_socket_address_ address = {BSC_INET_, {to->port[0], to->port[1]}, to->host, {0}};
    uint64_t about_winsock[64]; /* This is larger than a WSADATA. */
    unsigned long on = 1;
    uintptr_t handle = socket(BSC_INET_, BSC_STREAM_, 0);
    if (handle == UINTPTR_MAX && WSAStartup(0x0202, (struct WSAData*)about_winsock) == 0)
        handle = socket(BSC_INET_, BSC_STREAM_, 0);
    if (handle == UINTPTR_MAX) return -1;
    setsockopt(handle, BSC_TCP_, BSC_NO_DELAY_, (const char*)&on, sizeof on);
    if (ioctlsocket(handle, (long)BSC_NON_BLOCKING_, &on) == 0 &&
        (connect(handle, (const struct sockaddr*)&address, sizeof address) == 0 ||
         WSAGetLastError() == BSC_WOULD_BLOCK_))
        return (bsc_handle_)handle;
    closesocket(handle);
    return -1;
}

static inline int bsc_can_send_(bsc_handle_ handle, int milliseconds)
{
    bsc_socket_set_ sets[2] = {{1, (uintptr_t)handle}, {1, (uintptr_t)handle}};
    bsc_socket_set_* ready = &sets[0];
    bsc_socket_set_* failed = &sets[1];
    const long seconds_and_microseconds[2] = {0, 1000L * milliseconds};
    const long* patience = seconds_and_microseconds;
    return bsc_select_(0, NULL, (struct fd_set*)ready, (struct fd_set*)failed, (const struct timeval*)patience) > 0;
}

static inline long bsc_write_(bsc_handle_ handle, int is_socket, const unsigned char* bytes, size_t count)
{
    int done;
    if (!is_socket) return _write((int)handle, bytes, (unsigned)count);
    done = send((uintptr_t)handle, (const char*)bytes, (int)count, 0);
    return done < 0 && WSAGetLastError() == BSC_WOULD_BLOCK_ ? 0 : done;
}

#else

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <poll.h>
#include <unistd.h>

typedef int bsc_handle_;

/* Creates a regular file. A pipe is refused, because it could block the game or kill it with a signal. */
static inline bsc_handle_ bsc_create_(const char* path)
{
    struct stat status;
    const int handle = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK, 0666);
    if (handle < 0) return -1;
    if (fstat(handle, &status) == 0 && S_ISREG(status.st_mode) && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0)
        return handle;
    close(handle);
    return -1;
}

static inline void bsc_release_(bsc_handle_ handle, int is_socket)
{
    (void)is_socket;
    close(handle);
}

/* Starts to connect. Returns -1 if that has failed already. */
static inline bsc_handle_ bsc_dial_(const bsc_address_* to)
{
    struct sockaddr_in address;
    memset(&address, 0, sizeof address);
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = to->host;
    memcpy(&address.sin_port, to->port, sizeof to->port);
    const int on = 1;
    const int handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle < 0) return -1;
    setsockopt(handle, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
    setsockopt(handle, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    if (fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 && fcntl(handle, F_SETFL, O_NONBLOCK) == 0 &&
        (connect(handle, (const struct sockaddr*)&address, sizeof address) == 0 || errno == EINPROGRESS))
        return handle;
    close(handle);
    return -1;
}

/* Returns true if the socket is writable. It also does if the connection has failed; the next write reports that. */
static inline int bsc_can_send_(bsc_handle_ handle, int milliseconds)
{
    struct pollfd wanted = {0, POLLOUT, 0};
    wanted.fd = handle;
    return poll(&wanted, 1, milliseconds) > 0;
}

/* Writes without blocking. Returns the number of bytes written, or -1 if the handle has failed. */
static inline long bsc_write_(bsc_handle_ handle, int is_socket, const unsigned char* bytes, size_t count)
{
#ifdef MSG_NOSIGNAL
    const long done = is_socket ? send(handle, bytes, count, MSG_NOSIGNAL) : write(handle, bytes, count);
#else
    const long done = is_socket ? send(handle, bytes, count, 0) : write(handle, bytes, count);
#endif
    return done < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : done;
}

#endif

/* ---- Buffers and tables ---- */

enum {
    BSC_USUAL_PORT_ = 7447,
    BSC_FRAMES_BETWEEN_TRIES_ = 15,
    BSC_MOST_WAITING_ = 1 << 20,
    BSC_ITEM_ROOM_ = 160, /* Enough bytes for any item, apart from its texts and lists. */

    /* The rest are the reader's limits. */
    BSC_LARGEST_FRAME_ = 60 << 20,
    BSC_LARGEST_LINE_ = 250 << 20,
    BSC_MOST_TYPES_ = 256,
    BSC_MOST_POOLS_ = 256,
    BSC_MOST_POOL_SLOTS_ = 250000,
    BSC_MOST_OBJECTS_ = 2000000,
    BSC_MOST_ITEMS_ = 10000000,
    BSC_MOST_PIECES_ = 256,
    BSC_MOST_POINTS_ = 10000,
    BSC_MOST_LAYERS_ = 64,
    BSC_LONGEST_LAG_ = 60,
    BSC_FURTHEST_NODE_ = 100000000,
    BSC_FURTHEST_PLACE_ = 10000000
};

typedef struct bsc_bytes_ {
    unsigned char* data;
    size_t size, room;
} bsc_bytes_;

static inline unsigned char* bsc_grow_(bsc_bytes_* bytes, size_t count, size_t most)
{
    if (count >= most || bytes->size + count >= most) return NULL;
    const size_t needed = bytes->size + count;
    const size_t room = needed < most / 2 ? needed + needed / 2 + 1 : most;
    unsigned char* larger = (unsigned char*)realloc(bytes->data, room);
    if (!larger) return NULL;
    bytes->data = larger;
    bytes->room = room;
    return larger + bytes->size;
}

/* Returns where `count` more bytes can be written, or null if there is no memory or they would pass `most`. */
static inline unsigned char* bsc_room_(bsc_bytes_* bytes, size_t count, size_t most)
{
    return count < bytes->room - bytes->size ? bytes->data + bytes->size : bsc_grow_(bytes, count, most);
}

static inline int bsc_append_(bsc_bytes_* bytes, const void* more, size_t count)
{
    unsigned char* at = bsc_room_(bytes, count, BSC_LARGEST_LINE_);
    if (!at) return 0;
    if (count > 0) memcpy(at, more, count);
    bytes->size += count;
    return 1;
}

/* The first member of every record in a table. */
typedef struct bsc_entry_ {
    uint64_t key;
    uint64_t seen; /* The `bsc_stamp_` of the last frame that had it. */
} bsc_entry_;

typedef struct bsc_link_ {
    uint64_t key;
    bsc_entry_* entry;
} bsc_link_;

/* A hash table of records that never move. `links` lists them in the order that they were added. */
typedef struct bsc_table_ {
    bsc_link_* links;
    bsc_link_* places; /* There are twice as many as `room`, which is a power of two. */
    size_t count, room;
} bsc_table_;

static inline uint64_t bsc_mix_(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static inline bsc_link_* bsc_place_of_(const bsc_table_* table, uint64_t key)
{
    const size_t last = 2 * table->room - 1;
    size_t place = (size_t)bsc_mix_(0, key) & last;
    while (table->places[place].entry && table->places[place].key != key) place = (place + 1) & last;
    return &table->places[place];
}

static inline void bsc_reindex_(bsc_table_* table)
{
    memset(table->places, 0, 2 * table->room * sizeof(bsc_link_));
    for (size_t i = 0; i < table->count; ++i) *bsc_place_of_(table, table->links[i].key) = table->links[i];
}

static inline bsc_entry_* bsc_find_(const bsc_table_* table, uint64_t key)
{
    return table->count > 0 ? bsc_place_of_(table, key)->entry : NULL;
}

/* Returns a key's record, which is `size` bytes of zeros if it is new. Returns null if there is no memory. */
static inline bsc_entry_* bsc_obtain_(bsc_table_* table, uint64_t key, size_t size)
{
    bsc_link_ link = {key, bsc_find_(table, key)};
    if (link.entry) return link.entry;
    if (table->count == table->room) {
        const size_t room = table->room > 0 ? 2 * table->room : 64;
        bsc_link_* links = (bsc_link_*)realloc(table->links, 3 * room * sizeof(bsc_link_));
        if (!links) return NULL;
        table->links = links;
        table->places = links + room;
        table->room = room;
        bsc_reindex_(table);
    }
    link.entry = (bsc_entry_*)calloc(1, size);
    if (!link.entry) return NULL;
    link.entry->key = key;
    *bsc_place_of_(table, key) = table->links[table->count++] = link;
    return link.entry;
}

/* Frees the records whose `seen` is less than `stamp`. */
static inline void bsc_sweep_(bsc_table_* table, uint64_t stamp)
{
    const size_t count = table->count;
    table->count = 0;
    for (size_t i = 0; i < count; ++i) {
        if (table->links[i].entry->seen >= stamp) {
            table->links[table->count++] = table->links[i];
        } else {
            free(table->links[i].entry);
        }
    }
    if (table->count < count) bsc_reindex_(table);
}

static inline void bsc_free_table_(bsc_table_* table)
{
    for (size_t i = 0; i < table->count; ++i) free(table->links[i].entry);
    free(table->links);
    memset(table, 0, sizeof *table);
}

/* ---- The capture ---- */

enum { BSC_HEADER_ = 1, BSC_FRAME_ = 2 };
enum {
    BSC_GAME_ = 16,
    BSC_RULES_,
    BSC_SCALE_,
    BSC_NODE_SIZE_,
    BSC_WORLD_,
    BSC_TYPE_DEFS_,
    BSC_INTERACTIONS_,
    BSC_ENGINE_,
    BSC_TYPES_ = 32,
    BSC_BOXES_,
    BSC_PAIRS_,
    BSC_IGNORED_,
    BSC_DIRTY_,
    BSC_PCLS_,
    BSC_POOLS_,
    BSC_NOTES_,
    BSC_TIMINGS_,
    BSC_KEEP_,
    BSC_GONE_,
    BSC_STEP_LENGTH_,
    BSC_OBJECTS_,
    BSC_CANDIDATES_,
    BSC_CONTACTS_,
    BSC_EVENTS_,
    BSC_QUERIES_,
    BSC_MARKS_,
    BSC_FIELD_COUNT_
};
enum {
    BSC_ARE_CANDIDATES_ = 1,
    BSC_Y_UP_ = 2,
    BSC_SHARED_EDGES_ = 4,
    BSC_BOTH_DIRECTIONS_ = 8,
    BSC_BOTH_MASKS_ = 16,
    BSC_ARE_BEGINS_ = 32
};
enum { BSC_BOX_JUMPED_ = 1, BSC_BOX_ROUNDED_ = 2, BSC_BOX_FILTERED_ = 8 };
enum { BSC_CAPACITY_, BSC_FIRE_, BSC_FREE_, BSC_REFUSE_ };
enum { BSC_CELL_UNSET_, BSC_CELL_ON_, BSC_CELL_OFF_ };

/* The codes of the keys of each kind of record. */
enum { BSC_ENGINE_NAME_ = 1, BSC_MARGIN_, BSC_LAG_, BSC_ENGINE_NEVER_, BSC_ENGINE_EVENTS_, BSC_EXPECT_, BSC_LAYERS_ };
enum {
    BSC_TYPE_ = 1,
    BSC_BOX_,
    BSC_SHAPE_,
    BSC_AT_,
    BSC_RADIANS_ = 6,
    BSC_VELOCITY_,
    BSC_JUMPED_,
    BSC_FROM_,
    BSC_NAME_,
    BSC_BODY_,
    BSC_PART_OF_,
    BSC_IS_SENSOR_,
    BSC_CATEGORY_,
    BSC_MASK_,
    BSC_GROUP_,
    BSC_OWN_NEVER_,
    BSC_OFF_,
    BSC_BLIND_,
    BSC_DEAF_,
    BSC_ASLEEP_,
    BSC_ONE_WAY_,
    BSC_PARTIAL_,
    BSC_DRAWN_,
    BSC_VALUES_,
    BSC_CLEARED_ = 128
};
enum { BSC_PAIR_ = 1, BSC_NORMAL_, BSC_POINTS_, BSC_DEPTH_, BSC_IMPULSE_, BSC_HELD_, BSC_UNPUSHED_, BSC_TESTED_ };
/* A query and a mark number their box, shape and place as an object does. */
enum { BSC_LINE_ = 1, BSC_NEAREST_ = 7, BSC_HITS_, BSC_QUERY_NAME_, BSC_QUERY_MASK_, BSC_SKIP_ };
enum { BSC_MARK_TEXT_ = 7, BSC_COLOUR_ };

typedef enum bsc_warning_ {
    BSC_BAD_OPTION_,
    BSC_BAD_ENGINE_,
    BSC_BAD_EXPECT_,
    BSC_BAD_TYPE_,
    BSC_BAD_NODE_,
    BSC_BAD_POOL_,
    BSC_BAD_STEP_,
    BSC_BAD_PIECE_,
    BSC_BAD_BODY_,
    BSC_BAD_ID_,
    BSC_BAD_FIGURE_,
    BSC_BAD_FRAME_,
    BSC_WARNING_COUNT_
} bsc_warning_;

/* One field of the header or of the current frame, in the binary form. It is sent if it has any items. */
typedef struct bsc_field_ {
    bsc_bytes_ bytes;
    size_t items;
} bsc_field_;

/* Some of an object's keys, which are sent together when any of them changes. */
typedef struct bsc_keys_ {
    unsigned char* spilled; /* Its bytes, once they have been too many for `bytes`. */
    uint32_t size;
    uint32_t given, sent; /* A bit for each key's code. */
    int changed;
    unsigned char bytes[32];
} bsc_keys_;

typedef struct bsc_kept_ {
    bsc_entry_ entry;
    uint64_t digest;   /* A hash of what `lasting` was made from, which is quicker than making it again. */
    bsc_keys_ passing; /* Where it is, and its state. */
    bsc_keys_ lasting; /* What it is. */
} bsc_kept_;

typedef struct bsc_pool_ {
    char* name;
    uint32_t slots;
} bsc_pool_;

typedef enum bsc_adapter_kind_ { BSC_FOR_BOX2D_, BSC_FOR_BOX2D3_, BSC_FOR_CHIPMUNK_ } bsc_adapter_kind_;

/* The first member of an adapter's own state, which the capture owns. */
typedef struct bsc_adapter_ {
    bsc_adapter_kind_ kind;
    void (*release)(struct bsc_adapter_*);
} bsc_adapter_;

struct bsc_capture {
    bsc_handle_ handle; /* The file or socket, or -1 if none is open. */
    int is_socket, is_json;
    bsc_address_ address;
    bsc_bytes_ out; /* The bytes after the first `sent` are waiting. */
    size_t sent;

    unsigned version, rules;
    int header_is_due;
    int recording;
    uint64_t frame;
    bsc_field_ fields[BSC_FIELD_COUNT_];
    size_t box_flags;       /* The offset of the last box's flags, or 0 if there is none. */
    unsigned warned, noted; /* A bit for each warning. */

    bsc_table_ objects;
    bsc_bytes_ scratch;
    int can_keep; /* The reader has the last frame, and all its objects are in `objects`. */
    int has_candidates;
    bsc_adapter_* adapter;

    bsc_pool_ pools[BSC_MOST_POOLS_];
    unsigned pool_count;
    uint32_t pool_slots;

    char* types[BSC_MOST_TYPES_];
    unsigned type_count, swept_count;
    unsigned char type_guess[64]; /* A cache of type numbers, indexed by the address of the name. */
    unsigned char is_engine_type[BSC_MOST_TYPES_];
    unsigned char cells[BSC_MOST_TYPES_][BSC_MOST_TYPES_];
    int has_cells;
};

static inline const char* bsc_warning_text_(unsigned warning)
{
    static const char* const texts[BSC_WARNING_COUNT_] = {
        "Broadscope left out an option that is out of range: pixels_per_unit, node_size, world, or some of swept.",
        "Broadscope left out a margin that is not from 0 to 10,000,000, a lag over 60, or the layers after the 64th.",
        "Broadscope left out an expected pair that is not written as player:coin.",
        "Broadscope holds at most 256 types, so the later ones share a name.",
        "Broadscope left out a grid node whose column or row is past 100,000,000, or whose list is invalid.",
        "Broadscope left out the events of a pool, because it holds at most 256 pools and 250,000 slots.",
        "Broadscope left out a step's length that is not from 0 to 10,000,000 seconds.",
        "Broadscope left out a piece of a shape with a bad number, or too few or too many points, or after the 256th.",
        "Broadscope left out a body that is not BSC_STATIC, BSC_KINEMATIC or BSC_DYNAMIC.",
        "Broadscope left out an object, because another on the same frame has its id.",
        "Broadscope left out a query or a mark that does not have exactly one valid line, box or shape.",
        "Broadscope dropped a frame that is too large."};
    return texts[warning];
}

/* Gives a warning, unless it has been given already. The next frame that is sent has it as a note. */
static inline void bsc_warn_(bsc_capture* c, bsc_warning_ warning)
{
    if (!(c->warned & 1U << warning)) fprintf(stderr, "%s\n", bsc_warning_text_(warning));
    c->warned |= 1U << warning;
}

/* Numbers the frames from 1, so that a new record's zero stands for never. */
static inline uint64_t bsc_stamp_(const bsc_capture* c)
{
    return c->frame + 1;
}

/* ---- The binary form ---- */

static inline unsigned char* bsc_put_word_(unsigned char* at, uint32_t value)
{
#if defined(_WIN32) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
    memcpy(at, &value, sizeof value); /* This compiles to much faster code than four byte stores. */
#else
    at[0] = (unsigned char)value;
    at[1] = (unsigned char)(value >> 8);
    at[2] = (unsigned char)(value >> 16);
    at[3] = (unsigned char)(value >> 24);
#endif
    return at + 4;
}

static inline uint32_t bsc_bits_of_(double value)
{
    const float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

/* Returns true for a number from -10,000,000 to 10,000,000. Bits are compared, because -ffast-math forgets NaN. */
static inline int bsc_is_in_range_(double value)
{
    return (bsc_bits_of_(value) & 0x7fffffffU) <= bsc_bits_of_(BSC_FURTHEST_PLACE_);
}

static inline int bsc_is_length_(double value)
{
    return bsc_is_in_range_(value) && value >= 0;
}

static inline unsigned char* bsc_put_byte_(unsigned char* at, int value)
{
    *at = (unsigned char)value;
    return at + 1;
}

static inline unsigned char* bsc_put_real_(unsigned char* at, double value)
{
    return bsc_put_word_(at, bsc_bits_of_(value));
}

static inline unsigned char* bsc_put_point_(unsigned char* at, bsc_point point)
{
    return bsc_put_real_(bsc_put_real_(at, point.x), point.y);
}

static inline unsigned char* bsc_put_rect_(unsigned char* at, const bsc_rect* rect)
{
    return bsc_put_real_(bsc_put_real_(bsc_put_real_(bsc_put_real_(at, rect->x), rect->y), rect->width), rect->height);
}

#define BSC_TURN_ 6.283185307179586

/* Takes whole turns off an angle. After a few thousand of them, a float has too few digits left for the rest. */
static inline double bsc_within_a_turn_(double radians)
{
    if ((radians > -BSC_TURN_ && radians < BSC_TURN_) || !bsc_is_in_range_(radians / 1000)) return radians;
    return radians - BSC_TURN_ * (double)(int64_t)(radians / BSC_TURN_);
}

static inline unsigned char* bsc_put_whole_(unsigned char* at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7) *at++ = (unsigned char)(value | 0x80);
    *at++ = (unsigned char)value;
    return at;
}

/* Writes a varint in exactly four bytes, so that a list's length can be filled in after its items. */
static inline void bsc_put_count_(unsigned char* at, size_t count)
{
    for (int i = 0; i < 4; ++i, count >>= 7) at[i] = (unsigned char)((count & 0x7f) | (i < 3 ? 0x80U : 0U));
}

static inline size_t bsc_length_(const char* text)
{
    return text ? strlen(text) : 0;
}

static inline unsigned char* bsc_put_text_(unsigned char* at, const char* text, size_t length)
{
    at = bsc_put_whole_(at, length);
    if (length > 0) memcpy(at, text, length);
    return at + length;
}

/* Writes a text in the form that an id has. */
static inline unsigned char* bsc_put_name_(unsigned char* at, const char* text, size_t length)
{
    return bsc_put_text_(bsc_put_byte_(at, 0), text, length);
}

static inline unsigned char* bsc_put_text_key_(unsigned char* at, int key, const char* text)
{
    return text ? bsc_put_name_(bsc_put_byte_(at, key), text, strlen(text)) : at;
}

static inline unsigned char* bsc_put_id_(unsigned char* at, uint64_t id)
{
    /* An id is stored plus one, and zero means that it follows as text. The largest id wraps to zero, so it is text. */
    return id + 1 > 0 ? bsc_put_whole_(at, id + 1) : bsc_put_name_(at, "-1", 2);
}

static inline unsigned char* bsc_put_ids_(unsigned char* at, const uint64_t* ids, size_t count)
{
    at = bsc_put_whole_(at, count);
    for (size_t i = 0; i < count; ++i) at = bsc_put_id_(at, ids[i]);
    return at;
}

static inline unsigned char* bsc_put_never_(unsigned char* at, unsigned never)
{
    unsigned char* count = at;
    at = bsc_put_byte_(at, 0);
    for (int bit = 0; bit < 16; ++bit) {
        if (!(never & 1U << bit)) continue;
        at = bsc_put_byte_(bsc_put_byte_(at, bit / 4), bit % 4);
        ++*count;
    }
    return at;
}

/* Returns the length of a list that the game gave. One that is null, or absurdly long, counts as empty. */
static inline size_t bsc_count_of_(const void* list, size_t count)
{
    return list && count <= BSC_MOST_OBJECTS_ ? count : 0;
}

static inline int bsc_is_sound_piece_(const bsc_piece* piece)
{
    const size_t count = bsc_count_of_(piece->points, piece->point_count);
    int sound = bsc_is_length_(piece->radius);
    switch (piece->kind) {
    case BSC_RECT: sound = sound && bsc_is_length_(piece->size.x) && bsc_is_length_(piece->size.y); break;
    case BSC_CIRCLE: break;
    case BSC_CAPSULE: sound = sound && count == 2; break;
    case BSC_POLYGON: sound = sound && count >= 3 && count <= BSC_MOST_POINTS_; break;
    case BSC_CHAIN:
    case BSC_LOOP: sound = sound && count >= 2; break;
    default: return 0;
    }
    if (piece->kind <= BSC_RECT) return sound && bsc_is_in_range_(piece->centre.x) && bsc_is_in_range_(piece->centre.y);
    for (size_t i = 0; i < count; ++i)
        sound &= bsc_is_in_range_(piece->points[i].x) & bsc_is_in_range_(piece->points[i].y);
    return sound;
}

/* Returns how many pieces the trace needs for one. A long chain is cut into several, which share their ends. */
static inline size_t bsc_parts_of_(const bsc_piece* piece)
{
    if (piece->kind < BSC_CHAIN || piece->point_count <= BSC_MOST_POINTS_) return 1;
    return (piece->point_count - (piece->kind == BSC_LOOP ? 1 : 2)) / (BSC_MOST_POINTS_ - 1) + 1;
}

static inline unsigned char* bsc_put_long_chain_(unsigned char* at, const bsc_piece* piece)
{
    const size_t end = piece->point_count + (piece->kind == BSC_LOOP ? 1 : 0);
    for (size_t first = 0; first + 1 < end; first += BSC_MOST_POINTS_ - 1) {
        const size_t count = end - first < BSC_MOST_POINTS_ ? end - first : (size_t)BSC_MOST_POINTS_;
        at = bsc_put_whole_(bsc_put_real_(bsc_put_byte_(at, BSC_CHAIN), piece->radius), count);
        for (size_t i = first; i < first + count; ++i)
            at = bsc_put_point_(at, piece->points[i < piece->point_count ? i : 0]);
    }
    return at;
}

static inline unsigned char* bsc_put_piece_(unsigned char* at, const bsc_piece* piece)
{
    if (bsc_parts_of_(piece) > 1) return bsc_put_long_chain_(at, piece);
    at = bsc_put_real_(bsc_put_byte_(at, (int)piece->kind), piece->radius);
    if (piece->kind == BSC_CIRCLE) return bsc_put_point_(at, piece->centre);
    if (piece->kind == BSC_RECT) return bsc_put_point_(bsc_put_point_(at, piece->centre), piece->size);
    if (piece->kind != BSC_CAPSULE) at = bsc_put_whole_(at, piece->point_count);
    for (size_t i = 0; i < piece->point_count; ++i) at = bsc_put_point_(at, piece->points[i]);
    return at;
}

/* Returns the most bytes that a shape can take. A sum that is past any frame's limit is not carried on. */
static inline size_t bsc_shape_size_(const bsc_shape* shape)
{
    size_t size = 0;
    for (size_t i = 0; i < bsc_count_of_(shape->pieces, shape->piece_count) && size < BSC_LARGEST_FRAME_; ++i)
        size += 32 + 9 * bsc_count_of_(shape->pieces[i].points, shape->pieces[i].point_count);
    return size;
}

/* Writes the key of a shape with its sound pieces, or nothing if it has none. */
static inline unsigned char* bsc_put_shape_(bsc_capture* c, unsigned char* start, const bsc_shape* shape)
{
    unsigned char* at = start + 5;
    size_t parts = 0;
    for (size_t i = 0; i < bsc_count_of_(shape->pieces, shape->piece_count); ++i) {
        const bsc_piece* piece = &shape->pieces[i];
        if (bsc_is_sound_piece_(piece) && parts + bsc_parts_of_(piece) <= BSC_MOST_PIECES_) {
            parts += bsc_parts_of_(piece);
            at = bsc_put_piece_(at, piece);
        } else {
            bsc_warn_(c, BSC_BAD_PIECE_);
        }
    }
    bsc_put_count_(bsc_put_byte_(start, BSC_SHAPE_), parts);
    return parts > 0 ? at : start;
}

/* ---- JSON Lines, which are made from the binary form ---- */

typedef struct bsc_json_ {
    bsc_capture* capture;
    const unsigned char* at; /* The next byte to read. */
    int failed;
} bsc_json_;

static inline uint64_t bsc_take_whole_(bsc_json_* json)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        value |= (uint64_t)(*json->at & 0x7f) << shift;
        if (*json->at++ < 0x80) return value;
    }
}

static inline uint32_t bsc_take_word_(bsc_json_* json)
{
    uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) value |= (uint32_t)*json->at++ << shift;
    return value;
}

static inline void bsc_say_bytes_(bsc_json_* json, const void* bytes, size_t count)
{
    if (!json->failed && !bsc_append_(&json->capture->out, bytes, count)) json->failed = 1;
}

static inline void bsc_say_(bsc_json_* json, const char* text)
{
    bsc_say_bytes_(json, text, strlen(text));
}

/* Says `digits` divided by ten `decimals` times. printf is slow, and its decimal point follows the game's locale. */
static inline void bsc_say_decimal_(bsc_json_* json, int negative, uint64_t digits, int decimals)
{
    char text[32];
    char* at = text + sizeof text;
    for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
    for (int place = 0; digits > 0 || place <= decimals; ++place, digits /= 10) {
        if (place == decimals && place > 0) *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (negative) *--at = '-';
    bsc_say_bytes_(json, at, (size_t)(text + sizeof text - at));
}

static inline void bsc_say_signed_(bsc_json_* json, uint64_t bits)
{
    bsc_say_decimal_(json, bits >> 63 != 0, bits >> 63 ? 0 - bits : bits, 0);
}

static inline void bsc_say_double_(bsc_json_* json, double value)
{
    char text[48];
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    snprintf(text, sizeof text, "%.17g", value);
    const char* whole = (bits >> 52 & 0x7ff) == 0x7ff ? "" : text;
    const size_t before_point = strspn(whole, "0123456789+-e");
    const char* fraction = whole + before_point + strcspn(whole + before_point, "0123456789");
    bsc_say_bytes_(json, whole, before_point);
    if (*fraction) bsc_say_(json, ".");
    bsc_say_(json, *whole ? fraction : "null");
}

/* Says the shortest decimal that reads back as the same float. A multiple of 1/64 is said in full, because the reader
 * takes such numbers to be exact. */
static inline void bsc_say_real_(bsc_json_* json)
{
    const uint32_t bits = bsc_take_word_(json);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    const double size = value < 0 ? -(double)value : (double)value;
    if ((bits & 0x7fffffffU) < bsc_bits_of_(1e9)) {
        const int is_exact = (double)(uint64_t)(size * 64) == size * 64;
        double scale = is_exact ? 1e6 : 10;
        for (int decimals = is_exact ? 6 : 1; decimals <= 18 && size * scale < 1e16; ++decimals, scale *= 10) {
            const uint64_t digits = ((uint64_t)(2 * size * scale) + 1) / 2;
            if (bsc_bits_of_((double)digits / scale) != (bits & 0x7fffffffU)) continue;
            bsc_say_decimal_(json, value < 0, digits, decimals);
            return;
        }
    }
    bsc_say_double_(json, value);
}

/* Returns the number of bytes in the UTF-8 letter that starts here, or 0 if it is not valid. */
static inline size_t bsc_letter_size_(const unsigned char* at, size_t left)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t size = (size_t)2 + (*at >= 0xe0) + (*at >= 0xf0);
    uint32_t code = *at & 0x7fU >> size;
    if (*at < 0x80) return 1;
    if (*at < 0xc0 || *at >= 0xf8 || size > left) return 0;
    for (size_t i = 1; i < size; ++i) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    return code >= least[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? size : 0;
}

/* Says a quoted text. A byte that is not UTF-8 is spelled out, as the reader does for the binary form. */
static inline void bsc_say_quoted_(bsc_json_* json, const unsigned char* at, size_t left)
{
    static const char hex[] = "0123456789abcdef";
    bsc_say_(json, "\"");
    while (left > 0) {
        const size_t size = *at < ' ' || *at == '"' || *at == '\\' ? 0 : bsc_letter_size_(at, left);
        const char code[] = {hex[*at >> 4], hex[*at & 15], 0};
        if (size == 0) bsc_say_(json, *at < 0x80 ? "\\u00" : "\\\\x");
        if (size == 0) bsc_say_(json, code);
        bsc_say_bytes_(json, at, size);
        at += size > 0 ? size : 1;
        left -= size > 0 ? size : 1;
    }
    bsc_say_(json, "\"");
}

static inline void bsc_say_text_(bsc_json_* json, const char* if_empty)
{
    const size_t length = (size_t)bsc_take_whole_(json);
    if (length > 0) bsc_say_quoted_(json, json->at, length);
    if (length == 0) bsc_say_(json, if_empty);
    json->at += length;
}

static inline void bsc_say_id_(bsc_json_* json, const char* if_empty)
{
    const uint64_t value = bsc_take_whole_(json);
    if (value > 0) bsc_say_decimal_(json, 0, value - 1, 0);
    if (value == 0) bsc_say_text_(json, if_empty);
}

static inline void bsc_say_as_(bsc_json_* json, const char* form);

static inline void bsc_say_list_(bsc_json_* json, const char* item_form)
{
    const uint64_t count = bsc_take_whole_(json);
    for (uint64_t i = 0; i < count; ++i) {
        if (i > 0) bsc_say_(json, ",");
        bsc_say_as_(json, item_form);
    }
}

static inline void bsc_say_shape_(bsc_json_* json)
{
    static const char* const forms[] = {"{'circle':%f,'centre':%p}",       "{'radius':%f,'centre':%p,'rect':%p}",
                                        "{'radius':%f,'capsule':[%p,%p]}", "{'radius':%f,'polygon':[%P]}",
                                        "{'radius':%f,'chain':[%P]}",      "{'radius':%f,'chain':[%P],'loop':true}"};
    const uint64_t count = bsc_take_whole_(json);
    for (uint64_t i = 0; i < count; ++i) {
        if (count > 1) bsc_say_(json, i == 0 ? "[" : ",");
        bsc_say_as_(json, forms[*json->at++]);
    }
    if (count > 1) bsc_say_(json, "]");
}

static inline void bsc_say_value_(bsc_json_* json)
{
    const unsigned kind = *json->at++;
    if (kind == BSC_FLAG) bsc_say_as_(json, "%?");
    if (kind == BSC_TEXT) bsc_say_as_(json, "%t");
    if (kind != BSC_NUMBER) return;
    uint64_t bits = bsc_take_word_(json);
    double number = 0;
    bits |= (uint64_t)bsc_take_word_(json) << 32;
    memcpy(&number, &bits, sizeof number);
    bsc_say_double_(json, number);
}

static inline void bsc_say_box_(bsc_json_* json)
{
    const char* type = json->capture->types[*json->at++];
    const unsigned flags = *json->at++;
    if (*type) bsc_say_as_(json, "'type':");
    if (*type) bsc_say_quoted_(json, (const unsigned char*)type, strlen(type));
    bsc_say_as_(json, *type ? ",'box':%q" : "'box':%q");
    if (flags & BSC_BOX_JUMPED_) bsc_say_as_(json, ",'jumped':true");
    if (flags & BSC_BOX_ROUNDED_) bsc_say_as_(json, ",'rounded':true");
    if (flags & BSC_BOX_FILTERED_) bsc_say_as_(json, ",'category':%u,'mask':%u");
}

static inline void bsc_say_rules_(bsc_json_* json)
{
    const unsigned rules = *json->at++;
    bsc_say_as_(json, rules & BSC_BOTH_MASKS_ ? "'masks':'both'" : "'masks':'either'");
    if (rules & (BSC_ARE_CANDIDATES_ | BSC_ARE_BEGINS_))
        bsc_say_as_(json, rules & BSC_ARE_BEGINS_ ? ",'pairsAre':'begins'" : ",'pairsAre':'candidates'");
    if (rules & BSC_Y_UP_) bsc_say_as_(json, ",'yUp':true");
    if (rules & BSC_SHARED_EDGES_) bsc_say_as_(json, ",'sharedEdges':true");
    if (rules & BSC_BOTH_DIRECTIONS_) bsc_say_as_(json, ",'bothDirections':true");
}

/* Says the keys of a record. `forms` has the form of each key, in the order of their codes. */
static inline void bsc_say_keys_(bsc_json_* json, const char* const* forms, const char* before_first)
{
    const char* before = before_first;
    for (unsigned code = *json->at++; code != 0; code = *json->at++, before = ",") {
        const char* form = forms[code % BSC_CLEARED_ - 1];
        bsc_say_(json, before);
        if (code < BSC_CLEARED_) {
            bsc_say_as_(json, form);
        } else {
            bsc_say_quoted_(json, (const unsigned char*)form + 1, strcspn(form + 1, "'"));
            bsc_say_(json, ":null");
        }
    }
}

/* Reads one value, and says it. The letters are this file's own. */
static inline void bsc_say_part_(bsc_json_* json, char letter)
{
    static const char* const bodies[] = {"'static'", "'kinematic'", "'dynamic'", "'sensor'"};
    static const char* const edges[] = {"'open'", "'bounce'", "'wrap'"};
    static const char* const endings[] = {"'hit'", "'offscreen'", "'expired'", "'recycled'"};
    static const char* const recorded[] = {"[]", "['begin']", "['end']", "['begin','end']"};
    static const char* const pool_events[] = {"'capacity':%u", "'fire':%u,'id':%i", "'free':%u,'why':%e",
                                              "'refuse':true"};
    static const char* const engine[] = {"'engine':%i", "'margin':%f",   "'lag':%u",     "'never':[%B]",
                                         "'events':%r", "'expect':[%J]", "'layers':[%I]"};
    static const char* const object[] = {
        "'type':%i",     "'box':%q",      "'shape':%S",     "'at':%p",       "'angle':%f",
        "'radians':%f",  "'velocity':%p", "'jumped':true",  "'from':%p",     "'name':%i",
        "'body':%b",     "'partOf':%i",   "'sensor':true",  "'category':%u", "'mask':%u",
        "'group':%d",    "'never':[%B]",  "'off':%i",       "'blind':%i",    "'deaf':%i",
        "'asleep':true", "'oneWay':true", "'partial':true", "'drawn':%q",    "'values':{%V}"};
    static const char* const contact[] = {"'pair':[%i,%i]", "'normal':%p", "'points':[%P]", "'depth':%f",
                                          "'impulse':%f",   "'held':true", "'sensor':true", "'at':[%T]"};
    static const char* const event[] = {"'begin':[%i,%i]", "'end':[%i,%i]"};
    static const char* const query[] = {"'ray':%q",   "'box':%q",     "'shape':%S", "'at':%p",
                                        "'angle':%f", "'radians':%f", "'hit':%h",   "'hits':[%I]",
                                        "'name':%i",  "'mask':%u",    "'skip':[%I]"};
    static const char* const mark[] = {"'line':%q",  "'box':%q",     "'shape':%S", "'at':%p",
                                       "'angle':%f", "'radians':%f", "'text':%i",  "'colour':%i"};
    switch (letter) {
    case 'f': bsc_say_real_(json); break;
    case 'u': bsc_say_decimal_(json, 0, bsc_take_whole_(json), 0); break;
    case 'd': bsc_say_signed_(json, bsc_take_whole_(json)); break;
    case 'w': bsc_say_signed_(json, (uint64_t)(int64_t)(int32_t)bsc_take_word_(json)); break;
    case '?': bsc_say_(json, *json->at++ ? "true" : "false"); break;
    case 't': bsc_say_text_(json, "\"\""); break;
    case 'n': bsc_say_text_(json, "\"object\""); break;
    case 'i': bsc_say_id_(json, "\"\""); break;
    case 'h': bsc_say_id_(json, "null"); break;
    case 'p': bsc_say_as_(json, "[%f,%f]"); break;
    case 'q': bsc_say_as_(json, "[%f,%f,%f,%f]"); break;
    case 'b': bsc_say_as_(json, bodies[*json->at++]); break;
    case 'g': bsc_say_as_(json, edges[*json->at++]); break;
    case 'e': bsc_say_as_(json, endings[*json->at++]); break;
    case 'r': bsc_say_as_(json, recorded[*json->at++]); break;
    case 'l': bsc_say_as_(json, pool_events[*json->at++]); break;
    case 'v': bsc_say_value_(json); break;
    case 'x': bsc_say_box_(json); break;
    case 'R': bsc_say_rules_(json); break;
    case 'S': bsc_say_shape_(json); break;
    case 'B': bsc_say_list_(json, "[%b,%b]"); break;
    case 'I': bsc_say_list_(json, "%i"); break;
    case 'J': bsc_say_list_(json, "[%i,%i]"); break;
    case 'P': bsc_say_list_(json, "%p"); break;
    case 'T': bsc_say_list_(json, "[%f,%f,%f]"); break;
    case 'V': bsc_say_list_(json, "%t:%v"); break;
    case 'G': bsc_say_keys_(json, engine, ""); break;
    case 'O': bsc_say_keys_(json, object, ","); break;
    case 'C': bsc_say_keys_(json, contact, ""); break;
    case 'E': bsc_say_keys_(json, event, ""); break;
    case 'Q': bsc_say_keys_(json, query, ""); break;
    default: bsc_say_keys_(json, mark, ""); break;
    }
}

/* Says a form, in which ' stands for ", and % and a letter for a value that is read. */
static inline void bsc_say_as_(bsc_json_* json, const char* form)
{
    for (; *form; ++form) {
        if (*form == '%') {
            bsc_say_part_(json, *++form);
        } else {
            bsc_say_bytes_(json, *form == '\'' ? "\"" : form, 1);
        }
    }
}

typedef struct bsc_json_field_ {
    int kind;
    const char* opening;
    const char* item;
    const char* closing;
} bsc_json_field_;

static inline int bsc_is_sent_(const bsc_capture* c, int record, int field)
{
    const int is_in_header = field <= BSC_ENGINE_ && field != BSC_INTERACTIONS_;
    return c->fields[field].items > 0 && is_in_header == (record == BSC_HEADER_);
}

static inline int bsc_queue_json_(bsc_capture* c, int record, uint64_t number)
{
    /* Two neighbours with the same opening share one list. */
    static const bsc_json_field_ fields[] = {
        {BSC_GAME_, "'game':", "%t", ""},
        {BSC_ENGINE_, "", "%G", ""},
        {BSC_SCALE_, "'pixelsPerUnit':", "%f", ""},
        {BSC_RULES_, "", "%R", ""},
        {BSC_NODE_SIZE_, "'nodeSize':", "%f", ""},
        {BSC_WORLD_, "'world':", "{'bounds':%q,'edges':%g}", ""},
        {BSC_TYPE_DEFS_, "'types':[", "{'name':%n,'swept':%?}", "]"},
        {BSC_STEP_LENGTH_, "'dt':", "%f", ""},
        {BSC_KEEP_, "'keep':true", "", ""},
        {BSC_GONE_, "'gone':[", "%i", "]"},
        {BSC_INTERACTIONS_, "'interactions':[", "[%n,%n]", "]"},
        {BSC_OBJECTS_, "'objects':[", "{'id':%i%O}", "]"},
        {BSC_BOXES_, "'objects':[", "{'id':%i,%x}", "]"},
        {BSC_PAIRS_, "'pairs':[", "[%i,%i]", "]"},
        {BSC_IGNORED_, "'ignored':[", "[%i,%i,%t]", "]"},
        {BSC_CANDIDATES_, "'candidates':[", "[%i,%i]", "]"},
        {BSC_CONTACTS_, "'contacts':[", "{%C}", "]"},
        {BSC_EVENTS_, "'events':[", "{%E}", "]"},
        {BSC_QUERIES_, "'queries':[", "{%Q}", "]"},
        {BSC_MARKS_, "'draw':[", "{%M}", "]"},
        {BSC_DIRTY_, "'dirty':[", "[%w,%w]", "]"},
        {BSC_PCLS_, "'pcls':[", "{'node':[%w,%w],'rebuilt':%?,'members':[%I]}", "]"},
        {BSC_POOLS_, "'pools':[", "{'pool':%t,%l}", "]"},
        {BSC_NOTES_, "'notes':[", "%t", "]"},
        {BSC_TIMINGS_, "'timings':{", "%t:%f", "}"}};
    const bsc_json_field_* last = NULL;
    bsc_json_ json = {c, NULL, 0};
    bsc_say_as_(&json, record == BSC_HEADER_ ? "{'format':'broadscope-trace','version':" : "{'frame':");
    bsc_say_decimal_(&json, 0, number, 0);
    for (const bsc_json_field_* field = fields; field < fields + sizeof fields / sizeof *fields; ++field) {
        if (!bsc_is_sent_(c, record, field->kind)) continue;
        const bsc_bytes_* bytes = &c->fields[field->kind].bytes;
        const int goes_on = last && strcmp(last->opening, field->opening) == 0;
        if (last && !goes_on) bsc_say_(&json, last->closing);
        bsc_say_(&json, ",");
        if (!goes_on) bsc_say_as_(&json, field->opening);
        for (json.at = bytes->data; json.at != bytes->data + bytes->size;) {
            if (json.at != bytes->data) bsc_say_(&json, ",");
            bsc_say_as_(&json, field->item);
        }
        last = field;
    }
    bsc_say_(&json, last ? last->closing : "");
    bsc_say_(&json, "}\n");
    return !json.failed;
}

/* ---- Sending ---- */

static inline int bsc_queue_binary_(bsc_capture* c, int record, uint64_t number)
{
    size_t size = BSC_ITEM_ROOM_;
    for (int field = BSC_GAME_; field < BSC_FIELD_COUNT_; ++field) size += 5 + c->fields[field].bytes.size;
    if (record == BSC_HEADER_ && !bsc_append_(&c->out, "\211BSTRACE", 8)) return 0;
    unsigned char* start = size < BSC_LARGEST_FRAME_ ? bsc_room_(&c->out, size, BSC_LARGEST_LINE_) : NULL;
    if (!start) return 0;
    unsigned char* at = bsc_put_whole_(start + 5, number);
    for (int field = BSC_GAME_; field < BSC_FIELD_COUNT_; ++field) {
        const bsc_bytes_* bytes = &c->fields[field].bytes;
        if (!bsc_is_sent_(c, record, field)) continue;
        at = bsc_put_word_(bsc_put_byte_(at, field), (uint32_t)bytes->size);
        memcpy(at, bytes->data, bytes->size);
        at += bytes->size;
    }
    bsc_put_word_(bsc_put_byte_(start, record), (uint32_t)(at - start - 5));
    c->out.size = (size_t)(at - c->out.data);
    return 1;
}

/* Adds the header or the current frame to the waiting bytes. Returns 0, having added nothing, if it does not fit. */
static inline int bsc_queue_(bsc_capture* c, int record, uint64_t number)
{
    const size_t size = c->out.size;
    const int fits = c->is_json ? bsc_queue_json_(c, record, number) : bsc_queue_binary_(c, record, number);
    if (!fits) c->out.size = size;
    return fits;
}

static inline void bsc_queue_header_(bsc_capture* c)
{
    if (!c->header_is_due || c->handle < 0) return;
    c->header_is_due = !bsc_queue_(c, BSC_HEADER_, c->version);
    c->can_keep = 0;
}

/* Sends as many waiting bytes as the other end accepts, waiting at most `milliseconds`. */
static inline void bsc_flush_(bsc_capture* c, int milliseconds)
{
    long done = 0;
    if (c->handle >= 0 && c->sent < c->out.size && (!c->is_socket || bsc_can_send_(c->handle, milliseconds)))
        done = bsc_write_(c->handle, c->is_socket, c->out.data + c->sent, c->out.size - c->sent);
    if (done < 0) {
        bsc_release_(c->handle, c->is_socket);
        c->handle = -1;
    }
    c->sent = c->handle < 0 ? c->out.size : c->sent + (size_t)done;
    if (c->sent == 0 || c->sent < c->out.size - c->sent) return;
    memmove(c->out.data, c->out.data + c->sent, c->out.size - c->sent);
    c->out.size -= c->sent;
    c->sent = 0;
}

static inline void bsc_clear_field_(bsc_capture* c, int field)
{
    c->fields[field].bytes.size = c->fields[field].items = 0;
}

static inline void bsc_begin_frame_(bsc_capture* c)
{
    bsc_clear_field_(c, BSC_INTERACTIONS_);
    for (int field = BSC_TYPES_; field < BSC_FIELD_COUNT_; ++field) bsc_clear_field_(c, field);
    c->box_flags = 0;
    if (c->is_socket && c->handle < 0 && c->frame % BSC_FRAMES_BETWEEN_TRIES_ == 0) {
        c->handle = bsc_dial_(&c->address);
        c->header_is_due = 1;
        bsc_queue_header_(c);
        bsc_flush_(c, 0);
    }
    c->recording = c->handle >= 0 && c->out.size - c->sent < BSC_MOST_WAITING_;
}

static inline void bsc_drop_frame_(bsc_capture* c)
{
    c->recording = 0;
    bsc_warn_(c, BSC_BAD_FRAME_);
}

/* Returns where to write one item of a field, or null if the frame is being dropped. Call `bsc_item_done_` next. */
static inline unsigned char* bsc_item_(bsc_capture* c, int field, size_t extra)
{
    if (!c || !c->recording) return NULL;
    unsigned char* at = bsc_room_(&c->fields[field].bytes, BSC_ITEM_ROOM_ + extra, BSC_LARGEST_FRAME_);
    if (!at) bsc_drop_frame_(c);
    return at;
}

static inline void bsc_item_done_(bsc_capture* c, int field, const unsigned char* end)
{
    c->fields[field].bytes.size = (size_t)(end - c->fields[field].bytes.data);
    ++c->fields[field].items;
}

/* Has a field sent even if it stays empty. */
static inline void bsc_empty_item_(bsc_capture* c, int field)
{
    const unsigned char* at = bsc_item_(c, field, 0);
    if (at) bsc_item_done_(c, field, at);
}

static inline void bsc_text_item_(bsc_capture* c, int field, const char* text)
{
    unsigned char* at = bsc_item_(c, field, bsc_length_(text));
    if (at) bsc_item_done_(c, field, bsc_put_text_(at, text, bsc_length_(text)));
}

static inline void bsc_real_item_(bsc_capture* c, int field, double value)
{
    unsigned char* at = bsc_item_(c, field, 0);
    if (at) bsc_item_done_(c, field, bsc_put_real_(at, value));
}

static inline void bsc_pair_item_(bsc_capture* c, int field, uint64_t id, uint64_t other_id)
{
    unsigned char* at = bsc_item_(c, field, 0);
    if (at) bsc_item_done_(c, field, bsc_put_id_(bsc_put_id_(at, id), other_id));
}

/* ---- The header ---- */

static inline void bsc_write_rules_(bsc_capture* c)
{
    bsc_clear_field_(c, BSC_RULES_);
    unsigned char* at = bsc_item_(c, BSC_RULES_, 0);
    if (at) bsc_item_done_(c, BSC_RULES_, bsc_put_whole_(at, c->rules));
}

/* Returns true if a length, as the trace will hold it, is from `least` to 10,000,000 pixels. */
static inline int bsc_fits_(double length, double scale, double least)
{
    const double pixels = (double)(float)length * scale;
    return bsc_is_in_range_(pixels) && pixels >= least && pixels <= (double)BSC_FURTHEST_PLACE_;
}

static inline void bsc_write_world_(bsc_capture* c, const bsc_options* o, double scale)
{
    const bsc_rect world = {o->world[0], o->world[1], o->world[2], o->world[3]};
    const double least = -(double)BSC_FURTHEST_PLACE_;
    unsigned char* at = bsc_item_(c, BSC_WORLD_, 0);
    if (!bsc_fits_(world.x, scale, least) || !bsc_fits_(world.y, scale, least) || !bsc_fits_(world.width, scale, 1) ||
        !bsc_fits_(world.height, scale, 1)) {
        bsc_warn_(c, BSC_BAD_OPTION_);
    } else if (at) {
        bsc_item_done_(c, BSC_WORLD_, bsc_put_byte_(bsc_put_rect_(at, &world), o->wraps ? 2 : 0));
    }
}

static inline void bsc_write_options_(bsc_capture* c, const bsc_options* o)
{
    const int has_scale = bsc_fits_(o->pixels_per_unit, 1, 1e-6) && o->pixels_per_unit <= 1e6;
    const double scale = has_scale ? (double)(float)o->pixels_per_unit : 1;
    const int has_nodes = bsc_fits_(o->node_size, scale, 1);
    if (o->game) bsc_text_item_(c, BSC_GAME_, o->game);
    c->rules = (unsigned)(!!o->candidates * BSC_ARE_CANDIDATES_ + !!o->y_up * BSC_Y_UP_ +
                          !!o->shared_edges * BSC_SHARED_EDGES_ + !!o->both_directions * BSC_BOTH_DIRECTIONS_ +
                          !!o->both_masks * BSC_BOTH_MASKS_);
    bsc_write_rules_(c);
    if (has_scale) bsc_real_item_(c, BSC_SCALE_, scale);
    if (has_nodes) bsc_real_item_(c, BSC_NODE_SIZE_, o->node_size);
    if ((!has_scale && o->pixels_per_unit != 0) || (!has_nodes && o->node_size != 0)) bsc_warn_(c, BSC_BAD_OPTION_);
    if (o->world[2] != 0) bsc_write_world_(c, o, scale);
    for (const char* name = o->swept; name && *(name += strspn(name, ", ")); ++c->swept_count) {
        const size_t length = strcspn(name, ",");
        unsigned char* at = bsc_item_(c, BSC_TYPE_DEFS_, length);
        if (c->swept_count == BSC_MOST_TYPES_ - 1) {
            bsc_warn_(c, BSC_BAD_OPTION_);
            break;
        }
        if (at) bsc_item_done_(c, BSC_TYPE_DEFS_, bsc_put_byte_(bsc_put_text_(at, name, length), 1));
        name += length;
    }
}

/* Returns a name's length without the spaces round it, and moves `name` to its start. */
static inline size_t bsc_trim_(const char** name, size_t length)
{
    for (; length > 0 && **name == ' '; --length) ++*name;
    while (length > 0 && (*name)[length - 1] == ' ') --length;
    return length;
}

/* Writes the pairs in a text such as "player:coin,bullet:wall", and adds their number to `count`. */
static inline unsigned char* bsc_put_expected_(bsc_capture* c, unsigned char* at, const char* list, size_t* count)
{
    while (list && *(list += strspn(list, ", "))) {
        const size_t length = strcspn(list, ",");
        const size_t colon = strcspn(list, ":,");
        const char* one = list;
        const char* other = list + colon + (colon < length);
        const size_t one_length = bsc_trim_(&one, colon);
        const size_t other_length = bsc_trim_(&other, (size_t)(list + length - other));
        if (one_length > 0 && other_length > 0 && *count < BSC_MOST_ITEMS_) {
            at = bsc_put_name_(bsc_put_name_(at, one, one_length), other, other_length);
            ++*count;
        } else {
            bsc_warn_(c, BSC_BAD_EXPECT_);
        }
        list += length;
    }
    return at;
}

static inline unsigned char* bsc_put_layers_(bsc_capture* c, unsigned char* start, const char* list)
{
    unsigned char* at = bsc_put_byte_(bsc_put_byte_(start, BSC_LAYERS_), 0);
    for (; *list && start[1] < BSC_MOST_LAYERS_; ++start[1]) {
        const char* name = list;
        const size_t length = strcspn(list, ",");
        const size_t trimmed = bsc_trim_(&name, length);
        at = bsc_put_name_(at, name, trimmed);
        list += length + (list[length] == ',');
    }
    if (*list) bsc_warn_(c, BSC_BAD_ENGINE_);
    return at;
}

static inline void bsc_write_engine_(bsc_capture* c, const bsc_engine* engine)
{
    const char* also_expected = getenv("BROADSCOPE_EXPECT");
    const size_t lists = bsc_length_(engine->expect) + bsc_length_(also_expected) + bsc_length_(engine->layers);
    bsc_clear_field_(c, BSC_ENGINE_);
    unsigned char* at = bsc_item_(c, BSC_ENGINE_, bsc_length_(engine->name) + 3 * lists);
    if (!at) return;
    at = bsc_put_text_key_(at, BSC_ENGINE_NAME_, engine->name);
    if (bsc_is_length_(engine->margin)) at = bsc_put_real_(bsc_put_byte_(at, BSC_MARGIN_), engine->margin);
    if (engine->lag <= BSC_LONGEST_LAG_) at = bsc_put_whole_(bsc_put_byte_(at, BSC_LAG_), engine->lag);
    if (!bsc_is_length_(engine->margin) || engine->lag > BSC_LONGEST_LAG_) bsc_warn_(c, BSC_BAD_ENGINE_);
    at = bsc_put_never_(bsc_put_byte_(at, BSC_ENGINE_NEVER_), engine->never);
    if (engine->begin_events || engine->end_events)
        at = bsc_put_byte_(bsc_put_byte_(at, BSC_ENGINE_EVENTS_), !!engine->begin_events + 2 * !!engine->end_events);
    if (engine->layers) at = bsc_put_layers_(c, at, engine->layers);
    size_t count = 0;
    unsigned char* end =
        bsc_put_expected_(c, bsc_put_expected_(c, at + 5, engine->expect, &count), also_expected, &count);
    bsc_put_count_(bsc_put_byte_(at, BSC_EXPECT_), count);
    bsc_item_done_(c, BSC_ENGINE_, bsc_put_byte_(count > 0 ? end : at, 0));
}

/* Moves the capture to version 2. If a header has been sent already, the new one starts the trace afresh. */
static inline void bsc_set_engine_(bsc_capture* c, const bsc_engine* engine)
{
    const bsc_engine unknown = {NULL, 0, 0, 0, 0, 0, 0, NULL, NULL};
    const int was_recording = c->recording;
    c->recording = c->header_is_due = 1;
    c->version = 2;
    if (engine && engine->begins_only) c->rules |= BSC_ARE_BEGINS_;
    bsc_write_rules_(c);
    bsc_write_engine_(c, engine ? engine : &unknown);
    c->recording = c->recording && was_recording;
}

/* Returns true if the frame is being recorded, having moved the capture to version 2. */
static inline int bsc_records_version_2_(bsc_capture* c)
{
    if (c && c->version < 2) bsc_set_engine_(c, NULL);
    return bsc_is_recording(c);
}

/* ---- Opening and closing ---- */

static inline int bsc_parse_address_(const char* text, bsc_address_* address)
{
    const char* colon = strchr(text, ':');
    char host[16] = "127.0.0.1";
    char* end = NULL;
    const unsigned long port = *text ? strtoul(colon ? colon + 1 : text, &end, 10) : (unsigned long)BSC_USUAL_PORT_;
    if (colon && strncmp(text, "localhost:", 10) != 0) {
        if (colon - text >= (ptrdiff_t)sizeof host) return 0;
        memcpy(host, text, (size_t)(colon - text));
        host[colon - text] = 0;
    }
    address->port[0] = (unsigned char)(port >> 8);
    address->port[1] = (unsigned char)port;
    address->host = inet_addr(host);
    return port > 0 && port < 65536 && !(end && *end) && address->host != 0xffffffffU;
}

static inline int bsc_names_binary_(const char* path)
{
    const char* ending = strrchr(path, '.');
    if (bsc_length_(ending) != 8) return 0;
    for (int i = 1; i < 8; ++i) {
        if (ending[i] != ".bstrace"[i] && ending[i] != ".BSTRACE"[i]) return 0;
    }
    return 1;
}

static inline int bsc_open_target_(bsc_capture* c, const char* target)
{
    if (bsc_length_(target) == 0) target = getenv("BROADSCOPE_TARGET");
    if (!target || !*target) target = "tcp:";
    c->is_socket = strncmp(target, "tcp:", 4) == 0;
    if (c->is_socket) return bsc_parse_address_(target + 4, &c->address);
    c->is_json = !bsc_names_binary_(target);
    c->handle = bsc_create_(target);
    return c->handle >= 0;
}

/* Opens a capture, which is in version 1 if `engine` is null. A file's header is left for its first frame. */
static inline bsc_capture* bsc_start_(const char* target, const bsc_options* options, const bsc_engine* engine)
{
    const int saved_errno = errno;
    bsc_capture* c = (bsc_capture*)calloc(1, sizeof(bsc_capture));
    if (!c) return NULL;
    c->handle = -1;
    c->version = 1;
    c->recording = c->header_is_due = 1;
    if (options) bsc_write_options_(c, options);
    if (engine || bsc_length_(getenv("BROADSCOPE_EXPECT")) > 0) bsc_set_engine_(c, engine);
    if (!c->recording || !bsc_open_target_(c, target)) {
        bsc_close(c);
        return NULL;
    }
    bsc_begin_frame_(c);
    errno = saved_errno;
    return c;
}

static inline bsc_capture* bsc_open(const char* target, const bsc_options* options)
{
    bsc_capture* c = bsc_start_(target, options, NULL);
    if (c) bsc_queue_header_(c);
    if (c && !c->is_socket) bsc_flush_(c, 0);
    return c;
}

static inline bsc_capture* bsc_open_engine(const char* target, const bsc_options* options, const bsc_engine* engine)
{
    const bsc_engine unknown = {NULL, 0, 0, 0, 0, 0, 0, NULL, NULL};
    return bsc_start_(target, options, engine ? engine : &unknown);
}

static inline void bsc_forget_keys_(bsc_kept_* kept)
{
    free(kept->lasting.spilled);
    free(kept->passing.spilled);
}

static inline void bsc_close(bsc_capture* c)
{
    if (!c) return;
    if (c->frame == 0) bsc_queue_header_(c);
    for (int tries = 0; tries < 25 && c->handle >= 0 && c->sent < c->out.size; ++tries) bsc_flush_(c, 10);
    if (c->handle >= 0) bsc_release_(c->handle, c->is_socket);
    if (c->adapter) c->adapter->release(c->adapter);
    for (size_t i = 0; i < c->objects.count; ++i) bsc_forget_keys_((bsc_kept_*)c->objects.links[i].entry);
    bsc_free_table_(&c->objects);
    for (int field = 0; field < BSC_FIELD_COUNT_; ++field) free(c->fields[field].bytes.data);
    while (c->type_count > 0) free(c->types[--c->type_count]);
    while (c->pool_count > 0) free(c->pools[--c->pool_count].name);
    free(c->scratch.data);
    free(c->out.data);
    free(c);
}

static inline int bsc_is_recording(const bsc_capture* c)
{
    return c && c->recording;
}

/* ---- The calls of version 1 ---- */

/* Returns a copy that the caller frees. If there is no memory, it drops the frame and returns null. */
static inline char* bsc_copy_(bsc_capture* c, const char* text)
{
    char* copy = (char*)malloc(strlen(text) + 1);
    if (copy) memcpy(copy, text, strlen(text) + 1);
    if (!copy) c->recording = 0;
    return copy;
}

/* Returns a type's number, adding the type if it is new. Types past the limit share the last number. Names are
 * compared by content, because a game may reuse one buffer for all of them. */
static inline unsigned bsc_type_(bsc_capture* c, const char* name)
{
    unsigned type = 0;
    if (!name) name = "";
    unsigned char* guess = &c->type_guess[((uintptr_t)name ^ ((uintptr_t)name >> 6)) % sizeof c->type_guess];
    if (*guess < c->type_count && (c->types[*guess] == name || strcmp(c->types[*guess], name) == 0)) return *guess;
    while (type < c->type_count && strcmp(c->types[type], name) != 0) ++type;
    if (type + c->swept_count == BSC_MOST_TYPES_) {
        bsc_warn_(c, BSC_BAD_TYPE_);
        return type - 1;
    }
    if (type == c->type_count) {
        c->types[type] = bsc_copy_(c, name);
        if (!c->types[type]) return 0;
        ++c->type_count;
    }
    return *guess = (unsigned char)type;
}

static inline void bsc_interact(bsc_capture* c, const char* type, const char* other_type, int on)
{
    if (!c) return;
    const unsigned a = bsc_type_(c, type);
    const unsigned b = bsc_type_(c, other_type);
    c->cells[a][b] = c->cells[b][a] = (unsigned char)(on ? BSC_CELL_ON_ : BSC_CELL_OFF_);
    c->has_cells = 1;
}

static inline void bsc_box(bsc_capture* c, uint64_t id, const char* type, double x, double y, double width,
                           double height)
{
    unsigned char* at = bsc_item_(c, BSC_BOXES_, 0);
    if (!at) return;
    const bsc_rect box = {x, y, width, height};
    const int rounded = (double)(float)x != x || (double)(float)y != y || (double)(float)width != width ||
                        (double)(float)height != height;
    at = bsc_put_id_(at, id);
    c->box_flags = (size_t)(at + 1 - c->fields[BSC_BOXES_].bytes.data);
    bsc_item_done_(c, BSC_BOXES_, bsc_put_rect_(bsc_put_byte_(at + 1, rounded * BSC_BOX_ROUNDED_), &box));
    /* The type is looked up last, so that the coordinates need not be saved across the call to strcmp. */
    at[0] = (unsigned char)bsc_type_(c, type);
}

static inline void bsc_boxes(bsc_capture* c, const char* type, const uint64_t* ids, const float* boxes, size_t count)
{
    const size_t longest = 28;
    unsigned char* at = boxes && bsc_count_of_(ids, count) > 0 ? bsc_item_(c, BSC_BOXES_, longest * count) : NULL;
    if (!at) return;
    const unsigned char kind = (unsigned char)bsc_type_(c, type);
    c->fields[BSC_BOXES_].items += count - 1;
    for (; count > 0; --count, boxes += 4) {
        at = bsc_put_id_(at, *ids++);
        *at++ = kind;
        *at++ = 0;
#if defined(_WIN32) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        memcpy(at, boxes, 16);
        at += 16;
#else
        at = bsc_put_real_(bsc_put_real_(bsc_put_real_(bsc_put_real_(at, boxes[0]), boxes[1]), boxes[2]), boxes[3]);
#endif
    }
    c->box_flags = 0;
    bsc_item_done_(c, BSC_BOXES_, at);
}

static inline void bsc_jumped(bsc_capture* c)
{
    if (bsc_is_recording(c) && c->box_flags) c->fields[BSC_BOXES_].bytes.data[c->box_flags] |= BSC_BOX_JUMPED_;
}

static inline void bsc_filter(bsc_capture* c, uint64_t category, uint64_t mask)
{
    unsigned char* at = c && c->box_flags ? bsc_item_(c, BSC_BOXES_, 0) : NULL;
    if (!at) return;
    bsc_bytes_* boxes = &c->fields[BSC_BOXES_].bytes;
    if (boxes->data[c->box_flags] & BSC_BOX_FILTERED_) return;
    boxes->data[c->box_flags] |= BSC_BOX_FILTERED_;
    boxes->size = (size_t)(bsc_put_whole_(bsc_put_whole_(at, category), mask) - boxes->data);
}

static inline void bsc_pair(bsc_capture* c, uint64_t id, uint64_t other_id)
{
    bsc_pair_item_(c, BSC_PAIRS_, id, other_id);
}

static inline void bsc_ignore(bsc_capture* c, uint64_t id, uint64_t other_id, const char* reason)
{
    const size_t length = bsc_length_(reason);
    unsigned char* at = bsc_item_(c, BSC_IGNORED_, length);
    if (at) bsc_item_done_(c, BSC_IGNORED_, bsc_put_text_(bsc_put_id_(bsc_put_id_(at, id), other_id), reason, length));
}

/* Starts an item with its node. Returns null if the frame is being dropped, or the node is out of range. */
static inline unsigned char* bsc_node_item_(bsc_capture* c, int field, int32_t column, int32_t row, size_t extra)
{
    unsigned char* at = bsc_item_(c, field, extra);
    if (!at) return NULL;
    if (column >= -BSC_FURTHEST_NODE_ && column <= BSC_FURTHEST_NODE_ && row >= -BSC_FURTHEST_NODE_ &&
        row <= BSC_FURTHEST_NODE_)
        return bsc_put_word_(bsc_put_word_(at, (uint32_t)column), (uint32_t)row);
    bsc_warn_(c, BSC_BAD_NODE_);
    return NULL;
}

static inline void bsc_dirty(bsc_capture* c, int32_t column, int32_t row)
{
    const unsigned char* at = bsc_node_item_(c, BSC_DIRTY_, column, row, 0);
    if (at) bsc_item_done_(c, BSC_DIRTY_, at);
}

static inline void bsc_pcl(bsc_capture* c, int32_t column, int32_t row, int rebuilt, const uint64_t* ids, size_t count)
{
    const int is_sound = bsc_count_of_(ids, count) == count;
    unsigned char* at = is_sound ? bsc_node_item_(c, BSC_PCLS_, column, row, 10 * count) : NULL;
    if (at) bsc_item_done_(c, BSC_PCLS_, bsc_put_ids_(bsc_put_byte_(at, rebuilt != 0), ids, count));
    if (c && !is_sound) bsc_warn_(c, BSC_BAD_NODE_);
}

/* Counts a pool and its slots against the reader's limits. Returns 0 if they do not fit. */
static inline int bsc_admit_pool_(bsc_capture* c, const char* name, uint64_t slots)
{
    unsigned number = 0;
    while (number < c->pool_count && strcmp(c->pools[number].name, name) != 0) ++number;
    if (number == BSC_MOST_POOLS_) return 0;
    bsc_pool_* pool = &c->pools[number];
    if (slots > pool->slots && c->pool_slots + (slots - pool->slots) > BSC_MOST_POOL_SLOTS_) return 0;
    if (number == c->pool_count) {
        pool->name = bsc_copy_(c, name);
        if (!pool->name) return 0;
        ++c->pool_count;
    }
    if (slots <= pool->slots) return 1;
    c->pool_slots += (uint32_t)slots - pool->slots;
    pool->slots = (uint32_t)slots;
    return 1;
}

/* Starts a pool's event, for which the pool needs `slots`. Returns null if it is not to be sent. */
static inline unsigned char* bsc_pool_item_(bsc_capture* c, const char* pool, int event, uint64_t slots)
{
    if (bsc_length_(pool) == 0) pool = "pool";
    unsigned char* at = bsc_item_(c, BSC_POOLS_, strlen(pool));
    if (!at) return NULL;
    if (bsc_admit_pool_(c, pool, slots)) return bsc_put_byte_(bsc_put_text_(at, pool, strlen(pool)), event);
    bsc_warn_(c, BSC_BAD_POOL_);
    return NULL;
}

static inline void bsc_pool_capacity(bsc_capture* c, const char* pool, uint32_t slots)
{
    unsigned char* at = bsc_pool_item_(c, pool, BSC_CAPACITY_, slots);
    if (at) bsc_item_done_(c, BSC_POOLS_, bsc_put_whole_(at, slots));
}

static inline void bsc_pool_fire(bsc_capture* c, const char* pool, uint32_t slot, uint64_t id)
{
    unsigned char* at = bsc_pool_item_(c, pool, BSC_FIRE_, (uint64_t)slot + 1);
    if (at) bsc_item_done_(c, BSC_POOLS_, bsc_put_id_(bsc_put_whole_(at, slot), id));
}

static inline void bsc_pool_free(bsc_capture* c, const char* pool, uint32_t slot, bsc_ending why)
{
    unsigned char* at = bsc_pool_item_(c, pool, BSC_FREE_, (uint64_t)slot + 1);
    if (at) bsc_item_done_(c, BSC_POOLS_, bsc_put_whole_(bsc_put_whole_(at, slot), (uint64_t)why & 3));
}

static inline void bsc_pool_refuse(bsc_capture* c, const char* pool)
{
    const unsigned char* at = bsc_pool_item_(c, pool, BSC_REFUSE_, 0);
    if (at) bsc_item_done_(c, BSC_POOLS_, at);
}

static inline void bsc_note(bsc_capture* c, const char* text)
{
    bsc_text_item_(c, BSC_NOTES_, text);
}

static inline void bsc_timing(bsc_capture* c, const char* name, double milliseconds)
{
    unsigned char* at = bsc_item_(c, BSC_TIMINGS_, bsc_length_(name));
    if (at) bsc_item_done_(c, BSC_TIMINGS_, bsc_put_real_(bsc_put_text_(at, name, bsc_length_(name)), milliseconds));
}

/* ---- The calls of version 2 ---- */

static inline void bsc_step_length(bsc_capture* c, double seconds)
{
    if (!bsc_records_version_2_(c)) return;
    bsc_clear_field_(c, BSC_STEP_LENGTH_);
    if (bsc_is_length_(seconds)) bsc_real_item_(c, BSC_STEP_LENGTH_, seconds);
    if (!bsc_is_length_(seconds)) bsc_warn_(c, BSC_BAD_STEP_);
}

/* Writes a key's code, and sets its bit in `given`. */
static inline unsigned char* bsc_put_key_(unsigned char* at, int key, uint32_t* given)
{
    *given |= 1U << key;
    return bsc_put_byte_(at, key);
}

static inline unsigned char* bsc_put_reason_(unsigned char* at, int key, const char* text, uint32_t* given)
{
    return text ? bsc_put_name_(bsc_put_key_(at, key, given), text, strlen(text)) : at;
}

static inline unsigned char* bsc_put_values_(unsigned char* at, const bsc_value* values, size_t count)
{
    at = bsc_put_whole_(at, count);
    for (const bsc_value* value = values; value < values + count; ++value) {
        uint64_t bits = 0;
        memcpy(&bits, &value->number, sizeof bits);
        at = bsc_put_text_(at, value->name, bsc_length_(value->name));
        if (value->kind == BSC_FLAG) {
            at = bsc_put_byte_(bsc_put_byte_(at, BSC_FLAG), value->number != 0);
        } else if (value->kind == BSC_TEXT) {
            at = bsc_put_text_(bsc_put_byte_(at, BSC_TEXT), value->text, bsc_length_(value->text));
        } else {
            at = bsc_put_word_(bsc_put_word_(bsc_put_byte_(at, BSC_NUMBER), (uint32_t)bits), (uint32_t)(bits >> 32));
        }
    }
    return at;
}

/* Returns where to write one set of an object's keys, or null if the frame is being dropped. */
static inline unsigned char* bsc_begin_keys_(bsc_capture* c, size_t extra)
{
    unsigned char* at = c->recording ? bsc_room_(&c->scratch, BSC_ITEM_ROOM_ + extra, BSC_LARGEST_FRAME_) : NULL;
    if (!at) bsc_drop_frame_(c);
    return at;
}

static inline unsigned char* bsc_bytes_of_(bsc_keys_* keys)
{
    return keys->spilled ? keys->spilled : keys->bytes;
}

/* Takes the keys that have been written. Returns 0 if there is no memory. */
static inline int bsc_end_keys_(bsc_capture* c, bsc_keys_* keys, const unsigned char* end, uint32_t given)
{
    const size_t size = (size_t)(end - c->scratch.data);
    if (keys->size == size && memcmp(bsc_bytes_of_(keys), c->scratch.data, size) == 0) return 1;
    if (size > sizeof keys->bytes && size > keys->size) {
        unsigned char* larger = (unsigned char*)realloc(keys->spilled, size);
        if (!larger) bsc_drop_frame_(c);
        if (!larger) return 0;
        keys->spilled = larger;
    }
    memcpy(bsc_bytes_of_(keys), c->scratch.data, size);
    keys->size = (uint32_t)size;
    keys->given = given;
    return keys->changed = 1;
}

static inline uint64_t bsc_mix_point_(uint64_t hash, bsc_point point)
{
    return bsc_mix_(hash, (uint64_t)bsc_bits_of_(point.x) << 32 | bsc_bits_of_(point.y));
}

static inline uint64_t bsc_digest_(const bsc_object* o, unsigned type)
{
    uint64_t hash = bsc_mix_(o->never ? (uint64_t)*o->never << 32 | 1U : 0U,
                             (uint64_t)type << 16 | (uint64_t)(o->body & 0xff) << 8 | (o->sensor ? 2U : 0U) |
                                 (o->masks ? 4U : 0U) | 8U);
    hash = bsc_mix_(bsc_mix_(hash, o->part_of), (uint64_t)o->group);
    if (o->masks) hash = bsc_mix_(bsc_mix_(hash, o->masks->category), o->masks->mask);
    for (const char* letter = o->name; letter && *letter; ++letter) hash = bsc_mix_(hash, (unsigned char)*letter);
    for (size_t i = 0; i < bsc_count_of_(o->shape.pieces, o->shape.piece_count); ++i) {
        const bsc_piece* piece = &o->shape.pieces[i];
        const size_t count = piece->kind > BSC_RECT ? bsc_count_of_(piece->points, piece->point_count) : 0;
        hash = bsc_mix_(hash, (uint64_t)piece->kind << 32 | bsc_bits_of_(piece->radius));
        if (piece->kind <= BSC_RECT) hash = bsc_mix_point_(bsc_mix_point_(hash, piece->centre), piece->size);
        for (size_t point = 0; point < count; ++point) hash = bsc_mix_point_(hash, piece->points[point]);
    }
    return hash;
}

static inline void bsc_write_lasting_keys_(bsc_capture* c, bsc_kept_* kept, const bsc_object* o)
{
    const unsigned type = bsc_type_(c, o->type);
    const uint64_t digest = bsc_digest_(o, type);
    if (kept->lasting.size > 0 && kept->digest == digest) return;
    unsigned char* at =
        bsc_begin_keys_(c, bsc_length_(c->types[type]) + bsc_length_(o->name) + bsc_shape_size_(&o->shape));
    if (!at) return;
    uint32_t given = 0;
    const unsigned char* start = at;
    c->is_engine_type[type] = c->adapter != NULL;
    at = bsc_put_shape_(c, at, &o->shape);
    if (at != start) given |= 1U << BSC_SHAPE_;
    at = bsc_put_reason_(bsc_put_reason_(at, BSC_TYPE_, c->types[type], &given), BSC_NAME_, o->name, &given);
    if (o->body >= BSC_STATIC && o->body <= BSC_DYNAMIC) {
        at = bsc_put_byte_(bsc_put_key_(at, BSC_BODY_, &given), (int)o->body - 1);
    } else if (o->body != BSC_NO_BODY) {
        bsc_warn_(c, BSC_BAD_BODY_);
    }
    if (o->part_of) at = bsc_put_id_(bsc_put_key_(at, BSC_PART_OF_, &given), o->part_of);
    if (o->sensor) at = bsc_put_key_(at, BSC_IS_SENSOR_, &given);
    if (o->masks) at = bsc_put_whole_(bsc_put_key_(at, BSC_CATEGORY_, &given), o->masks->category);
    if (o->masks) at = bsc_put_whole_(bsc_put_key_(at, BSC_MASK_, &given), o->masks->mask);
    if (o->group) at = bsc_put_whole_(bsc_put_key_(at, BSC_GROUP_, &given), (uint64_t)o->group);
    if (o->never) at = bsc_put_never_(bsc_put_key_(at, BSC_OWN_NEVER_, &given), *o->never);
    if (bsc_end_keys_(c, &kept->lasting, at, given)) kept->digest = digest;
}

static inline void bsc_write_passing_keys_(bsc_capture* c, bsc_kept_* kept, const bsc_object* o)
{
    const uint32_t not_a_number = 0x7fc00000;
    const size_t value_count = bsc_count_of_(o->values, o->value_count);
    size_t extra = bsc_length_(o->off) + bsc_length_(o->blind) + bsc_length_(o->deaf);
    for (size_t i = 0; i < value_count; ++i)
        extra += 24 + bsc_length_(o->values[i].name) + bsc_length_(o->values[i].text);
    unsigned char* at = bsc_begin_keys_(c, extra);
    if (!at) return;
    uint32_t given = 0;
    if (o->box) at = bsc_put_rect_(bsc_put_key_(at, BSC_BOX_, &given), o->box);
    if (kept->lasting.given & 1U << BSC_SHAPE_) {
        at = bsc_put_point_(bsc_put_key_(at, BSC_AT_, &given), o->shape.at);
        if (o->shape.radians != 0)
            at = bsc_put_real_(bsc_put_key_(at, BSC_RADIANS_, &given), bsc_within_a_turn_(o->shape.radians));
    } else if (!o->box) {
        /* The reader needs a box or a shape. This box makes it report the object, and carry on. */
        at = bsc_put_key_(at, BSC_BOX_, &given);
        for (int i = 0; i < 4; ++i) at = bsc_put_word_(at, not_a_number);
    }
    if (o->velocity) at = bsc_put_point_(bsc_put_key_(at, BSC_VELOCITY_, &given), *o->velocity);
    /* The reader forgets these two after a frame, so they are never cleared, and are sent even if they repeat. */
    if (o->jumped) at = bsc_put_byte_(at, BSC_JUMPED_);
    if (o->from) at = bsc_put_point_(bsc_put_byte_(at, BSC_FROM_), *o->from);
    if (o->jumped || o->from) kept->passing.changed = 1;
    at = bsc_put_reason_(bsc_put_reason_(at, BSC_OFF_, o->off, &given), BSC_BLIND_, o->blind, &given);
    at = bsc_put_reason_(at, BSC_DEAF_, o->deaf, &given);
    if (o->asleep) at = bsc_put_key_(at, BSC_ASLEEP_, &given);
    if (o->one_way) at = bsc_put_key_(at, BSC_ONE_WAY_, &given);
    if (o->partial) at = bsc_put_key_(at, BSC_PARTIAL_, &given);
    if (o->drawn) at = bsc_put_rect_(bsc_put_key_(at, BSC_DRAWN_, &given), o->drawn);
    if (value_count > 0) at = bsc_put_values_(bsc_put_key_(at, BSC_VALUES_, &given), o->values, value_count);
    bsc_end_keys_(c, &kept->passing, at, given);
}

static inline void bsc_add_object(bsc_capture* c, const bsc_object* object)
{
    if (!object || !bsc_records_version_2_(c)) return;
    bsc_kept_* kept = (bsc_kept_*)bsc_obtain_(&c->objects, object->id, sizeof(bsc_kept_));
    c->box_flags = 0;
    if (!kept) {
        bsc_drop_frame_(c);
    } else if (kept->entry.seen == bsc_stamp_(c)) {
        bsc_warn_(c, BSC_BAD_ID_);
    } else {
        kept->entry.seen = bsc_stamp_(c);
        bsc_write_lasting_keys_(c, kept, object);
        bsc_write_passing_keys_(c, kept, object);
    }
}

static inline void bsc_candidate(bsc_capture* c, uint64_t id, uint64_t other_id)
{
    if (bsc_records_version_2_(c)) bsc_pair_item_(c, BSC_CANDIDATES_, id, other_id);
    if (c) c->has_candidates = 1;
}

static inline void bsc_add_contact(bsc_capture* c, const bsc_contact* contact)
{
    if (!contact || !bsc_records_version_2_(c)) return;
    const size_t count = bsc_count_of_(contact->points, contact->point_count);
    unsigned char* at = bsc_item_(c, BSC_CONTACTS_, 8 * count);
    if (!at) return;
    at = bsc_put_id_(bsc_put_id_(bsc_put_byte_(at, BSC_PAIR_), contact->id), contact->other_id);
    if (contact->normal.x != 0 || contact->normal.y != 0)
        at = bsc_put_point_(bsc_put_byte_(at, BSC_NORMAL_), contact->normal);
    if (count > 0) at = bsc_put_whole_(bsc_put_byte_(at, BSC_POINTS_), count);
    for (size_t i = 0; i < count; ++i) at = bsc_put_point_(at, contact->points[i]);
    if (contact->depth != 0) at = bsc_put_real_(bsc_put_byte_(at, BSC_DEPTH_), contact->depth);
    if (contact->impulse != 0) at = bsc_put_real_(bsc_put_byte_(at, BSC_IMPULSE_), contact->impulse);
    if (contact->held) at = bsc_put_byte_(at, BSC_HELD_);
    if (contact->sensor) at = bsc_put_byte_(at, BSC_UNPUSHED_);
    if (contact->tested) at = bsc_put_whole_(bsc_put_byte_(at, BSC_TESTED_), 2);
    for (int i = 0; contact->tested && i < 2; ++i)
        at = bsc_put_real_(bsc_put_point_(at, contact->tested[i].at), bsc_within_a_turn_(contact->tested[i].radians));
    bsc_item_done_(c, BSC_CONTACTS_, bsc_put_byte_(at, 0));
}

static inline void bsc_event(bsc_capture* c, bsc_event_kind kind, uint64_t id, uint64_t other_id)
{
    unsigned char* at = bsc_records_version_2_(c) ? bsc_item_(c, BSC_EVENTS_, 0) : NULL;
    if (!at) return;
    at = bsc_put_id_(bsc_put_id_(bsc_put_byte_(at, kind == BSC_BEGIN ? 1 : 2), id), other_id);
    bsc_item_done_(c, BSC_EVENTS_, bsc_put_byte_(at, 0));
}

/* Starts a query or a mark with its line, box or shape. Returns null if it is not to be sent. */
static inline unsigned char* bsc_figure_item_(bsc_capture* c, int field, const bsc_point* line, const bsc_rect* box,
                                              const bsc_shape* shape, size_t extra)
{
    unsigned char* start = bsc_records_version_2_(c) ? bsc_item_(c, field, extra + bsc_shape_size_(shape)) : NULL;
    if (!start) return NULL;
    unsigned char* at = bsc_put_shape_(c, start, shape);
    const int figures = (at != start) + (line != NULL) + (box != NULL);
    if (figures > 1 || (figures == 0 && field == BSC_QUERIES_)) {
        bsc_warn_(c, BSC_BAD_FIGURE_);
        return NULL;
    }
    if (line) return bsc_put_point_(bsc_put_point_(bsc_put_byte_(at, BSC_LINE_), line[0]), line[1]);
    if (box) return bsc_put_rect_(bsc_put_byte_(at, BSC_BOX_), box);
    at = bsc_put_point_(bsc_put_byte_(at, BSC_AT_), shape->at);
    return shape->radians != 0 ? bsc_put_real_(bsc_put_byte_(at, BSC_RADIANS_), bsc_within_a_turn_(shape->radians))
                               : at;
}

static inline void bsc_add_query(bsc_capture* c, const bsc_query* query)
{
    if (!query) return;
    const size_t hits = bsc_count_of_(query->hits, query->hit_count);
    const size_t skipped = bsc_count_of_(query->skip, query->skip_count);
    unsigned char* at = bsc_figure_item_(c, BSC_QUERIES_, query->ray, query->box, &query->shape,
                                         10 * (hits + skipped) + bsc_length_(query->name));
    if (!at) return;
    if (query->nearest && query->ray) {
        at = bsc_put_byte_(at, BSC_NEAREST_);
        at = hits > 0 ? bsc_put_id_(at, query->hits[0]) : bsc_put_name_(at, "", 0);
    } else {
        at = bsc_put_ids_(bsc_put_byte_(at, BSC_HITS_), query->hits, hits);
    }
    at = bsc_put_text_key_(at, BSC_QUERY_NAME_, query->name);
    if (query->mask) at = bsc_put_whole_(bsc_put_byte_(at, BSC_QUERY_MASK_), *query->mask);
    if (skipped > 0) at = bsc_put_ids_(bsc_put_byte_(at, BSC_SKIP_), query->skip, skipped);
    bsc_item_done_(c, BSC_QUERIES_, bsc_put_byte_(at, 0));
}

static inline void bsc_add_mark(bsc_capture* c, const bsc_mark* mark)
{
    if (!mark) return;
    unsigned char* at = bsc_figure_item_(c, BSC_MARKS_, mark->line, mark->box, &mark->shape,
                                         bsc_length_(mark->text) + bsc_length_(mark->colour));
    if (!at) return;
    at = bsc_put_text_key_(bsc_put_text_key_(at, BSC_MARK_TEXT_, mark->text), BSC_COLOUR_, mark->colour);
    bsc_item_done_(c, BSC_MARKS_, bsc_put_byte_(at, 0));
}

/* ---- Ending a frame ---- */

static inline unsigned char* bsc_put_changed_keys_(unsigned char* at, bsc_keys_* keys, int keeps)
{
    if (keeps && !keys->changed) return at;
    uint32_t cleared = keeps ? keys->sent & ~keys->given : 0;
    for (int key = 0; cleared != 0; ++key, cleared >>= 1) {
        if (cleared & 1) at = bsc_put_byte_(at, key + BSC_CLEARED_);
    }
    keys->sent = keys->given;
    keys->changed = 0;
    memcpy(at, bsc_bytes_of_(keys), keys->size);
    return at + keys->size;
}

/* Writes the frame's objects. If it `keeps` the last frame's, that is only those that have changed or gone. */
static inline void bsc_write_objects_(bsc_capture* c, int keeps)
{
    int any_gone = 0;
    if (keeps) bsc_empty_item_(c, BSC_KEEP_);
    for (size_t i = 0; i < c->objects.count; ++i) {
        bsc_kept_* kept = (bsc_kept_*)c->objects.links[i].entry;
        unsigned char* at = NULL;
        if (kept->entry.seen != bsc_stamp_(c)) {
            at = keeps ? bsc_item_(c, BSC_GONE_, 0) : NULL;
            if (at) bsc_item_done_(c, BSC_GONE_, bsc_put_id_(at, kept->entry.key));
            bsc_forget_keys_(kept);
            any_gone = 1;
        } else if (!keeps || kept->lasting.changed || kept->passing.changed) {
            at = bsc_item_(c, BSC_OBJECTS_, (size_t)kept->lasting.size + kept->passing.size);
            if (!at) continue;
            at = bsc_put_changed_keys_(bsc_put_id_(at, kept->entry.key), &kept->lasting, keeps);
            bsc_item_done_(c, BSC_OBJECTS_, bsc_put_byte_(bsc_put_changed_keys_(at, &kept->passing, keeps), 0));
        }
    }
    if (any_gone) bsc_sweep_(&c->objects, bsc_stamp_(c));
}

/* Every frame has the types and their interactions, so that any frame can be dropped. */
static inline void bsc_write_types_(bsc_capture* c)
{
    const int has_boxes = c->fields[BSC_BOXES_].items > 0;
    for (unsigned a = 0; (has_boxes || c->version == 1) && a < c->type_count; ++a)
        bsc_text_item_(c, BSC_TYPES_, c->types[a]);
    /* An engine tests its own types against each other, and knows nothing of boxes that the game adds beside them. */
    if (has_boxes && c->adapter) c->has_cells = 1;
    if (!c->has_cells) return;
    bsc_empty_item_(c, BSC_INTERACTIONS_);
    for (unsigned a = 0; a < c->type_count; ++a) {
        for (unsigned b = a; b < c->type_count; ++b) {
            const int by_default = c->is_engine_type[a] && c->is_engine_type[b];
            if (c->cells[a][b] == BSC_CELL_UNSET_ ? !by_default : c->cells[a][b] == BSC_CELL_OFF_) continue;
            bsc_text_item_(c, BSC_INTERACTIONS_, c->types[a]);
            bsc_text_item_(c, BSC_INTERACTIONS_, c->types[b]);
        }
    }
}

/* Completes the frame, and adds it to the waiting bytes. Returns 0 if it has been dropped instead. */
static inline int bsc_queue_frame_(bsc_capture* c)
{
    const size_t boxes = c->fields[BSC_BOXES_].items;
    const unsigned warned = c->warned;
    bsc_queue_header_(c);
    bsc_write_objects_(c, c->version > 1 && c->can_keep && boxes == 0);
    bsc_write_types_(c);
    if (c->has_candidates) bsc_empty_item_(c, BSC_CANDIDATES_);
    for (unsigned warning = 0; warning < BSC_WARNING_COUNT_; ++warning) {
        if (warned & ~c->noted & 1U << warning) bsc_note(c, bsc_warning_text_(warning));
    }
    int fits = c->recording && !c->header_is_due && boxes + c->objects.count <= BSC_MOST_OBJECTS_;
    for (int field = BSC_TYPES_; field < BSC_FIELD_COUNT_; ++field) fits &= c->fields[field].items <= BSC_MOST_ITEMS_;
    if (!fits || !bsc_queue_(c, BSC_FRAME_, c->frame)) bsc_drop_frame_(c);
    if (c->recording) c->noted = warned;
    return c->recording;
}

static inline void bsc_end_frame(bsc_capture* c)
{
    const int saved_errno = errno;
    if (!c) return;
    c->can_keep = c->recording && bsc_queue_frame_(c) && c->fields[BSC_BOXES_].items == 0;
    bsc_flush_(c, 0);
    ++c->frame;
    bsc_begin_frame_(c);
    errno = saved_errno;
}

/* ---- What the engines' adapters share ---- */

/* Makes the capture one of an engine whose masks must both agree, and whose pairs are overlaps. */
static inline void bsc_adapt_(bsc_capture* c, const bsc_engine* engine)
{
    c->rules = (c->rules & BSC_Y_UP_) | BSC_BOTH_MASKS_;
    bsc_set_engine_(c, engine);
}

static inline bsc_capture* bsc_open_adapted_(const char* target, const char* game, double pixels_per_unit, int y_up,
                                             const bsc_engine* engine)
{
    const bsc_options options = {game, NULL, pixels_per_unit, 0, {0, 0, 0, 0}, 0, y_up, 0, 0, 0, 1};
    return bsc_open_engine(target, &options, engine);
}

/* Returns the capture's own copy of a type's name, which lasts as long as it does. An empty name gives null. */
static inline const char* bsc_lasting_type_(bsc_capture* c, const char* name)
{
    return bsc_length_(name) > 0 ? c->types[bsc_type_(c, name)] : NULL;
}

static inline const char* bsc_word_for_(bsc_body body)
{
    static const char* const words[] = {"object", "static", "kinematic", "dynamic", "sensor"};
    return words[body];
}

static inline void bsc_touch_(bsc_capture* c, const bsc_contact* contact)
{
    bsc_pair(c, contact->id, contact->other_id);
    bsc_add_contact(c, contact);
}

/* A body's place and speed at the end of a step. */
typedef struct bsc_motion_ {
    bsc_point at, velocity;
    double radians, spin;
} bsc_motion_;

static inline double bsc_size_of_(double value)
{
    return value < 0 ? -value : value;
}

static inline double bsc_larger_(double a, double b)
{
    return a > b ? a : b;
}

/* Returns a vector's length to within 12%. A square root would need the maths library. */
static inline double bsc_rough_length_(double x, double y)
{
    return (bsc_size_of_(x) + bsc_size_of_(y) + bsc_larger_(bsc_size_of_(x), bsc_size_of_(y))) / 2;
}

/* Returns true if neither frame's velocity explains a step. It may be out by `slack`, and by a `share` of the distance
 * that the faster of the two would cover. */
static inline int bsc_strays_(const bsc_motion_* was, const bsc_motion_* now, double dt, double share, double slack)
{
    const double turn_slack = 0.4;
    const bsc_point step = {now->at.x - was->at.x, now->at.y - was->at.y};
    const double turn = bsc_size_of_(bsc_within_a_turn_(now->radians - was->radians));
    if (turn <= turn_slack && step.x * step.x + step.y * step.y <= slack * slack) return 0;
    const double speed = bsc_larger_(bsc_rough_length_(was->velocity.x, was->velocity.y),
                                     bsc_rough_length_(now->velocity.x, now->velocity.y));
    const double allowed = slack + share * speed * dt;
    const double most_turn = turn_slack + 2 * dt * bsc_larger_(bsc_size_of_(was->spin), bsc_size_of_(now->spin));
    return (turn > most_turn && BSC_TURN_ - turn > most_turn) ||
           (bsc_rough_length_(step.x - was->velocity.x * dt, step.y - was->velocity.y * dt) > allowed &&
            bsc_rough_length_(step.x - now->velocity.x * dt, step.y - now->velocity.y * dt) > allowed);
}

#ifdef _MSC_VER
#pragma warning(pop)
#endif
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

#endif /* BROADSCOPE_CAPTURE_OFF */

/* NOLINTEND(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion) */

#endif
