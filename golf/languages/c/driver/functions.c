/* The driver for C functions. It is linked with the entry and with a caller for each signature. */
#include "answers.c"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { SPARE_ITEMS = 1024 };

extern const char golf_definition[]; /* the text of the reply to `define` */
extern const struct golf_caller golf_callers[];

typedef struct {
    const char *json; /* null for an out-pointer that holds a list or text */
    void *variable;
    Type type;
    long lengths[2]; /* how many items it has, and how many the first of them has */
} Argument;

static Argument *arguments;
static long watched;
static void **blocks; /* what this call has been given, each holding the address of the one before */
static FILE *requests;
/* Shared with each child, as an entry can crash, or exit with any code. */
static struct { char *rest, has_finished; } *progress;

static char *new_block(size_t size) {
    enum { HEADER = 32 }; /* keeps the alignment, and leaves zeros before the items */
    void **block = calloc(HEADER + size, 1);
    if (!block) reply('l', ""), _exit(1);
    *block = blocks;
    blocks = block;
    return (char *)block + HEADER;
}

static unsigned next_character(const char **json) {
    static const char escapes[] = "b\bf\fn\nr\rt\t\"\"\\\\//";
    if (*(*json)++ != '\\') return (*json)[-1];
    if (*(*json)++ != 'u') return strchr(escapes, (*json)[-1])[1];
    char digits[5] = {0};
    unsigned code = strtoul(memcpy(digits, *json, 4), NULL, 16);
    *json += 4;
    const char *next = *json;
    unsigned low = code >> 10 == 0xD800 >> 10 && *next == '\\' ? next_character(&next) : 0;
    if (low >> 10 != 0xDC00 >> 10) return code;
    *json = next;
    return (code - 0xD7C0) << 10 | low % 1024;
}

static void store_scalar(void *place, Type type, const char *json) {
    Bits bits = *json == 't';
    long double real = bits;
    const char *digits = json + (*json == '-');
    if (*json == '"') real = bits = (json++, next_character(&json));
    else if (strchr(",]", digits[strspn(digits, "0123456789")])) {
        while (!strchr(",]", *digits)) bits = bits * 10 + *digits++ - '0';
        if (*json == '-') bits = -bits;
        real = strtold(json, NULL);
    } else if (!bits) bits = (long long)(real = strtod(json, NULL));
    if (!type.golf_is_real) memcpy(place, &bits, type.golf_size);
    else if (type.golf_size == sizeof(float)) *(float *)place = real;
    else if (type.golf_size == sizeof(double)) *(double *)place = real;
    else *(long double *)place = real;
}

