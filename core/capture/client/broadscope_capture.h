/* Sends a game's boxes and pairs to Broadscope, or to a file that it can open. C99 or C++, with nothing to link.
 *
 *     bsc_capture* capture = bsc_open(NULL, NULL);       once
 *     bsc_box(capture, id, "enemy", x, y, w, h);         on each frame, for each object
 *     bsc_pair(capture, id, other_id);                   for each pair that the game found
 *     bsc_end_frame(capture);
 *
 * No call waits for the viewer: while it is slow or absent, whole frames are dropped. Every call accepts a null
 * capture. Use a capture from one thread at a time. Define BROADSCOPE_CAPTURE_OFF, and the calls compile to nothing.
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

#ifdef BROADSCOPE_CAPTURE_OFF

/* A disabled call does not evaluate its arguments, but the compiler still sees them as used. */
#define BSC_NOTHING_(...) ((void)sizeof(bsc_never_(0, __VA_ARGS__)))
int bsc_never_(int, ...);
#define bsc_open(...) (BSC_NOTHING_(__VA_ARGS__), (bsc_capture*)0)
#define bsc_is_recording(...) (BSC_NOTHING_(__VA_ARGS__), 0)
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

#else

/* Opens a capture. `target` is null for a viewer on this computer, "tcp:PORT", "tcp:192.168.1.20:PORT", or the path of
 * a file. `options` may be null. Returns null if the file cannot be created or the address is invalid. */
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

/* ---------------------------------------------------------------------------------------------------------------------
 * The rest of this file is the implementation. docs/trace-format.md describes the bytes.
 */

#include <sys/stat.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif

#ifdef _WIN32

#include <io.h>
#include <winsock2.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif

typedef intptr_t bsc_handle_;

static inline bsc_handle_ bsc_create_(const char* path)
{
    return _open(path, _O_WRONLY | _O_CREAT | _O_TRUNC | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

static inline void bsc_release_(bsc_handle_ handle, int is_socket)
{
    (void)(is_socket ? closesocket((SOCKET)handle) : _close((int)handle));
}

static inline bsc_handle_ bsc_dial_(const struct sockaddr_in* address)
{
    WSADATA data;
    u_long on = 1;
    SOCKET handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle == INVALID_SOCKET && WSAStartup(MAKEWORD(2, 2), &data) == 0) handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle == INVALID_SOCKET) return -1;
    setsockopt(handle, IPPROTO_TCP, TCP_NODELAY, (const char*)&on, sizeof on);
    if (ioctlsocket(handle, (long)FIONBIO, &on) == 0 &&
        (connect(handle, (const struct sockaddr*)address, sizeof *address) == 0 || WSAGetLastError() == WSAEWOULDBLOCK))
        return (bsc_handle_)handle;
    closesocket(handle);
    return -1;
}

static inline int bsc_can_send_(bsc_handle_ handle, int milliseconds)
{
    fd_set ready = {1, {(SOCKET)handle}};
    fd_set failed = ready;
    struct timeval patience = {0, 1000L * milliseconds};
    return select(0, NULL, &ready, &failed, &patience) > 0;
}

