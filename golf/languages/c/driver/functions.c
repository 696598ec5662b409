/* The driver for C functions. It is linked with the entry, and with a caller for each signature.

   callers.py writes those. A caller gets its arguments from golf_read, golf_buffer and golf_length,
   calls the entry, and gives the result to golf_return.

   The driver's parts are one unit, so that their names are static and an entry may use them too. */
#include "answers.c"
#include "arguments.c"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

extern const char golf_definition[]; /* the text of the reply to `define` */
extern const struct golf_caller golf_callers[];

typedef struct {
    const char *json; /* "null" for an out-pointer that is to hold a list or text */
    void *variable;
    Type type;
    Lengths lengths;
} Argument;

/* How far a request has got. Each child shares it, as an entry can crash, or exit with any code. */
typedef struct {
    char *lines_left;
    int has_finished;
} Progress;

/* These cost only the call that they happen in. Any other signal ends the request. */
static const char *const CRASHES[NSIG] = {
    [SIGFPE] = "SIGFPE: arithmetic error",
    [SIGSEGV] = "SIGSEGV: invalid memory access",
    [SIGBUS] = "SIGBUS: invalid memory access",
    [SIGILL] = "SIGILL: illegal instruction",
};

static FILE *requests;
static Progress *progress;
static Argument *arguments; /* of the call that is being made */
static long watched;        /* the position of the one that is its answer, or -1 for the result */

/* Stores an argument in a caller's variable. If it is a list, `end` follows its items. */
void golf_read(long position, void *variable, Type type, long end) {
    Argument *argument = &arguments[position];
    argument->variable = variable;
    argument->type = type;
    argument->lengths = store_argument(variable, type, argument->json, end);
}

/* Points a caller's variable at `count` zeros, in which the entry may leave its answer. */
void golf_buffer(long position, void *variable, Type type, long count, long is_one_number) {
    *(char **)variable = new_block(count * size_of(item_of(type)));
    arguments[position] = (Argument){is_one_number ? "0" : "null", variable, type, {count, 0}};
}

long golf_length(long position, long is_of_rows) {
    Lengths lengths = arguments[position].lengths;
    return is_of_rows ? lengths.width : lengths.items;
}

void golf_return(const void *result, Type type, long count) {
    if (watched < 0) {
        golf_answer(result, type, count, NULL);
    } else {
        Argument answer = arguments[watched];
        golf_answer(answer.variable, answer.type, answer.lengths.items, answer.json);
    }
}

/* Returns the caller for the types in this JSON string, which has no escapes. */
static const struct golf_caller *caller_for(const char *json) {
    const char *types = json + 1;
    size_t size = strcspn(types, "\"");
    for (const struct golf_caller *caller = golf_callers;; caller++) {
        const char *own = caller->golf_types;
        if (strlen(own) == size && memcmp(own, types, size) == 0) return caller;
    }
}

/* Returns an Argument for each item of the list, and a spare one for an out-pointer. */
static Argument *arguments_in(const char *list) {
    size_t count = 0;
    for (const char *item = list + 1; *item != ']'; item = next_item(item)) count++;
    Argument *found = (Argument *)new_block((count + 1) * sizeof(Argument));
    const char *item = list + 1;
    for (size_t position = 0; position < count; position++) {
        found[position].json = item;
        item = next_item(item);
    }
    return found;
}

/* Makes the call in a line such as ["int,char*",-1,[9,"Q"]], and replies. */
static void call(const char *line) {
    const char *types_json = line + 1;
    const char *watched_json = next_item(types_json);
    const char *arguments_json = next_item(watched_json);
    watched = atol(watched_json);
    arguments = arguments_in(arguments_json);
    golf_choose_junk(arguments_json);
    caller_for(types_json)->golf_call();
    free_blocks();
}

/* Makes the next call, or all that are left, and ends the process. */
static void run_child(int is_each_alone) {
    do {
        call(strsep(&progress->lines_left, "\n"));
    } while (progress->lines_left && !is_each_alone);
    progress->has_finished = 1;
    _exit(EXIT_SUCCESS);
}

static void reply_died(int status) {
    char ending[16];
    sprintf(ending, "%d\n", WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status));
    reply(DIED, ending);
}

/* Makes the calls in copies of this process, which find the entry's globals as they began. */
static void call_all(char *lines, int is_each_alone) {
    progress->lines_left = lines;
    while (progress->lines_left) {
        progress->has_finished = 0;
        pid_t child = fork();
        if (child == 0) run_child(is_each_alone);
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            reply(UNFIT, "");
            return;
        }
        const char *crash = WIFSIGNALED(status) ? CRASHES[WTERMSIG(status)] : NULL;
        if (crash) {
            reply(RAISED, crash);
        } else if (!progress->has_finished) {
            reply_died(status);
            return;
        }
    }
}

/* Answers `load`. This file is linked first, so it does that before any of the entry has run. */
__attribute__((constructor)) static void load(void) {
    requests = fdopen(set_aside(STDIN_FILENO), "r");
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    int shared = MAP_SHARED | MAP_ANONYMOUS;
    progress = mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, shared, -1, 0);
    char given_mark[sizeof mark];
    if (fscanf(requests, "%127s load %*u function", given_mark) == 1) golf_begin(given_mark);
}

int main(void) {
    char verb[16];
    size_t size;
    while (fscanf(requests, "%15s %zu%*c", verb, &size) == 2) {
        char *lines = calloc(size + 1, 1);
        if (fread(lines, 1, size, requests) < size) break;
        if (strcmp(verb, "define") == 0) reply(READY, golf_definition);
        else call_all(lines, strcmp(verb, "each") == 0);
        free(lines);
    }
    _exit(EXIT_SUCCESS);
}
