/* Writing C values as replies, for the driver and for the real process that confirms it.

   A `place` is the address of a value. C does not know an array's length, so an argument's is
   taken from its `shape`, which is the JSON that it began as. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "values.h"

/* The letters of replies, as docs/drivers.md lists them. */
enum { READY = 'r', RETURNED = 'v', RAISED = 'e', DIED = 'd', OUT_OF_MEMORY = 'l', UNFIT = 'u' };
/* Our descriptors are above any that an entry uses, and yet within a low limit on open files. */
enum { FIRST_OWN_DESCRIPTOR = 40 };
/* Junk fits a signed byte, and is far from the 0 or 1 that an entry may hope for. */
enum { LEAST_JUNK = 37, JUNK_VALUES = 83, DIRTIED_STACK_BYTES = 2048 };
enum { LAST_ASCII = 0x7F, LAST_CHARACTER = 0x10FFFF, REPLACEMENT_CHARACTER = 0xFFFD };

static char mark[128];
static int replies; /* a copy of stdout, which the entry may close */
static FILE *out;   /* collects the text of one answer */
long golf_junk;

/* Returns a copy of the descriptor, which stays open whatever the entry does to the original. */
static int set_aside(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR);
}

static void reply(char letter, const char *text) {
    dprintf(replies, "%s:%c%s%s;", mark, letter, text, mark);
}

void golf_begin(const char *given_mark) {
    snprintf(mark, sizeof mark, "%s", given_mark);
    replies = set_aside(STDOUT_FILENO);
    reply(READY, "");
}

/* Unset variables and spare parameters hold junk, so that no entry passes by a lucky zero. It is
   made from the arguments' JSON, so it differs from case to case, and is the same in every process. */
void golf_choose_junk(const char *json) {
    unsigned long hash = 0;
    for (; *json; json++) hash = hash * 31 + *json;
    golf_junk = LEAST_JUNK + hash % JUNK_VALUES;
}

/* Leaves junk where the next function to be called will have its variables. */
void golf_dirty_stack(void) {
    volatile long stack[DIRTIED_STACK_BYTES / sizeof(long)];
    /* These are off the stack, where they would leave the same values each time. */
    static const unsigned long ONE_IN_EACH_BYTE = ~0UL / 0xFF;
    static size_t index;
    for (index = 0; index < sizeof stack / sizeof *stack; index++)
        stack[index] = ONE_IN_EACH_BYTE * golf_junk;
}

/* Bytes are all zero if the first is, and each equals the next. */
static int is_zero(const char *place, size_t size) {
    return *place == 0 && memcmp(place, place + 1, size - 1) == 0;
}

/* Returns an integer of any width, with its sign extended. */
static Bits bits_at(const char *place, Type type) {
    signed char highest_byte = place[type.golf_size - 1];
    Bits bits = type.golf_is_signed && highest_byte < 0 ? ~(Bits)0 : 0;
    memcpy(&bits, place, type.golf_size);
    return bits;
}

static double real_at(const void *place, Type type) {
    if (type.golf_size == sizeof(float)) return *(float *)place;
    if (type.golf_size == sizeof(double)) return *(double *)place;
    return *(long double *)place;
}

static void put_digits(Bits number) {
    if (number > 9) put_digits(number / 10);
    putc('0' + number % 10, out);
}

static void put_integer(const char *place, Type type) {
    Bits bits = bits_at(place, type);
    int has_top_bit = bits > ~bits;
    if (type.golf_is_signed && has_top_bit) {
        putc('-', out);
        bits = -bits;
    }
    put_digits(bits);
}

/* Writes the fewest digits that read back as the same number. */
static void put_finite(double number, int is_float) {
    char text[32];
    for (int digits = is_float ? FLT_DIG : DBL_DIG;; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        double read_back = is_float ? strtof(text, NULL) : strtod(text, NULL);
        if (read_back == number) break;
    }
    fputs(text, out);
    if (!strpbrk(text, ".e")) fputs(".0", out); /* or it would be taken for an integer */
}

static void put_real(const char *place, Type type) {
    double number = real_at(place, type);
    if (isnan(number)) fputs("NaN", out);
    else if (isinf(number)) fputs(number < 0 ? "-Infinity" : "Infinity", out);
    else put_finite(number, type.golf_size == sizeof(float));
}

