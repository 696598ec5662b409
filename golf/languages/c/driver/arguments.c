/* Storing the JSON of an argument as a C value. This is a part of functions.c. */

/* Holds an array. Those of one call are in a chain, and are freed together when it ends. */
typedef struct Block {
    struct Block *previous;
} Block;

/* How many items an array has, and how many the first of them has. */
typedef struct {
    long items, width;
} Lengths;

/* Keeps the alignment, and leaves zeros before the items. */
enum { BLOCK_HEADER_BYTES = 32 };
/* A string's array is this much longer, so that an entry can append. A link's is as roomy. */
enum { SPARE_ITEMS = 1024, ITEMS_PER_CHARACTER = 8 };
enum { HEX_DIGITS = 4 }; /* after \u */

static Block *last_block;

/* Returns so many bytes, all zero. */
static char *new_block(size_t size) {
    Block *block = calloc(BLOCK_HEADER_BYTES + size, 1);
    if (!block) {
        reply(OUT_OF_MEMORY, "");
        _exit(EXIT_FAILURE);
    }
    block->previous = last_block;
    last_block = block;
    return (char *)block + BLOCK_HEADER_BYTES;
}

static void free_blocks(void) {
    while (last_block) {
        Block *block = last_block;
        last_block = block->previous;
        free(block);
    }
}

static unsigned hexadecimal_at(const char *json) {
    char digits[HEX_DIGITS + 1] = {0};
    memcpy(digits, json, HEX_DIGITS);
    return strtoul(digits, NULL, 16);
}

/* Reads what follows \u, and a second such escape if the two are a pair of surrogates. */
static unsigned next_escaped_code(const char **json) {
    unsigned code = hexadecimal_at(*json);
    *json += HEX_DIGITS;
    unsigned high_bits = code - HIGH_SURROGATE;
    if (high_bits >= SURROGATES || strncmp(*json, "\\u", 2) != 0) return code;
    unsigned low_bits = hexadecimal_at(*json + 2) - LOW_SURROGATE;
    if (low_bits >= SURROGATES) return code;
    *json += 2 + HEX_DIGITS;
    return FIRST_PAIRED + high_bits * SURROGATES + low_bits;
}

/* Returns a character of a string, and moves past it. */
static unsigned next_character(const char **json) {
    char character = *(*json)++;
    if (character != '\\') return character;
    char letter = *(*json)++;
    switch (letter) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'u': return next_escaped_code(json);
    default: return letter;
    }
}

static int is_integer(const char *json) {
    char after_digits = json[strspn(json, "-0123456789")];
    return after_digits == ',' || after_digits == ']';
}

/* The library reads no integer of over 64 bits. */
static Bits integer_in(const char *json) {
    if (*json == '-') return -integer_in(json + 1);
    Bits bits = 0;
    for (; *json >= '0' && *json <= '9'; json++) bits = bits * 10 + (*json - '0');
    return bits;
}

/* Returns the code of a character, or 1 for true. False and null count for 0. */
static Bits bits_in(const char *json) {
    if (*json == '"') {
        json++;
        return next_character(&json);
    }
    if (*json == 't') return 1;
    return is_integer(json) ? integer_in(json) : (Bits)(long long)strtod(json, NULL);
}

static long double real_in(const char *json) {
    if (*json == '"' || *json == 't') return bits_in(json);
    return is_integer(json) ? strtold(json, NULL) : strtod(json, NULL);
}

static void store_integer(void *place, size_t size, Bits bits) {
    memcpy(place, &bits, size);
}

static void store_scalar(void *place, Type type, const char *json) {
    if (!type.golf_is_real) store_integer(place, type.golf_size, bits_in(json));
    else if (type.golf_size == sizeof(float)) *(float *)place = real_in(json);
    else if (type.golf_size == sizeof(double)) *(double *)place = real_in(json);
    else *(long double *)place = real_in(json);
}

/* Stores a character in UTF-8, and returns how many bytes that took. */
static int store_utf8(char *place, unsigned code) {
    static const unsigned char FIRST_BYTE_MARKS[] = {0, 0xC0, 0xE0, 0xF0};
    enum { LATER_BYTE_MARK = 0x80, LATER_BYTE_VALUES = 64 };
    int later_bytes = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
    for (int index = later_bytes; index > 0; index--) {
        place[index] = LATER_BYTE_MARK | code % LATER_BYTE_VALUES;
        code /= LATER_BYTE_VALUES;
    }
    place[0] = FIRST_BYTE_MARKS[later_bytes] | code;
    return 1 + later_bytes;
}

/* Stores a string in UTF-8 if its items are bytes, and otherwise a character in each item.
   Returns the number of items. */
static long store_text(char *start, size_t size, const char *json) {
    long count = 0;
    json++;
    while (*json != '"') {
        unsigned code = next_character(&json);
        if (size == 1) {
            count += store_utf8(start + count, code);
        } else {
            store_integer(start + count * size, size, code);
            count++;
        }
    }
    return count;
}

static char *store(char *place, Type type, const char *json, Lengths *lengths, long end, long spare);

/* Stores the items of a list one after another, and returns the place after the last. */
static char *store_items(char *place, Type item, const char *json, Lengths *lengths) {
    for (json++; *json != ']'; json = next_item(json)) {
        Lengths of_item = {0};
        place = store(place, item, json, &of_item, 0, 0);
        if (lengths->items == 0) lengths->width = of_item.items;
        lengths->items++;
    }
    return place;
}

/* Returns a new array that holds the value. A list is followed by `end`, and by `spare` zeros. */
static char *new_array(Type item, const char *json, Lengths *lengths, long end, long spare) {
    size_t size = size_of(item);
    size_t most_items = after_value(json) - json; /* as each takes a byte of JSON at the least */
    char *start = new_block((most_items + 1 + spare) * size);
    if (*json == '"') {
        lengths->items = store_text(start, size, json);
    } else if (*json == '[') {
        char *after_items = store_items(start, item, json, lengths);
        store_integer(after_items, size, end);
    } else {
        store_scalar(start, item, json);
    }
    return start;
}

/* Stores any value, adds to its `lengths`, which begin at zero, and returns the place after it. */
static char *store(char *place, Type type, const char *json, Lengths *lengths, long end, long spare) {
    /* A list with no pointer left for it is a row of a flat array. */
    if (*json == '[' && !type.golf_depth) return store_items(place, type, json, lengths);
    if (type.golf_depth) *(char **)place = new_array(item_of(type), json, lengths, end, spare);
    else store_scalar(place, type, json);
    return place + size_of(type);
}

/* Stores an argument in its variable, and returns its lengths. */
static Lengths store_argument(void *variable, Type type, const char *json, long end) {
    Lengths lengths = {0};
    long spare = 0;
    if (*json == '"') spare = SPARE_ITEMS + ITEMS_PER_CHARACTER * (after_value(json) - json);
    store(variable, type, json, &lengths, end, spare);
    return lengths;
}
