/* What the reading and the writing of values share. The judge's JSON is ASCII, with no spaces. */
#pragma once
#include <stddef.h>
#include <string.h>

#include "calls.h"

/* Holds any integer. Its low bytes come first, so a narrower integer is a copy of its start. */
#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Bits;
#else
typedef unsigned long long Bits;
#endif

typedef struct golf_type Type;

/* JSON writes a character from FIRST_PAIRED on as two surrogates, with ten bits in each. */
enum { FIRST_PAIRED = 0x10000, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATES = 1024 };

/* Returns the type that a pointer points to. */
static Type item_of(Type pointer) {
    pointer.golf_depth--;
    return pointer;
}

static size_t size_of(Type type) {
    return type.golf_depth ? sizeof(void *) : (size_t)type.golf_size;
}

static const char *next_item(const char *json);

/* Returns the end of the value that starts here. */
static const char *after_value(const char *json) {
    if (*json == '"') {
        json++;
        while (*json != '"') json += *json == '\\' ? 2 : 1;
        return json + 1;
    }
    if (*json == '[') {
        json++;
        while (*json != ']') json = next_item(json);
        return json + 1;
    }
    return json + strcspn(json, ",]");
}

/* Returns the item of a list that follows this one, or else the list's closing bracket. */
static const char *next_item(const char *json) {
    json = after_value(json);
    return *json == ',' ? json + 1 : json;
}