/* A byte is passed on as it is, for it may be part of a character in UTF-8. */
static void put_character(const char *place, Type type) {
    int is_byte = type.golf_size == 1;
    unsigned code = is_byte ? (unsigned char)*place : bits_at(place, type);
    if (code > LAST_CHARACTER) code = REPLACEMENT_CHARACTER;
    int is_special = code < ' ' || code == '"' || code == '\\';
    if (!is_special && (is_byte || code <= LAST_ASCII)) {
        putc(code, out);
    } else if (code < FIRST_PAIRED) {
        fprintf(out, "\\u%04x", code);
    } else {
        unsigned high = HIGH_SURROGATE + (code - FIRST_PAIRED) / SURROGATES;
        unsigned low = LOW_SURROGATE + code % SURROGATES;
        fprintf(out, "\\u%04x\\u%04x", high, low);
    }
}

/* Writes the characters before the first zero, but no more than `most`. */
static void put_text(const char *start, Type item, size_t most) {
    putc('"', out);
    for (size_t index = 0; index < most; index++) {
        const char *place = start + index * item.golf_size;
        if (is_zero(place, item.golf_size)) break;
        put_character(place, item);
    }
    putc('"', out);
}

static void put(const char *place, Type type);

static void put_items(const char *start, Type item, size_t count) {
    putc('[', out);
    for (size_t index = 0; index < count; index++) {
        if (index > 0) putc(',', out);
        put(start + index * size_of(item), item);
    }
    putc(']', out);
}

static int is_character(Type type) {
    return type.golf_is_text && !type.golf_depth;
}

static void put_until_zero(const char *start, Type item) {
    if (!start) {
        fputs("null", out);
    } else if (is_character(item)) {
        put_text(start, item, (size_t)-1);
    } else {
        size_t size = size_of(item);
        size_t count = 0;
        while (!is_zero(start + count * size, size)) count++;
        put_items(start, item, count);
    }
}

/* Writes a value that has no shape, so that any array ends at its first zero. */
static void put(const char *place, Type type) {
    if (type.golf_depth) put_until_zero(*(char **)place, item_of(type));
    else if (type.golf_is_text) put_text(place, type, 1);
    else if (type.golf_is_real) put_real(place, type);
    else put_integer(place, type);
}

static const char *put_shaped(const char *place, Type type, const char *shape);

/* Writes an item for each that the shape has, and returns the place after the last. */
static const char *put_shaped_items(const char *place, Type item, const char *shape) {
    const char *first = shape + 1;
    putc('[', out);
    for (shape = first; *shape != ']'; shape = next_item(shape)) {
        if (shape != first) putc(',', out);
        place = put_shaped(place, item, shape);
    }
    putc(']', out);
    return place;
}

/* Writes a value with the lengths of its shape, and returns the place after it. */
static const char *put_shaped(const char *place, Type type, const char *shape) {
    int is_list = *shape == '[';
    int is_text = *shape == '"';
    /* A list with no pointer left for it is a row of a flat array. */
    if (is_list && !type.golf_depth) return put_shaped_items(place, type, shape);
    if (!is_list) type.golf_is_text = is_text;

    const char *pointee = type.golf_depth ? *(char **)place : NULL;
    if (!pointee || is_text) put(place, type);
    else if (is_list) put_shaped_items(pointee, item_of(type), shape);
    else put_shaped(pointee, item_of(type), shape); /* a number that was passed by address */
    return place + size_of(type);
}

/* Writes an out-pointer's buffer of `count` items: its text, or its items less any last zeros. */
static void put_buffer(const char *start, Type item, long count) {
    if (is_character(item)) {
        put_text(start, item, count);
        return;
    }
    /* Nearly all of it is zeros, so they are dropped in long runs first. */
    size_t size = size_of(item);
    for (long run = count; run > 0; run /= 2) {
        while (run <= count && is_zero(start + (count - run) * size, run * size)) count -= run;
    }
    put_items(start, item, count);
}

static void put_argument(const char *place, Type type, long count, const char *shape) {
    int is_buffer = strcmp(shape, "null") == 0;
    if (is_buffer) put_buffer(*(char **)place, item_of(type), count);
    else put_shaped(place, type, shape);
}

static void put_result(const char *place, Type type, long count) {
    if (!type.golf_size) fputs("null", out);
    else if (count <= GOLF_UNCOUNTED) put(place, type);
    else put_items(*(char **)place, item_of(type), count);
}

/* Sends the answer to a call. With a shape it is an argument, and otherwise the result. */
void golf_answer(const void *place, Type type, long count, const char *shape) {
    static char *written;
    static size_t size;
    fflush(stdout);
    if (!out) out = open_memstream(&written, &size);
    if (!out) _exit(EXIT_FAILURE);
    rewind(out);
    if (shape) put_argument(place, type, count, shape);
    else put_result(place, type, count);
    if (putc('\0', out) == EOF || fflush(out) == EOF) reply(OUT_OF_MEMORY, "");
    else reply(RETURNED, written);
}
