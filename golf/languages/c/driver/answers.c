/* C values written as replies, for the driver and for the stand-alone program.
   C does not know an array's length, so a `shape` gives it: the JSON that the array began as. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "calls.h"

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Bits;
#else
typedef unsigned long long Bits;
#endif
typedef struct golf_type Type;

enum { DIRTIED_STACK = 2048, LEAST_JUNK = 37, JUNK_VALUES = 83 };

static char mark[128];
static int replies;
static FILE *out;
long golf_junk;

/* Out of the entry's way, and yet within a low limit on open files. */
static int set_aside(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 40); }

static void reply(char letter, const char *text) { dprintf(replies, "%s:%c%s%s;", mark, letter, text, mark); }

void golf_begin(const char *given_mark) {
    snprintf(mark, sizeof mark, "%s", given_mark);
    replies = set_aside(1);
    reply('r', "");
}

/* So that luck cannot pass, unset variables and spare parameters hold junk. It is made from the
   arguments' JSON, so it differs from case to case, and is the same in every process. */
void golf_choose_junk(const char *json) {
    unsigned long hash = 0;
    while (*json) hash = hash * 31 + *json++;
    golf_junk = LEAST_JUNK + hash % JUNK_VALUES;
}

void golf_dirty_stack(void) {
    volatile long stack[DIRTIED_STACK / sizeof(long)];
    static size_t place; /* off the stack, where it would leave the same value each time */
    for (place = 0; place < sizeof stack / sizeof *stack; place++) stack[place] = ~0UL / 255 * golf_junk;
}

static Type item_of(Type type) { return type.golf_depth--, type; }

static size_t size_of(Type type) { return type.golf_depth ? sizeof(void *) : (size_t)type.golf_size; }

static const char *after_value(const char *json) {
    if (*json == '"') {
        for (json++; *json != '"'; json++) json += *json == '\\';
        return json + 1;
    }
    if (*json != '[') return json + strcspn(json, ",]");
    for (json++; *json != ']'; json += *json == ',') json = after_value(json);
    return json + 1;
}

static int is_zero(const char *place, size_t size) { return !*place && !memcmp(place, place + 1, size - 1); }

/* Widened, on a machine that keeps the low bytes first. */
static Bits bits_at(const char *place, Type type) {
    Bits bits = type.golf_is_signed && place[type.golf_size - 1] & 0x80 ? -1 : 0;
    memcpy(&bits, place, type.golf_size);
    return bits;
}

static void put_digits(Bits number) {
    if (number > 9) put_digits(number / 10);
    putc('0' + number % 10, out);
}

static void put_integer(const void *place, Type type) {
    Bits bits = bits_at(place, type);
    if (type.golf_is_signed && bits > ~bits) putc('-', out), bits = -bits;
    put_digits(bits);
}

/* In the fewest digits that read back the same. */
static void put_real(const void *place, Type type) {
    int is_float = type.golf_size == sizeof(float);
    double number = is_float ? *(float *)place
        : type.golf_size == sizeof(double) ? *(double *)place : *(long double *)place;
    char text[32];
    if (!isfinite(number)) return (void)fputs(isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity", out);
    for (int digits = is_float ? FLT_DIG : DBL_DIG;; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    fprintf(out, strpbrk(text, ".e") ? "%s" : "%s.0", text);
}

static void put_character(const void *place, Type type) {
    unsigned code = type.golf_size == 1 ? *(unsigned char *)place : bits_at(place, type);
    if (code > 0x10FFFF) code = 0xFFFD;
    if (code >= ' ' && code != '"' && code != '\\' && (code < 128 || type.golf_size == 1)) putc(code, out);
    else if (code < 0x10000) fprintf(out, "\\u%04x", code);
    else fprintf(out, "\\u%04x\\u%04x", 0xD7C0 + (code >> 10), 0xDC00 + code % 1024);
}

static void put_text(const char *start, Type item, size_t most) {
    putc('"', out);
    for (; most-- && !is_zero(start, item.golf_size); start += item.golf_size) put_character(start, item);
    putc('"', out);
}

static void put(const char *place, Type type);

static void put_items(const char *start, Type item, size_t count) {
    putc('[', out);
    for (size_t index = 0; index < count; index++) {
        if (index) putc(',', out);
        put(start + index * size_of(item), item);
    }
    putc(']', out);
}

/* With no shape, an array ends at its first zero. */
static void put(const char *place, Type type) {
    if (!type.golf_depth) {
        if (type.golf_is_text) put_text(place, type, 1);
        else (type.golf_is_real ? put_real : put_integer)(place, type);
        return;
    }
    const char *start = *(char **)place;
    Type item = item_of(type);
    size_t count = 0;
    if (!start) return (void)fputs("null", out);
    if (item.golf_is_text && !item.golf_depth) return put_text(start, item, -1);
    while (!is_zero(start + count * size_of(item), size_of(item))) count++;
    put_items(start, item, count);
}

static const char *put_shaped(const char *place, Type type, const char *shape);

static const char *put_shaped_items(const char *place, Type item, const char *shape) {
    putc('[', out);
    for (shape++; *shape != ']'; shape += *shape == ',' && putc(',', out)) {
        place = put_shaped(place, item, shape);
        shape = after_value(shape);
    }
    putc(']', out);
    return place;
}

/* Gives the place after it. A list with no pointer left for it is a row of a flat array. */
static const char *put_shaped(const char *place, Type type, const char *shape) {
    if (*shape == '[' && !type.golf_depth) return put_shaped_items(place, type, shape);
    if (*shape != '[') type.golf_is_text = *shape == '"';
    if (!type.golf_depth || *shape == '"' || !*(char **)place) put(place, type);
    else (*shape == '[' ? put_shaped_items : put_shaped)(*(char **)place, item_of(type), shape);
    return place + size_of(type);
}

/* An out-pointer's buffer of `count` items: its text, or its items less the zeros at the end. */
static void put_buffer(const char *start, Type item, long count) {
    size_t size = size_of(item);
    if (item.golf_is_text && !item.golf_depth) return put_text(start, item, count);
    for (long step = count; step; step /= 2)
        while (step <= count && is_zero(start + (count - step) * size, step * size)) count -= step;
    put_items(start, item, count);
}

/* An argument has a shape, which for a buffer is null. A result has none, but may have a count. */
void golf_answer(const void *place, Type type, long count, const char *shape) {
    static char *written;
    static size_t size;
    fflush(stdout);
    if (!out && !(out = open_memstream(&written, &size))) _exit(1);
    rewind(out);
    if (shape && *shape == 'n') put_buffer(*(char **)place, item_of(type), count);
    else if (shape) put_shaped(place, type, shape);
    else if (!type.golf_size) fputs("null", out);
    else if (count < 0) put(place, type);
    else put_items(*(char **)place, item_of(type), count);
    if (putc(0, out) || fflush(out)) reply('l', "");
    else reply('v', written);
}