/* UTF-8 for char, and a character per item for anything wider. Gives the number of items. */
static long store_text(char *start, size_t size, const char *json) {
    long count = 0;
    for (json++; *json != '"';) {
        unsigned code = next_character(&json);
        int more = size > 1 ? 0 : (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
        memcpy(start + count++ * size, &(Bits){more ? 0xFF80 >> more | code >> 6 * more : code}, size);
        while (more--) start[count++] = 0x80 | (code >> 6 * more & 0x3F);
    }
    return count;
}

static char *store(char *place, Type type, const char *json, long *lengths, long end, long spare);

static char *store_items(char *place, Type item, const char *json, long *lengths) {
    long inner[2] = {0};
    *lengths = 0;
    for (json++; *json != ']'; json = after_value(json), json += *json == ',') {
        place = store(place, item, json, inner, 0, 0);
        if (!lengths[0]++) lengths[1] = *inner;
    }
    return place;
}

/* Gives the place after it. An array is followed by `end`, and by `spare` zeros. */
static char *store(char *place, Type type, const char *json, long *lengths, long end, long spare) {
    if (!type.golf_depth) {
        if (*json == '[') return store_items(place, type, json, lengths);
        return store_scalar(place, type, json), place + size_of(type);
    }
    Type item = item_of(type);
    /* Each item takes a byte of JSON at the least. */
    char *start = *(char **)place = new_block((after_value(json) - json + 1 + spare) * size_of(item));
    if (*json == '"') *lengths = store_text(start, size_of(item), json);
    else if (*json != '[') store_scalar(start, item, json);
    else memcpy(store_items(start, item, json, lengths), &(Bits){end}, size_of(item));
    return place + size_of(type);
}

void golf_read(long position, void *variable, Type type, long end) {
    Argument *argument = arguments + position;
    argument->variable = variable;
    argument->type = type;
    long spare = *argument->json == '"' ? SPARE_ITEMS + 8 * (after_value(argument->json) - argument->json) : 0;
    store(variable, type, argument->json, argument->lengths, end, spare);
}

void golf_buffer(long position, void *variable, Type type, long count, long is_scalar) {
    *(char **)variable = new_block(count * size_of(item_of(type)));
    arguments[position] = (Argument){is_scalar ? "0" : "null", variable, type, {count}};
}

long golf_length(long position, long axis) { return arguments[position].lengths[axis]; }

void golf_return(const void *result, Type type, long count) {
    if (watched < 0) return golf_answer(result, type, count, NULL);
    Argument answer = arguments[watched];
    golf_answer(answer.variable, answer.type, *answer.lengths, answer.json);
}

/* A line is ["types",watched,[arguments]]. */
static void call(const char *line) {
    const char *types = line + 2, *json = after_value(line + 1);
    size_t size = json - types - 1, count = 0;
    const struct golf_caller *caller = golf_callers;
    while (strlen(caller->golf_types) != size || memcmp(caller->golf_types, types, size)) caller++;
    watched = atol(json + 1);
    const char *first = json = strchr(json, '[') + 1;
    golf_choose_junk(first - 1);
    for (; *json != ']'; json += *json == ',') json = after_value(json), count++;
    arguments = (Argument *)new_block((count + 1) * sizeof *arguments);
    for (size_t position = 0; position < count; position++, first = after_value(first) + 1)
        arguments[position].json = first;
    caller->golf_call();
    for (void **block; (block = blocks); free(block)) blocks = *block;
}

static const char *const CRASHES[NSIG] = {
    [SIGFPE] = "SIGFPE: arithmetic error", [SIGSEGV] = "SIGSEGV: invalid memory access",
    [SIGBUS] = "SIGBUS: invalid memory access", [SIGILL] = "SIGILL: illegal instruction"};

/* In copies of this process, so that every run finds the entry's globals as they began. */
static void call_all(char *lines, int is_each_alone) {
    for (progress->rest = lines; progress->rest;) {
        int status;
        char ending[16];
        progress->has_finished = 0;
        pid_t child = fork();
        if (!child) {
            do call(strsep(&progress->rest, "\n"));
            while (progress->rest && !is_each_alone);
            progress->has_finished = 1;
            _exit(0);
        }
        if (child < 0 || waitpid(child, &status, 0) < 0) return reply('u', "");
        int killer = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        sprintf(ending, "%d\n", killer ? -killer : WEXITSTATUS(status));
        if (CRASHES[killer]) reply('e', CRASHES[killer]);
        else if (!progress->has_finished) return reply('d', ending);
    }
}

/* Answers `load`. This file is linked first, so it does that before any of the entry has run. */
__attribute__((constructor)) static void load(void) {
    char given_mark[sizeof mark];
    requests = fdopen(set_aside(0), "r");
    dup2(open("/dev/null", O_RDONLY), 0);
    progress = mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (fscanf(requests, "%127s load %*u function", given_mark) == 1) golf_begin(given_mark);
}

int main(void) {
    char verb[16];
    for (size_t size; fscanf(requests, "%15s %zu%*c", verb, &size) == 2;) {
        char *lines = calloc(size + 1, 1);
        if (fread(lines, 1, size, requests) < size) break;
        if (!strcmp(verb, "define")) reply('r', golf_definition);
        else call_all(lines, !strcmp(verb, "each"));
        free(lines);
    }
    _exit(0);
}