static inline long bsc_write_(bsc_handle_ handle, int is_socket, const unsigned char* bytes, size_t count)
{
    int done;
    if (!is_socket) return _write((int)handle, bytes, (unsigned)count);
    done = send((SOCKET)handle, (const char*)bytes, (int)count, 0);
    return done < 0 && WSAGetLastError() == WSAEWOULDBLOCK ? 0 : done;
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
static inline bsc_handle_ bsc_dial_(const struct sockaddr_in* address)
{
    const int on = 1;
    const int handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle < 0) return -1;
    setsockopt(handle, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
    setsockopt(handle, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    if (fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 && fcntl(handle, F_SETFL, O_NONBLOCK) == 0 &&
        (connect(handle, (const struct sockaddr*)address, sizeof *address) == 0 || errno == EINPROGRESS))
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

enum {
    BSC_USUAL_PORT_ = 7447,
    BSC_MOST_TYPES_ = 256,
    BSC_FRAMES_BETWEEN_TRIES_ = 15,
    BSC_MOST_WAITING_ = 1 << 20,
    BSC_LARGEST_FRAME_ = 60 << 20,
    BSC_ITEM_ROOM_ = 80 /* Enough bytes for any item, apart from its texts and lists. */
};

enum { BSC_HEADER_ = 1, BSC_FRAME_ = 2 };
enum { BSC_GAME_ = 16, BSC_RULES_, BSC_SCALE_, BSC_NODE_SIZE_, BSC_WORLD_, BSC_TYPE_DEFS_, BSC_INTERACTIONS_ };
enum {
    BSC_TYPES_ = 32,
    BSC_OBJECTS_,
    BSC_PAIRS_,
    BSC_IGNORED_,
    BSC_DIRTY_,
    BSC_PCLS_,
    BSC_POOLS_,
    BSC_NOTES_,
    BSC_TIMINGS_
};

struct bsc_capture {
    bsc_handle_ handle; /* The file or socket, or -1 if none is open. */
    int is_socket;
    struct sockaddr_in address;
    unsigned char* header;
    size_t header_size;

    /* The buffer holds the bytes waiting to be sent, followed by the record being written. */
    unsigned char* bytes;
    size_t sent, record_start, size, room;
    int recording;
    int field;
    size_t field_start;
    size_t box_flags; /* The offset of the last box's flags, or 0 if there is none. */
    uint64_t frame;

    char* types[BSC_MOST_TYPES_];
    unsigned type_count;
    unsigned char type_guess[64]; /* A cache of type numbers, indexed by the address of the name. */
    unsigned char cells[BSC_MOST_TYPES_][BSC_MOST_TYPES_];
    int has_cells;
};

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

static inline unsigned char* bsc_put_real_(unsigned char* at, double value)
{
    const float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return bsc_put_word_(at, bits);
}

static inline unsigned char* bsc_put_whole_(unsigned char* at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7) *at++ = (unsigned char)(value | 0x80);
    *at++ = (unsigned char)value;
    return at;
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

static inline unsigned char* bsc_put_id_(unsigned char* at, uint64_t id)
{
    /* An id is stored plus one, and zero means that it follows as text. The largest id wraps to zero, so it is text. */
    at = bsc_put_whole_(at, id + 1);
    return id + 1 > 0 ? at : bsc_put_text_(at, "-1", 2);
}

static inline void bsc_end_field_(bsc_capture* c)
{
    if (c->field) bsc_put_word_(c->bytes + c->field_start - 4, (uint32_t)(c->size - c->field_start));
    c->field = 0;
}

/* Makes room in the buffer for `count` more bytes. If it cannot, it drops the frame and returns 0. */
static inline int bsc_reserve_(bsc_capture* c, size_t count)
{
    unsigned char* larger = NULL;
    if (count <= c->room - c->size) return 1;
    if (count < BSC_LARGEST_FRAME_ && c->size + count < BSC_LARGEST_FRAME_) {
        const size_t room =
            2 * (c->size + count) < BSC_LARGEST_FRAME_ ? 2 * (c->size + count) : (size_t)BSC_LARGEST_FRAME_;
        larger = (unsigned char*)realloc(c->bytes, room);
        if (larger) c->bytes = larger, c->room = room;
    }
    c->recording = c->recording && larger;
    return larger != NULL;
}

/* Returns where to write one item of a field, or null if the frame is being dropped. Call `bsc_item_done_` next. */
static inline unsigned char* bsc_item_(bsc_capture* c, int field, size_t extra)
{
    if (!c || !c->recording || !bsc_reserve_(c, BSC_ITEM_ROOM_ + extra)) return NULL;
    if (c->field != field) {
        bsc_end_field_(c);
        c->bytes[c->size] = (unsigned char)field;
        c->field = field;
        c->field_start = c->size += 5;
    }
    return c->bytes + c->size;
}

static inline void bsc_item_done_(bsc_capture* c, const unsigned char* end)
{
    c->size = (size_t)(end - c->bytes);
}

static inline void bsc_begin_record_(bsc_capture* c, int kind, uint64_t number)
{
    c->record_start = c->size;
    c->field = 0;
    c->box_flags = 0;
    if (!c->recording || !bsc_reserve_(c, BSC_ITEM_ROOM_)) return;
    c->bytes[c->size] = (unsigned char)kind;
    bsc_item_done_(c, bsc_put_whole_(c->bytes + c->size + 5, number));
}

static inline void bsc_end_record_(bsc_capture* c)
{
    if (c->recording) {
        bsc_end_field_(c);
        bsc_put_word_(c->bytes + c->record_start + 1, (uint32_t)(c->size - c->record_start - 5));
    } else {
        c->size = c->record_start;
    }
}

static inline void bsc_text_item_(bsc_capture* c, int field, const char* text)
{
    unsigned char* at = bsc_item_(c, field, bsc_length_(text));
    if (at) bsc_item_done_(c, bsc_put_text_(at, text, bsc_length_(text)));
}

static inline void bsc_reals_item_(bsc_capture* c, int field, const double* values, int count)
{
    unsigned char* at = bsc_item_(c, field, 0);
    for (; at && count > 0; --count) bsc_item_done_(c, at = bsc_put_real_(at, *values++));
}

static inline void bsc_byte_item_(bsc_capture* c, int field, int value)
{
    unsigned char* at = bsc_item_(c, field, 0);
    if (at) bsc_item_done_(c, bsc_put_whole_(at, (uint64_t)value));
}

static inline void bsc_write_options_(bsc_capture* c, const bsc_options* o)
{
    const char* name = o->swept;
    if (o->game) bsc_text_item_(c, BSC_GAME_, o->game);
    bsc_byte_item_(c, BSC_RULES_,
                   !!o->candidates + 2 * !!o->y_up + 4 * !!o->shared_edges + 8 * !!o->both_directions +
                       16 * !!o->both_masks);
    if (o->pixels_per_unit > 0) bsc_reals_item_(c, BSC_SCALE_, &o->pixels_per_unit, 1);
    if (o->node_size > 0) bsc_reals_item_(c, BSC_NODE_SIZE_, &o->node_size, 1);
    if (o->world[2] > 0) {
        bsc_reals_item_(c, BSC_WORLD_, o->world, 4);
        bsc_byte_item_(c, BSC_WORLD_, o->wraps ? 2 : 0);
    }
    while (name && *(name += strspn(name, ", "))) {
        const size_t length = strcspn(name, ",");
        unsigned char* at = bsc_item_(c, BSC_TYPE_DEFS_, length);
        if (at) bsc_item_done_(c, bsc_put_whole_(bsc_put_text_(at, name, length), 1));
        name += length;
    }
}

/* Builds the header and keeps a copy, because every new connection begins with it. */
static inline int bsc_make_header_(bsc_capture* c, const bsc_options* options)
{
    c->recording = 1;
    if (!bsc_reserve_(c, 8)) return 0;
    memcpy(c->bytes, "\211BSTRACE", c->size = 8);
    bsc_begin_record_(c, BSC_HEADER_, 1);
    if (options) bsc_write_options_(c, options);
    bsc_end_record_(c);
    c->header = (unsigned char*)malloc(c->header_size = c->size);
    if (c->header) memcpy(c->header, c->bytes, c->size);
    return c->header && c->recording;
}

static inline int bsc_parse_address_(const char* text, struct sockaddr_in* address)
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
    address->sin_family = AF_INET;
    address->sin_port = htons((uint16_t)port);
    address->sin_addr.s_addr = inet_addr(host);
    return port > 0 && port < 65536 && !(end && *end) && address->sin_addr.s_addr != 0xffffffffU;
}

/* Sends as many waiting bytes as the other end accepts, waiting at most `milliseconds`. */
static inline void bsc_flush_(bsc_capture* c, int milliseconds)
{
    long done = 0;
    if (c->handle >= 0 && c->sent < c->size && (!c->is_socket || bsc_can_send_(c->handle, milliseconds)))
        done = bsc_write_(c->handle, c->is_socket, c->bytes + c->sent, c->size - c->sent);
    if (done < 0) {
        bsc_release_(c->handle, c->is_socket);
        c->handle = -1;
    }
    c->sent = c->handle < 0 ? c->size : c->sent + (size_t)done;
    if (c->sent < c->size - c->sent) return;
    memmove(c->bytes, c->bytes + c->sent, c->size - c->sent);
    c->size -= c->sent;
    c->sent = 0;
}

static inline void bsc_begin_frame_(bsc_capture* c)
{
    if (c->is_socket && c->handle < 0 && c->frame % BSC_FRAMES_BETWEEN_TRIES_ == 0) {
        c->handle = bsc_dial_(&c->address);
        memcpy(c->bytes, c->header, c->size = c->header_size);
        c->sent = 0;
        bsc_flush_(c, 0);
    }
    c->recording = c->handle >= 0 && c->size - c->sent < BSC_MOST_WAITING_;
    bsc_begin_record_(c, BSC_FRAME_, c->frame);
}

/* Returns a type's number, adding the type if it is new. Types past the limit share the last number. Names are
 * compared by content, because a game may reuse one buffer for all of them. */
static inline unsigned bsc_type_(bsc_capture* c, const char* name)
{
    unsigned char* guess = NULL;
    unsigned type = 0;
    if (!name) name = "";
    guess = &c->type_guess[((uintptr_t)name ^ ((uintptr_t)name >> 6)) % sizeof c->type_guess];
    if (*guess < c->type_count && strcmp(c->types[*guess], name) == 0) return *guess;
    while (type < c->type_count && strcmp(c->types[type], name) != 0) ++type;
    if (type == BSC_MOST_TYPES_) return type - 1;
    if (type == c->type_count) {
        const size_t size = strlen(name) + 1;
        c->types[type] = (char*)malloc(size);
        c->recording = c->recording && c->types[type];
        if (!c->types[type]) return 0;
        memcpy(c->types[c->type_count++], name, size);
    }
    return *guess = (unsigned char)type;
}

static inline unsigned char* bsc_pool_item_(bsc_capture* c, const char* pool, int event)
{
    unsigned char* at = NULL;
    if (bsc_length_(pool) == 0) pool = "pool";
    at = bsc_item_(c, BSC_POOLS_, strlen(pool));
    return at ? bsc_put_whole_(bsc_put_text_(at, pool, strlen(pool)), (uint64_t)event) : NULL;
}

static inline bsc_capture* bsc_open(const char* target, const bsc_options* options)
{
    const int saved_errno = errno;
    bsc_capture* c = (bsc_capture*)calloc(1, sizeof(bsc_capture));
    int sound = 0;
    if (!c) return NULL;
    if (bsc_length_(target) == 0) target = "tcp:";
    c->handle = -1;
    c->is_socket = strncmp(target, "tcp:", 4) == 0;
    sound = bsc_make_header_(c, options);
    if (sound && !c->is_socket) c->handle = bsc_create_(target);
    if (!sound || !(c->is_socket ? bsc_parse_address_(target + 4, &c->address) : c->handle >= 0)) {
        bsc_close(c);
        return NULL;
    }
    bsc_flush_(c, 0);
    bsc_begin_frame_(c);
    errno = saved_errno;
    return c;
}

static inline void bsc_close(bsc_capture* c)
{
    int tries = 0;
    if (!c) return;
    c->size = c->record_start;
    for (; tries < 25 && c->handle >= 0 && c->sent < c->size; ++tries) bsc_flush_(c, 10);
    if (c->handle >= 0) bsc_release_(c->handle, c->is_socket);
    while (c->type_count > 0) free(c->types[--c->type_count]);
    free(c->header);
    free(c->bytes);
    free(c);
}

static inline int bsc_is_recording(const bsc_capture* c)
{
    return c && c->recording;
}

static inline void bsc_interact(bsc_capture* c, const char* type, const char* other_type, int on)
{
    const unsigned a = c ? bsc_type_(c, type) : 0;
    const unsigned b = c ? bsc_type_(c, other_type) : 0;
    if (!c) return;
    c->cells[a][b] = c->cells[b][a] = on != 0;
    c->has_cells = 1;
}

static inline void bsc_box(bsc_capture* c, uint64_t id, const char* type, double x, double y, double width,
                           double height)
{
    unsigned char* at = bsc_item_(c, BSC_OBJECTS_, 0);
    const int rounded = (double)(float)x != x || (double)(float)y != y || (double)(float)width != width ||
                        (double)(float)height != height;
    if (!at) return;
    at = bsc_put_id_(at, id);
    c->box_flags = (size_t)(at + 1 - c->bytes);
    bsc_item_done_(c, bsc_put_real_(bsc_put_real_(bsc_put_real_(bsc_put_real_(at + 2, x), y), width), height));
    at[1] = rounded ? 2 : 0;
    /* The type is looked up last, so that the coordinates need not be saved across the call to strcmp. */
    at[0] = (unsigned char)bsc_type_(c, type);
}

static inline void bsc_boxes(bsc_capture* c, const char* type, const uint64_t* ids, const float* boxes, size_t count)
{
    const size_t longest = 28;
    unsigned char* at =
        ids && boxes && count > 0 && count <= 2000000 ? bsc_item_(c, BSC_OBJECTS_, longest * count) : NULL;
    unsigned char kind = 0;
    if (!at) return;
    kind = (unsigned char)bsc_type_(c, type);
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
    bsc_item_done_(c, at);
}

static inline void bsc_jumped(bsc_capture* c)
{
    if (bsc_is_recording(c) && c->box_flags) c->bytes[c->box_flags] |= 1;
}

static inline void bsc_filter(bsc_capture* c, uint64_t category, uint64_t mask)
{
    const size_t flags_and_box = 17;
    unsigned char* at =
        c && c->box_flags && c->size == c->box_flags + flags_and_box ? bsc_item_(c, BSC_OBJECTS_, 0) : NULL;
    if (!at) return;
    c->bytes[c->box_flags] |= 8;
    bsc_item_done_(c, bsc_put_whole_(bsc_put_whole_(at, category), mask));
}

static inline void bsc_pair(bsc_capture* c, uint64_t id, uint64_t other_id)
{
    unsigned char* at = bsc_item_(c, BSC_PAIRS_, 0);
    if (at) bsc_item_done_(c, bsc_put_id_(bsc_put_id_(at, id), other_id));
}

static inline void bsc_ignore(bsc_capture* c, uint64_t id, uint64_t other_id, const char* reason)
{
    unsigned char* at = bsc_item_(c, BSC_IGNORED_, bsc_length_(reason));
    if (at) bsc_item_done_(c, bsc_put_text_(bsc_put_id_(bsc_put_id_(at, id), other_id), reason, bsc_length_(reason)));
}

static inline void bsc_dirty(bsc_capture* c, int32_t column, int32_t row)
{
    unsigned char* at = bsc_item_(c, BSC_DIRTY_, 0);
    if (at) bsc_item_done_(c, bsc_put_word_(bsc_put_word_(at, (uint32_t)column), (uint32_t)row));
}

static inline void bsc_pcl(bsc_capture* c, int32_t column, int32_t row, int rebuilt, const uint64_t* ids, size_t count)
{
    unsigned char* at = (ids || count == 0) && count <= 2000000 ? bsc_item_(c, BSC_PCLS_, 10 * count) : NULL;
    if (!at) return;
    at = bsc_put_word_(bsc_put_word_(at, (uint32_t)column), (uint32_t)row);
    at = bsc_put_whole_(bsc_put_whole_(at, rebuilt != 0), count);
    for (; count > 0; --count) at = bsc_put_id_(at, *ids++);
    bsc_item_done_(c, at);
}

static inline void bsc_pool_capacity(bsc_capture* c, const char* pool, uint32_t slots)
{
    unsigned char* at = bsc_pool_item_(c, pool, 0);
    if (at) bsc_item_done_(c, bsc_put_whole_(at, slots));
}

static inline void bsc_pool_fire(bsc_capture* c, const char* pool, uint32_t slot, uint64_t id)
{
    unsigned char* at = bsc_pool_item_(c, pool, 1);
    if (at) bsc_item_done_(c, bsc_put_id_(bsc_put_whole_(at, slot), id));
}

static inline void bsc_pool_free(bsc_capture* c, const char* pool, uint32_t slot, bsc_ending why)
{
    unsigned char* at = bsc_pool_item_(c, pool, 2);
    if (at) bsc_item_done_(c, bsc_put_whole_(bsc_put_whole_(at, slot), (uint64_t)why & 3));
}

static inline void bsc_pool_refuse(bsc_capture* c, const char* pool)
{
    unsigned char* at = bsc_pool_item_(c, pool, 3);
    if (at) bsc_item_done_(c, at);
}

static inline void bsc_note(bsc_capture* c, const char* text)
{
    bsc_text_item_(c, BSC_NOTES_, text);
}

static inline void bsc_timing(bsc_capture* c, const char* name, double milliseconds)
{
    bsc_text_item_(c, BSC_TIMINGS_, name);
    bsc_reals_item_(c, BSC_TIMINGS_, &milliseconds, 1);
}

static inline void bsc_end_frame(bsc_capture* c)
{
    const int saved_errno = errno;
    unsigned a = 0;
    unsigned b = 0;
    if (!c) return;
    /* Every frame has the types and their interactions, so that any frame can be dropped. */
    for (a = 0; c->recording && a < c->type_count; ++a) bsc_text_item_(c, BSC_TYPES_, c->types[a]);
    if (c->has_cells) bsc_item_(c, BSC_INTERACTIONS_, 0);
    for (a = 0; c->recording && c->has_cells && a < c->type_count; ++a) {
        for (b = a; b < c->type_count; ++b) {
            if (c->cells[a][b]) bsc_text_item_(c, BSC_INTERACTIONS_, c->types[a]);
            if (c->cells[a][b]) bsc_text_item_(c, BSC_INTERACTIONS_, c->types[b]);
        }
    }
    bsc_end_record_(c);
    bsc_flush_(c, 0);
    ++c->frame;
    bsc_begin_frame_(c);
    errno = saved_errno;
}

#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic pop
#endif

#endif /* BROADSCOPE_CAPTURE_OFF */

/* NOLINTEND(modernize-*,readability-identifier-naming,readability-implicit-bool-conversion) */

#endif
